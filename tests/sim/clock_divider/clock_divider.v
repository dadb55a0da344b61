// A test game that is always `idle` and yet changes state on clk_sys, as its controls select.
//
//   a  `divider` counts every clock
//   b  a step starts a timer of 3,000 clocks, whose end `timeout_count` counts
//   up the same with 30,000 clocks, which ends within the visible frame
//
// The layer reads the registers directly.
`default_nettype none
`include "game.vh"

module clock_divider (
    `include "game_ports.vh"
);
    reg [30:0] divider = 31'd0;
    reg [14:0] timer = 15'd0;
    reg [11:0] timeout_count = 12'd0;
    always @(posedge clk_sys) begin
        if (a) divider <= divider + 31'd1;
        if (step && (b || up))   timer <= up ? 15'd30000 : 15'd3000;
        else if (timer != 15'd0) timer <= timer - 15'd1;
        if (timer == 15'd1) timeout_count <= timeout_count + 12'd1;
    end

    assign idle  = 1'b1;
    assign phase = `PHASE_READY;
    assign score = 16'd0;
    assign high  = 16'd0;
    assign lives = 4'd0;
    assign level = 8'd0;

    assign layer_rgb = divider[19:8] + timeout_count;

    `PROBE(divider, divider)
    `PROBE(timeout_count, timeout_count)
endmodule
