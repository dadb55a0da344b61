// The Icepi Zero's clocks and resets, from its 50 MHz, for one video mode.
`default_nettype none

module clocks #(
    parameter [0:0] WIDE = 1'b0
) (
    input  wire clk_50mhz,
    output reg  clk_sys = 1'b0,  // 25 MHz
    input  wire slow_stb,
    output wire rst_sys,
    output wire clk_pix,         // 25 or 40 MHz
    output wire clk_serial,      // five times that
    output wire rst_pix
);
    always @(posedge clk_50mhz) clk_sys <= !clk_sys;

    // clk_serial is 25 MHz * MULTIPLY; the VCO runs at VCO_DIVIDE times that, within 400..800 MHz.
    localparam MULTIPLY = WIDE ? 8 : 5, VCO_DIVIDE = WIDE ? 3 : 5;
    localparam PHASE = (VCO_DIVIDE - 1) / 2;  // this and the loop filter are as ecppll sets them

    wire locked;
    (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
    EHXPLLL #(
        .CLKI_DIV(2), .CLKFB_DIV(MULTIPLY), .FEEDBK_PATH("CLKOP"),
        .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(VCO_DIVIDE), .CLKOP_CPHASE(PHASE), .CLKOP_FPHASE(0),
        .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV(5 * VCO_DIVIDE), .CLKOS_CPHASE(PHASE), .CLKOS_FPHASE(0)
    ) pll (
        .CLKI(clk_50mhz), .CLKFB(clk_serial), .CLKOP(clk_serial), .CLKOS(clk_pix), .LOCK(locked),
        .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
        .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1)
    );

    reset_timer power_up (.clk(clk_sys), .tick_stb(slow_stb), .ready(locked), .rst(rst_sys));

    // A loss of lock leaves the serializer out of phase, so it resets the video pipeline.
    wire locked_sync;
    cross_level lock_synchronizer (.clk(clk_sys), .outside(locked), .level(locked_sync));
    reg video_reset = 1'b1;
    always @(posedge clk_sys) video_reset <= rst_sys || !locked_sync || (video_reset && !slow_stb);
    cross_reset pixel_reset (.rst_from(video_reset), .clk_to(clk_pix), .rst_to(rst_pix));
endmodule
