// The steering angle, as sign and magnitude: from `wheel` if that is not 0, else from the buttons.
//
// The buttons drive `ramp`, a counter on the scale of `wheel`. It rises while a button is held, up to
// a limit that falls with the speed; at or above the limit it keeps its value. With no button, or the
// opposite one, it decays to 0. Both buttons count as neither.
`default_nettype none

module road_steering (
    input  wire              clk_sys,
    input  wire              clear,          // resets the ramp
    input  wire              update_stb,     // once a frame
    input  wire signed [7:0] wheel,          // -127..127 for -45..45 degrees; right is positive
    input  wire              left, right,
    input  wire        [6:0] speed_kmh,
    output wire              steering_left,
    output wire       [10:0] steering_angle  // 0..1,024, in 1/8,192 turn
);
    localparam [6:0] RAMP_MAX = 7'd127;
    localparam [7:0] RAMP_PLUS_SPEED_MAX = 8'd136;       // the ramp rises only while the sum is less
    localparam [6:0] RELEASED_DECAY_PER_FRAME = 7'd2;    // with no button held
    localparam [6:0] OPPOSED_DECAY_PER_FRAME  = 7'd4;    // with the opposite button held

    reg  [6:0] ramp;
    reg        ramp_left;
    wire       button_held = left != right;
    wire       ramp_rises  = button_held && (ramp == 7'd0 || left == ramp_left);
    wire       at_limit    = ramp == RAMP_MAX || {1'b0, ramp} + {1'b0, speed_kmh} >= RAMP_PLUS_SPEED_MAX;
    wire [6:0] decay       = button_held ? OPPOSED_DECAY_PER_FRAME : RELEASED_DECAY_PER_FRAME;

    always @(posedge clk_sys)
        if (clear) begin
            ramp      <= 7'd0;
            ramp_left <= 1'b0;
        end else if (update_stb) begin
            if (!ramp_rises) begin
                ramp <= ramp > decay ? ramp - decay : 7'd0;
            end else if (!at_limit) begin
                ramp      <= ramp + 7'd1;
                ramp_left <= left;
            end
        end

    wire       use_wheel       = wheel != 8'sd0;
    wire       wheel_left      = wheel[7];
    wire [6:0] wheel_magnitude = wheel_left ? -wheel[6:0] : wheel[6:0];
    wire [6:0] magnitude       = use_wheel ? wheel_magnitude : ramp;
    assign steering_left = use_wheel ? wheel_left : ramp_left;

    // magnitude * 1,024/127, as magnitude * (8 + 1/16), rounded.
    assign steering_angle = {1'b0, magnitude, magnitude[6:4]} + {10'd0, magnitude[3]};
endmodule
