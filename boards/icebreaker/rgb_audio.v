// Audio on pin 39 (RGB0). On the iCEBreaker v1.1 that pin is also the cathode of an LED with no
// series resistor, so it must be driven by the constant-current LED driver, never by an SB_IO.
//
// The driver takes up to 139 ns to switch (IceStorm's timings_up5k.txt), too slow for sigma_delta's
// pulses of one clock. So this is 6-bit PWM with a period of 64 clocks, whose rounding error is
// carried into the next period. The pin is high for (sample + 32768) / 65536 of the time.
`default_nettype none

module rgb_audio (
    input  wire               clk_sys,
    input  wire               rst_sys,  // for 100 us or more at power-up, while the current reference settles
    input  wire signed [15:0] sample,
    output wire               rgb0      // sinks 2 mA, or floats
);
    reg [5:0]  phase = 6'd0;
    reg [16:0] duty  = 17'd0;  // Q7.10: the clocks of this period for which the pin is high
    reg        sink  = 1'b0;

    always @(posedge clk_sys) begin
        phase <= phase + 6'd1;
        if (&phase) duty <= {1'b0, !sample[15], sample[14:0]} + {7'd0, duty[9:0]};
        sink <= {1'b0, phase} >= duty[16:10];
    end

    /* verilator lint_off PINMISSING */  // RGB1 and RGB2 are disabled
    SB_RGBA_DRV #(
        .CURRENT_MODE("0b1"), .RGB0_CURRENT("0b000001"),  // half-current mode, one step: 2 mA
        .RGB1_CURRENT("0b000000"), .RGB2_CURRENT("0b000000")
    ) driver (
        .CURREN(1'b1), .RGBLEDEN(!rst_sys), .RGB0PWM(sink), .RGB1PWM(1'b0), .RGB2PWM(1'b0), .RGB0(rgb0)
    );
    /* verilator lint_on PINMISSING */
endmodule
