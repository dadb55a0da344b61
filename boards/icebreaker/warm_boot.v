// Reconfigures the FPGA with one of the four bitstreams in its flash.
// Only the first request after reset is used. Latency: two clocks, so that `image` is stable before BOOT.
`default_nettype none

module warm_boot (
    input wire       clk_sys,
    input wire       rst_sys,
    input wire       request,
    input wire [1:0] image
);
    reg       requested = 1'b0, boot = 1'b0;
    reg [1:0] selected_image;
    always @(posedge clk_sys) begin
        if (request && !rst_sys && !requested) begin
            requested      <= 1'b1;
            selected_image <= image;
        end
        boot <= requested;
    end
    SB_WARMBOOT loader (.BOOT(boot), .S1(selected_image[1]), .S0(selected_image[0]));
endmodule
