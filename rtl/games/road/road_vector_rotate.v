// Rotates the vector (x, y) into the coordinates of an axis, with one multiply-accumulate unit:
//
//   ahead = x * axis_x + y * axis_y        right = x * axis_y - y * axis_x
//
// An axis that is not a unit vector scales both results by its length.
// Hold the inputs from start_stb to done_stb, five clocks later.
`default_nettype none

module road_vector_rotate (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               start_stb,
    output reg                done_stb,
    input  wire signed [15:0] x, y,
    input  wire signed [15:0] axis_x, axis_y,  // Q1.15
    output reg  signed [15:0] ahead,           // both in the units of x and y, held until start_stb
    output wire signed [15:0] right
);
    // One term a clock, in this order.
    localparam [1:0] AHEAD_X_TERM = 2'd0, AHEAD_Y_TERM = 2'd1, RIGHT_X_TERM = 2'd2, RIGHT_Y_TERM = 2'd3;
    reg       busy;
    reg [1:0] term;
    wire      is_y_term = term == AHEAD_Y_TERM || term == RIGHT_Y_TERM;

    // ~ negates, with an error of 2^-15.
    wire signed [15:0] component   = is_y_term ? y : x;
    wire signed [15:0] coefficient = term == AHEAD_X_TERM ? axis_x : term == RIGHT_Y_TERM ? ~axis_x : axis_y;
    /* verilator lint_off UNUSEDSIGNAL */  // the accumulator keeps 2 of the 15 fraction bits
    wire signed [31:0] product = component * coefficient;
    /* verilator lint_on UNUSEDSIGNAL */

    localparam [17:0] ROUNDING_BIAS = 18'd3;  // 1/2 for the sum, and 1/8 for each truncated term
    reg  [17:0] accumulator;
    wire [15:0] rounded_sum = accumulator[17:2];
    assign right = rounded_sum;

    always @(posedge clk_sys) begin
        done_stb <= busy && term == RIGHT_Y_TERM;
        if (busy) begin
            accumulator <= (is_y_term ? accumulator : ROUNDING_BIAS) + product[30:13];
            term        <= term + 2'd1;
            busy        <= term != RIGHT_Y_TERM;
            if (term == RIGHT_X_TERM) ahead <= rounded_sum;
        end
        if (start_stb) begin
            term <= AHEAD_X_TERM;
            busy <= 1'b1;
        end
        if (rst_sys) busy <= 1'b0;
    end
endmodule
