// A wheel's angle from the gravity vector of a sensor fixed to it: atan2(-x, y), unwrapped over whole turns.
// Full lock is 450 degrees either way. After `clear` the wheel is assumed to be within half a turn of its
// center. While the sensor is horizontal, the angle holds.
//
// Angles are in 1/512 turn. atan.hex holds 64 * atan(i / 64) / 45 degrees. Latency: ten clocks.
`default_nettype none

module tilt_wheel (
    input  wire               clk,
    input  wire               clear,
    input  wire               start_stb,
    input  wire signed [11:0] x, y,  // 1 g is 1,024; must hold for the ten clocks
    output reg  signed [7:0]  wheel  // -127..127, clockwise is positive
);
    localparam        [11:0] MIN_GRAVITY  = 12'd256;  // on either axis; with less, the sensor is horizontal
    localparam        [8:0]  QUARTER_TURN = 9'd128, HALF_TURN = 9'd256;
    localparam signed [15:0] MAX_ANGLE    = 16'sd638;  // the largest that needs no saturation

    localparam LAST_DIVIDE_STAGE = 5, LOOKUP_STAGE = 6, UNWRAP_STAGE = 7, SCALE_STAGE = 8;
    reg [SCALE_STAGE:0] stage;  // one-hot

    // ---- Reduce to the first octant. A restoring divider yields one bit of min / max per clock ----
    wire [11:0] absolute_x = x[11] ? -x : x;
    wire [11:0] absolute_y = y[11] ? -y : y;
    wire        x_exceeds_y = absolute_x > absolute_y;

    reg [11:0] remainder, divisor;
    reg        axes_swapped;
    reg [5:0]  quotient;

    wire [12:0] difference   = {remainder, 1'b0} - {1'b0, divisor};
    wire        quotient_bit = {remainder, 1'b0} >= {1'b0, divisor};

    wire [6:0] octant_angle;
    rom #(.FILE("common/atan.hex"), .WIDTH(7), .DEPTH(64)) arctangent (
        .clk(clk), .read(stage[LOOKUP_STAGE]), .address(quotient), .data(octant_angle)
    );

    // ---- Undo the reduction, and accumulate the shortest rotation from the previous angle ----
    wire [8:0] quadrant_angle = axes_swapped ? QUARTER_TURN - {2'd0, octant_angle} : {2'd0, octant_angle};
    wire [8:0] absolute_angle = y[11] ? HALF_TURN - quadrant_angle : quadrant_angle;
    wire [8:0] angle          = x[11] ? absolute_angle : -absolute_angle;

    reg  signed [15:0] unwrapped_angle;
    wire        [8:0]  rotation = angle - unwrapped_angle[8:0];

    // wheel = round(51 * unwrapped_angle / 256), which maps 450 degrees to 127.5.
    wire signed [15:0] scaled = $signed(unwrapped_angle[10:0]) * 16'sd51 + 16'sd128;
    wire               unused = &{difference[12], scaled[7:0]};

    always @(posedge clk) begin
        stage <= {stage[SCALE_STAGE-1:0], start_stb};
        if (start_stb) begin
            axes_swapped <= x_exceeds_y;
            remainder    <= x_exceeds_y ? absolute_y : absolute_x;
            divisor      <= x_exceeds_y ? absolute_x : absolute_y;
        end
        if (|stage[LAST_DIVIDE_STAGE:0]) begin
            quotient  <= {quotient[4:0], quotient_bit};
            remainder <= quotient_bit ? difference[11:0] : {remainder[10:0], 1'b0};
        end
        if (stage[UNWRAP_STAGE] && divisor >= MIN_GRAVITY)
            unwrapped_angle <= unwrapped_angle + {{7{rotation[8]}}, rotation};
        if (stage[SCALE_STAGE])
            wheel <= unwrapped_angle > MAX_ANGLE ? 8'sd127 : unwrapped_angle < -MAX_ANGLE ? -8'sd127 : scaled[15:8];
        if (clear) begin
            stage           <= {SCALE_STAGE + 1{1'b0}};
            unwrapped_angle <= 16'sd0;
            wheel           <= 8'sd0;
        end
    end
endmodule
