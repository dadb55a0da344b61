// sin(angle), by linear interpolation in a ROM of 256 entries, with no multiplier.
//
// An entry spans 32 angle units. The module averages the entries of the 32 consecutive angles from
// `angle`. With f = angle mod 32, that reads one entry 32 - f times and the next one f times, which
// are the interpolation weights. Latency: 34 clocks from start_stb to done_stb.
`default_nettype none

module road_sine (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               start_stb,
    input  wire        [12:0] angle,  // 1/8,192 turn; sampled at start_stb
    output reg                done_stb,
    output wire signed [15:0] sine    // Q1.15; holds until the next start_stb
);
    localparam [4:0]  LAST_READ     = 5'd31;
    localparam [20:0] ROUNDING_BIAS = 21'd16;  // half of the divisor

    reg         [12:0] read_angle;
    reg         [4:0]  reads_left;  // after the current one
    reg                reading, entry_valid;
    wire signed [15:0] entry;
    rom #(.FILE("road/sine.hex"), .WIDTH(16), .DEPTH(256)) sine_rom (
        .clk(clk_sys), .read(reading), .address(read_angle[12:5]), .data(entry)
    );

    reg signed [20:0] accumulator;
    assign sine = accumulator[20:5];  // divided by 32

    always @(posedge clk_sys) begin
        entry_valid <= reading;
        done_stb    <= entry_valid && !reading;
        if (reading) begin
            read_angle <= read_angle + 13'd1;
            reads_left <= reads_left - 5'd1;
            reading    <= reads_left != 5'd0;
        end
        if (entry_valid) accumulator <= accumulator + {{5{entry[15]}}, entry};

        if (start_stb) begin
            read_angle  <= angle;
            reads_left  <= LAST_READ;
            reading     <= 1'b1;
            accumulator <= ROUNDING_BIAS;
        end
        if (rst_sys) begin
            reading     <= 1'b0;
            entry_valid <= 1'b0;
            done_stb    <= 1'b0;
        end
    end
endmodule
