// The sound engine: plays the voices that sound_cues starts, and mixes them. tunerom compiles the
// ROMs: see docs/sound.md.
//
// `sample` changes only on `sample_stb`, to the mix that was computed after the previous strobe.
// A mix takes 8 clocks for each active voice plus 10; with no voice it takes one clock.
`default_nettype none

module sound #(
    parameter GAME         = "",   // the directory of the ROMs
    parameter SLOTS        = 1,    // games that share the ROMs: see paged_rom
    parameter VOICES       = 32,   // 2..32
    parameter TUNE_DEPTH   = 256,  // sounds.vh gives the three depths
    parameter WAVE_DEPTH   = 512,
    parameter SAMPLE_DEPTH = 0
) (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               sample_stb,    // 24 kHz, at least 8 * VOICES + 11 clocks apart
    input  wire        [3:0]  slot,
    input  wire        [5:0]  voice_limit,   // at most VOICES

    output wire               cue_advance,   // the handshake with sound_cues
    input  wire               start_voice,
    input  wire        [6:0]  entry_address,
    input  wire               stop_music,

    input  wire               mute,          // `sample` is 0, and the voices keep running
    input  wire        [2:0]  volume,        // 7 is full scale; each step down halves the output
    input  wire               double_speed,  // halves all durations; notes keep their pitch
    input  wire        [7:0]  pitch,         // raises the parts marked `follow`, 0.73 Hz per count
    output wire signed [15:0] sample,
    output wire               idle
);
    wire       busy, retry, voice_stb;
    wire [7:0] voice_sample;
    wire [5:0] voice_level;
    sound_voices #(
        .GAME(GAME), .SLOTS(SLOTS), .VOICES(VOICES),
        .TUNE_DEPTH(TUNE_DEPTH), .WAVE_DEPTH(WAVE_DEPTH), .SAMPLE_DEPTH(SAMPLE_DEPTH)
    ) voices (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .sample_stb(sample_stb), .slot(slot),
        .voice_limit(voice_limit), .double_speed(double_speed), .pitch(pitch),
        .start_voice(start_voice), .entry_address(entry_address), .stop_music(stop_music), .retry(retry),
        .busy(busy), .voice_stb(voice_stb), .voice_sample(voice_sample), .voice_level(voice_level)
    );

    sound_mixer #(.VOICES(VOICES)) mixer (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .sample_stb(sample_stb), .mute(mute), .volume(volume),
        .voice_stb(voice_stb), .voice_sample(voice_sample), .voice_level(voice_level), .sample(sample)
    );

    assign cue_advance = sample_stb && !retry;
    assign idle        = !busy;
endmodule
