// sample = 2 * sum(voice_sample * voice_level), saturated to 16 bits and attenuated by `volume`.
//
// A shift-and-add multiplier accumulates each product in the six clocks after its `voice_stb`;
// neither strobe may come in that time. `sample_stb` outputs the sum and clears the accumulator.
`default_nettype none

module sound_mixer #(
    parameter VOICES = 32  // 2 or more
) (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               sample_stb,
    input  wire               mute,
    input  wire        [2:0]  volume,  // 7 is full scale; each step down halves the output
    input  wire               voice_stb,
    input  wire signed [7:0]  voice_sample,
    input  wire        [5:0]  voice_level,
    output reg  signed [15:0] sample
);
    localparam SUM_BITS = 14 + $clog2(VOICES);  // a product has 14 bits, so the sum never wraps
    localparam signed [15:0] MIN_SAMPLE = 16'sh8000, MAX_SAMPLE = 16'sh7ffe;

    reg [12:0]         multiplicand;  // voice_sample, shifted left on each clock
    reg [5:0]          multiplier;    // voice_level, shifted right on each clock
    reg [SUM_BITS-1:0] accumulator;

    function signed [15:0] double_and_saturate(input [SUM_BITS-1:0] sum);
        if (&sum[SUM_BITS-1:14] || ~|sum[SUM_BITS-1:14]) double_and_saturate = {sum[14:0], 1'b0};
        else double_and_saturate = sum[SUM_BITS-1] ? MIN_SAMPLE : MAX_SAMPLE;
    endfunction

    always @(posedge clk_sys) begin
        multiplicand <= voice_stb ? {{5{voice_sample[7]}}, voice_sample} : multiplicand << 1;
        multiplier   <= rst_sys ? 6'd0 : voice_stb ? voice_level : multiplier >> 1;

        if (rst_sys || sample_stb)
            accumulator <= {SUM_BITS{1'b0}};
        else if (multiplier[0])
            accumulator <= accumulator + {{SUM_BITS - 13{multiplicand[12]}}, multiplicand};

        if (rst_sys || sample_stb && mute) sample <= 16'sd0;
        else if (sample_stb)               sample <= double_and_saturate(accumulator) >>> ~volume;  // by 7 - volume
    end
endmodule
