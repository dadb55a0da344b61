// The ECP5's access to the clock pin of its flash, which the board pulls up.
`include "harness_dpi.svh"

module USRMCLK (
    input USRMCLKI, USRMCLKTS
);
`ifndef NO_HARNESS
    assign harness.flash_clock_pin = USRMCLKTS || USRMCLKI;
`endif
endmodule
