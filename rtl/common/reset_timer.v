// The power-on reset: asserted until `ready` has been high for a whole tick period, because an iCE40's
// block RAM reads as zeros for up to 100 us. A later glitch on `ready` does not assert it again.
`default_nettype none

module reset_timer (
    input  wire clk,
    input  wire tick_stb,
    input  wire ready,  // asynchronous
    output reg  rst = 1'b1
);
    wire is_ready;
    cross_level synchronizer (.clk(clk), .outside(ready), .level(is_ready));

    reg first_tick_done = 1'b0;  // since `ready` rose
    always @(posedge clk)
        if (!is_ready) begin
            first_tick_done <= 1'b0;
        end else if (tick_stb) begin
            first_tick_done <= 1'b1;
            rst             <= rst && !first_tick_done;
        end
endmodule
