// A reset synchronizer: carries a reset into the clk_to domain, where it is also asserted at power-up.
// Latency: three to four clocks.
`default_nettype none

module cross_reset (
    input  wire rst_from,  // directly from a register
    input  wire clk_to,
    output reg  rst_to = 1'b1
);
    wire released;
    cross_level synchronizer (.clk(clk_to), .outside(!rst_from), .level(released));
    always @(posedge clk_to) rst_to <= !released;
endmodule
