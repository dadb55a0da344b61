// Applies the lines of script.hex to `sound`, one per sample, and prints each sample with the number
// of clocks that the next one took.
module sound_tb;
    parameter VOICES = 4, SAMPLES = 1;
    parameter IDLE_CLOCKS = 0;  // extra clocks after each sample, while `idle` is high

    reg         clk = 0, rst = 1, sample_stb = 0, double_speed = 0, mute = 0;
    reg  [2:0]  volume = 7;
    reg  [7:0]  pitch = 0;
    reg  [15:0] cues = 0, line_cues;
    wire signed [15:0] sample;
    wire        idle;
    wire        advance, start_voice, stop_music;
    wire [6:0]  entry_address;
    `include "sounds.vh"
    sound_cues #(
        .CUES(SOUNDS_CUES), .MUSIC(SOUNDS_MUSIC), .PARTS_LOW(SOUNDS_PARTS_LOW), .PARTS_HIGH(SOUNDS_PARTS_HIGH)
    ) queue (
        .clk_sys(clk), .rst_sys(rst), .advance(advance), .cues(cues[SOUNDS_CUES-1:0]),
        .start_voice(start_voice), .entry_address(entry_address), .stop_music(stop_music)
    );
    sound #(
        .GAME("."), .VOICES(VOICES),
        .TUNE_DEPTH(SOUNDS_DEPTH), .WAVE_DEPTH(SOUNDS_WAVE_DEPTH), .SAMPLE_DEPTH(SOUNDS_SAMPLE_DEPTH)
    ) sound (
        .clk_sys(clk), .rst_sys(rst), .sample_stb(sample_stb), .slot(4'd0), .voice_limit(VOICES[5:0]),
        .cue_advance(advance), .start_voice(start_voice), .entry_address(entry_address), .stop_music(stop_music), .mute(mute),
        .volume(volume), .double_speed(double_speed), .pitch(pitch), .sample(sample), .idle(idle)
    );

    task pulse_clock;
        begin
            #1 clk = 1;
            #1 clk = 0;
        end
    endtask

    reg [28:0] script[0:SAMPLES-1];
    integer    n, cue, clocks;
    initial begin
        $readmemh("script.hex", script);
        pulse_clock;
        rst = 0;
        for (n = 0; n < SAMPLES; n = n + 1) begin
            double_speed = script[n][28];
            mute         = script[n][27];
            volume       = script[n][26:24];
            pitch        = script[n][23:16];
            line_cues    = script[n][15:0];
            // The line's cues come one per clock, all at once, or during the previous pass.
            if (line_cues != 0 && n % 3 == 0)
                for (cue = 15; cue >= 0; cue = cue - 1) begin
                    cues = line_cues & 1 << cue;
                    pulse_clock;
                end
            if (line_cues != 0 && n % 3 == 1) begin
                cues = line_cues;
                pulse_clock;
            end
            if (idle !== 1) $display("FAIL: a cue cleared `idle` before sample %0d", n);

            cues       = n % 6 == 1 && n + 1 < SAMPLES ? script[n+1][15:0] : 0;
            sample_stb = 1;
            pulse_clock;
            sample_stb = 0;
            for (clocks = 0; idle !== 1 && clocks < 500; clocks = clocks + 1) begin
                cues = n % 6 == 4 && clocks == 0 && n + 1 < SAMPLES ? script[n+1][15:0] : 0;
                pulse_clock;
            end
            cues = 0;
            repeat (IDLE_CLOCKS) pulse_clock;
            $display("%0d %0d", sample, clocks);
        end
        $display("PASS");
        $finish;
    end
endmodule
