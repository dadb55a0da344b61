// The ECP5's PLL with feedback from CLKOP: the frequencies, and the data sheet's limits on them.
`include "harness_dpi.svh"

module EHXPLLL #(
    parameter CLKI_DIV = 1, CLKFB_DIV = 1, CLKOP_DIV = 8, CLKOS_DIV = 8,
    parameter CLKOP_CPHASE = 0, CLKOP_FPHASE = 0, CLKOS_CPHASE = 0, CLKOS_FPHASE = 0,
    parameter FEEDBK_PATH = "", CLKOP_ENABLE = "", CLKOS_ENABLE = "",
    parameter OUTDIVIDER_MUXA = "", OUTDIVIDER_MUXB = "", OUTDIVIDER_MUXC = "", OUTDIVIDER_MUXD = "",
    parameter PLLRST_ENA = "", INTFB_WAKE = "", STDBY_ENABLE = "", DPHASE_SOURCE = ""
) (
    input  CLKI, CLKFB, RST, STDBY, PLLWAKESYNC, ENCLKOP,
    input  PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
    output CLKOP, CLKOS, LOCK
);
    localparam real DETECTOR_HZ = `OSCILLATOR_HZ / CLKI_DIV;
    localparam real VCO_HZ      = DETECTOR_HZ * CLKFB_DIV * CLKOP_DIV;

    int primary, secondary;
    initial begin
        if (DETECTOR_HZ < 10e6 || VCO_HZ < 400e6 || VCO_HZ > 800e6) harness_report("PLL: the phase detector or VCO frequency is out of range");
        if (FEEDBK_PATH != "CLKOP" || CLKOP_ENABLE != "ENABLED" || CLKOS_ENABLE != "ENABLED")
            harness_report("PLL: the model does not support this configuration");
        primary   = harness_add_clock(VCO_HZ / CLKOP_DIV, 0);
        secondary = harness_add_clock(VCO_HZ / CLKOS_DIV, 1);
    end
    assign {CLKOP, CLKOS, LOCK} = {`CLOCK(primary), `CLOCK(secondary), `PLLS_LOCK && !RST && !STDBY};
endmodule
