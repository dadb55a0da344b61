// A pseudorandom number generator: a 16-bit linear-feedback shift register, x^16 + x^15 + x^13 + x^4 + 1.
// Its period is 65,535: it takes every value but 0. Each `advance` shifts in one new bit.
`default_nettype none

module lfsr (
    input  wire        clk,
    input  wire        rst,
    input  wire        advance,
    output reg  [15:0] value
);
    localparam [15:0] SEED = 16'h9e37;

    always @(posedge clk)
        if (rst)          value <= SEED;
        else if (advance) value <= {value[14:0], value[15] ^ value[14] ^ value[12] ^ value[3]};
endmodule
