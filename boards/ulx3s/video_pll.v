// A pixel clock, and a serial clock of five times that, from the board's 25 MHz.
// clk_serial is 25 MHz * MULTIPLY; the VCO runs at VCO_DIVIDE times that, within 400..800 MHz.
`default_nettype none

module video_pll #(
    parameter MULTIPLY   = 5,
    parameter VCO_DIVIDE = 5
) (
    input  wire clk_25mhz,
    output wire clk_serial,
    output wire clk_pix,
    output wire locked
);
    localparam PHASE = (VCO_DIVIDE - 1) / 2;  // this and the loop filter are as ecppll sets them

    (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
    EHXPLLL #(
        .CLKI_DIV(1), .CLKFB_DIV(MULTIPLY), .FEEDBK_PATH("CLKOP"),
        .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(VCO_DIVIDE), .CLKOP_CPHASE(PHASE), .CLKOP_FPHASE(0),
        .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV(5 * VCO_DIVIDE), .CLKOS_CPHASE(PHASE), .CLKOS_FPHASE(0),
        .OUTDIVIDER_MUXA("DIVA"), .OUTDIVIDER_MUXB("DIVB"), .OUTDIVIDER_MUXC("DIVC"),
        .OUTDIVIDER_MUXD("DIVD"), .PLLRST_ENA("DISABLED"), .INTFB_WAKE("DISABLED"),
        .STDBY_ENABLE("DISABLED"), .DPHASE_SOURCE("DISABLED")
    ) pll (
        .CLKI(clk_25mhz), .CLKFB(clk_serial), .CLKOP(clk_serial), .CLKOS(clk_pix), .LOCK(locked),
        .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
        .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1)
    );
endmodule
