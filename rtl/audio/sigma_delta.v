// A first-order sigma-delta DAC for BITS pins (1..15): one pin and a filter, or a resistor ladder.
// Over 2^(16-BITS) clocks, `level` sums to sample + 32768. A ladder has no code above all ones, so
// with BITS > 1 the samples in its top step are clipped to that code. Latency: one clock.
`default_nettype none

module sigma_delta #(
    parameter BITS = 1
) (
    input  wire               clk_sys,
    input  wire signed [15:0] sample,
    output reg     [BITS-1:0] level = {BITS{1'b0}}
);
    // One pin spans the whole range by itself: over 2^16 clocks it is high sample + 32768 times.
    localparam FINE_BITS = BITS == 1 ? 16 : 16 - BITS;

    wire [15:0]          offset_binary = {!sample[15], sample[14:0]};
    wire [BITS-1:0]      coarse        = BITS == 1 ? {BITS{1'b0}} : offset_binary[15-:BITS];
    reg  [FINE_BITS-1:0] accumulator   = {FINE_BITS{1'b0}};  // the quantization error so far
    wire [FINE_BITS:0]   sum           = {1'b0, accumulator} + {1'b0, offset_binary[FINE_BITS-1:0]};

    always @(posedge clk_sys) begin
        accumulator <= sum[FINE_BITS-1:0];
        level       <= sum[FINE_BITS] && !(&coarse) ? coarse + 1'b1 : coarse;
    end
endmodule
