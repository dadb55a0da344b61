// The iCEBreaker's clocks and resets. Its one PLL occupies the clock pin, and passes the 12 MHz through.
`default_nettype none

module clocks #(
    parameter [0:0] WIDE = 1'b0
) (
    input  wire clk_12mhz,
    input  wire slow_stb,
    input  wire roms_loaded,
    output wire clk_sys,  // 12 MHz
    output wire rst_sys,
    output wire clk_pix,  // 25.125 MHz, or 39.75 MHz if WIDE
    output wire rst_pix
);
    wire locked;
    /* verilator lint_off PINMISSING */  // its test and delay ports are not used
    SB_PLL40_2_PAD #(
        .FEEDBACK_PATH("SIMPLE"), .PLLOUT_SELECT_PORTB("GENCLK"), .FILTER_RANGE(3'd1), .DIVR(4'd0),
        .DIVF(WIDE ? 7'd52 : 7'd66), .DIVQ(WIDE ? 3'd4 : 3'd5)  // 12 MHz * (DIVF + 1) / 2^DIVQ
    ) pll (
        .PACKAGEPIN(clk_12mhz), .PLLOUTGLOBALA(clk_sys), .PLLOUTGLOBALB(clk_pix), .LOCK(locked),
        .RESETB(1'b1), .BYPASS(1'b0)
    );
    /* verilator lint_on PINMISSING */

    reset_timer power_up (.clk(clk_sys), .tick_stb(slow_stb), .ready(locked && roms_loaded), .rst(rst_sys));
    cross_reset pixel_reset (.rst_from(rst_sys), .clk_to(clk_pix), .rst_to(rst_pix));
endmodule
