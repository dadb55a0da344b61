// The iCE40's PLL with simple feedback: the frequency, and the data sheet's limits on it.
`include "harness_dpi.svh"

module SB_PLL40_2_PAD #(
    parameter FEEDBACK_PATH = "SIMPLE", PLLOUT_SELECT_PORTB = "GENCLK",
    parameter DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0,
    parameter DELAY_ADJUSTMENT_MODE_FEEDBACK = "", DELAY_ADJUSTMENT_MODE_RELATIVE = "",
    parameter SHIFTREG_DIV_MODE = 0, FDA_FEEDBACK = 0, FDA_RELATIVE = 0,
    parameter ENABLE_ICEGATE_PORTA = 0, ENABLE_ICEGATE_PORTB = 0, TEST_MODE = 0
) (
    input       PACKAGEPIN, RESETB, BYPASS, EXTFEEDBACK, LATCHINPUTVALUE, SDI, SCLK,
    input [7:0] DYNAMICDELAY,
    output      PLLOUTCOREA, PLLOUTGLOBALA, PLLOUTCOREB, PLLOUTGLOBALB, LOCK, SDO
);
    localparam real DETECTOR_HZ = `OSCILLATOR_HZ / ($itor(DIVR) + 1);
    localparam real VCO_HZ      = DETECTOR_HZ * ($itor(DIVF) + 1);

    int clock_index;
    initial begin
        if (DETECTOR_HZ < 10e6 || VCO_HZ < 533e6 || VCO_HZ > 1066e6) harness_report("PLL: the phase detector or VCO frequency is out of range");
        if (DETECTOR_HZ >= 17e6 || FILTER_RANGE != 1 || FEEDBACK_PATH != "SIMPLE" || PLLOUT_SELECT_PORTB != "GENCLK")
            harness_report("PLL: the model does not support this configuration");
        clock_index = harness_add_clock(VCO_HZ / (1 << DIVQ), 1);
    end
    assign {PLLOUTCOREA, PLLOUTGLOBALA} = {2{PACKAGEPIN}};
    assign {PLLOUTCOREB, PLLOUTGLOBALB} = {2{`CLOCK(clock_index)}};
    assign LOCK = `PLLS_LOCK && RESETB && !BYPASS;
endmodule
