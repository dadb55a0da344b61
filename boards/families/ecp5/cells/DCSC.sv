// The ECP5's clock selector in its glitch-free "POS" mode: an input is enabled or disabled on its
// rising edge, and the output idles high. Stricter than the cell, it requires a gap between the two clocks.
`include "harness_dpi.svh"

module DCSC (
    input  CLK0, CLK1, SEL0, SEL1, MODESEL,
    output DCSOUT
);
    bit enabled0, enabled1;
    always @(posedge CLK0) enabled0 <= SEL0;
    always @(posedge CLK1) enabled1 <= SEL1;
    assign DCSOUT = (CLK0 || !enabled0) && (CLK1 || !enabled1);

    // For speed, an unselected clock is sampled only every 500 periods.
    always @(posedge CLK0) if (!SEL0 && !enabled0) harness_skip_periods();
    always @(posedge CLK1) if (!SEL1 && !enabled1) harness_skip_periods();

    always @(posedge CLK0, posedge CLK1)
        if (MODESEL || (SEL0 || enabled0) && (SEL1 || enabled1)) harness_report("DCSC: the clocks overlap");
endmodule
