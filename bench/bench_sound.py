"""The resource use of the sound engine on an iCE40 UP5K: for Flappy, and with all features."""

import wave
from pathlib import Path

import ice40
from measure import BUILD, ROOT, Row, Rows, build_files, run

TUNEROM, WAV2ROM = BUILD / "bin/tunerom", BUILD / "bin/wav2rom"

# As the console instantiates it. Volume, speed and pitch are constant unless ALL_FEATURES is set.
TOP = """
module top #(parameter VOICES = 8, ALL_FEATURES = 0) (
    input clk, rst, stb, mute, fast, input [2:0] volume, input [7:0] pitch, input [15:0] cues,
    output [15:0] sample
);
    `include "sounds.vh"
    wire advance, start, stop_music;
    wire [6:0] entry;
    sound_cues #(
        .CUES(SOUNDS_CUES), .MUSIC(SOUNDS_MUSIC),
        .PARTS_LOW(SOUNDS_PARTS_LOW), .PARTS_HIGH(SOUNDS_PARTS_HIGH)
    ) queue (
        .clk_sys(clk), .rst_sys(rst), .advance(advance), .cues(cues[SOUNDS_CUES-1:0]),
        .start_voice(start), .entry_address(entry), .stop_music(stop_music)
    );
    sound #(
        .GAME("."), .VOICES(VOICES), .TUNE_DEPTH(SOUNDS_DEPTH), .WAVE_DEPTH(SOUNDS_WAVE_DEPTH),
        .SAMPLE_DEPTH(SOUNDS_SAMPLE_DEPTH)
    ) sound (
        .clk_sys(clk), .rst_sys(rst), .sample_stb(stb), .slot(4'd0), .voice_limit(VOICES[5:0]),
        .cue_advance(advance), .start_voice(start), .entry_address(entry), .stop_music(stop_music),
        .mute(mute), .volume(ALL_FEATURES ? volume : 3'd7),
        .double_speed(ALL_FEATURES && fast), .pitch(ALL_FEATURES ? pitch : 8'd0),
        .sample(sample)
    );
endmodule
"""


def make_full_score(directory: Path) -> str:
    """Returns a score of 16 cues and 8 waves that fills three block RAMs. Writes its sample ROM."""
    with wave.open(str(directory / "boom.wav"), "wb") as recording:
        recording.setparams((1, 1, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(n * n % 251 for n in range(512)))
    run(WAV2ROM, "-q", "boom.wav", "--bits", 8, "--rate", 8000, "-o", "sound_samples.hex",
        "--header", "sound_samples.vh", cwd=directory)  # fmt: skip
    lines = ["instrument boom sample=boom"]
    for n in range(8):
        lines += [f"wave w{n} 100 {10 * n}", f"instrument i{n} w{n} decay={100 + n}"]
    for n in range(16):
        notes = " ".join(f"{200 + 37 * k + n}Hz" for k in range(14))
        lines += [f"{'music' if n < 4 else 'effect'} c{n}", f"part i{n % 8} {notes}", "part boom"]
    return "\n".join(lines)


def measure_size(voices: int, all_features: bool) -> str:
    directory = BUILD / "bench" / f"sound{voices}{'_full' * all_features}"
    directory.mkdir(parents=True, exist_ok=True)
    score = (
        make_full_score(directory)
        if all_features
        else (ROOT / "assets/flappy/sounds.txt").read_text()
    )
    (directory / "sounds.txt").write_text(score)
    tunerom = [TUNEROM, "-q", "sounds.txt", *(["--samples", "sound_samples.vh"] * all_features)]
    run(*tunerom, "-o", "sound_tunes.hex", "--header", "sounds.vh", cwd=directory)
    run(*tunerom, "--waves", "-o", "sound_waves.hex", cwd=directory)

    (directory / "top.v").write_text(TOP)
    sources = [*sorted(ROOT.glob("rtl/audio/sound*.v")), *sorted(ROOT.glob("rtl/memory/*rom.v"))]
    script = [
        f"read_verilog -defer -I. -I{ROOT}/rtl top.v {' '.join(map(str, sources))}",
        f"chparam -set VOICES {voices} -set ALL_FEATURES {int(all_features)} $abstract\\top",
        "hierarchy -top top; rename -top top",
    ]
    return ice40.measure_utilization("; ".join(script), directory)


def measure_rows() -> Rows:
    build_files("bin/tunerom", "bin/wav2rom")
    yield Row(
        "The engine with Flappy's sounds and 8 voices, on a UP5K",
        measure_size(8, all_features=False),
    )
    description = "32 voices, 16 cues, volume, double speed, pitch and a recording"
    yield Row(description, measure_size(32, all_features=True))
