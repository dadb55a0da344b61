// A two-flip-flop synchronizer: brings slow signals from a pin or another clock domain into `clk`.
// Each bit is synchronized separately, so a multi-bit value can be inconsistent for one clock.
// Latency: two to three clocks.
`default_nettype none

module cross_level #(
    parameter WIDTH = 1
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] outside,  // asynchronous
    output reg  [WIDTH-1:0] level     // synchronous to clk
);
    reg [WIDTH-1:0] first_stage;  // may be metastable: only `level` reads it

    initial begin
        first_stage = {WIDTH{1'b0}};
        level       = {WIDTH{1'b0}};
    end
    always @(posedge clk) begin
        first_stage <= outside;
        level       <= first_stage;
    end
endmodule
