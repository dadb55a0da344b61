"""The sound engine in Icarus, sample for sample against the reference model."""

import random
from pathlib import Path

import pytest
from icarus import simulate
from project import ROOT
from recordings import build_sample_rom
from sound_model import Controls, Engine, Roms, build_script, render_samples

TESTBENCH = Path(__file__).with_name("sound_tb.v")

STRESS_SCORE = """
wave buzz 100 80 -60 40
instrument loud square volume=100
instrument soft buzz volume=30 attack=8 decay=12
instrument hiss noise volume=70 decay=20
instrument tick triangle volume=90 decay=5 note=C6>A5
instrument one sample=one volume=100
instrument two sample=two volume=60 decay=30
effect long step=30
  part loud 100Hz -
  part loud 100Hz 101Hz
  part loud 100Hz>150Hz -
  part loud 102Hz
effect short step=5
  part tick . tick
music tune step=8 loop
  part soft C5 E5 - . G5>C6 -
  part one - two tick hiss C7>A6
  part follow loud 50Hz
effect noisy step=15
  part hiss F7 C4
effect recorded step=5
  part one
  part . two
music quiet
music jingle step=10
  part soft 5000Hz 20Hz
""" + "".join(f"effect more{n} step=6\n part soft {300 + 70 * n}Hz\n" for n in range(9))


def run_rtl(roms, script, voices, idle_clocks=0):
    """Returns the samples, and the clock count of each."""
    words = (
        c.fast << 28 | c.mute << 27 | c.volume << 24 | c.pitch << 16 | sum(1 << n for n in c.cues)
        for c in script
    )
    (roms.directory / "script.hex").write_text("".join(f"{word:08x}\n" for word in words))
    parameters = {"VOICES": voices, "SAMPLES": len(script), "IDLE_CLOCKS": idle_clocks}
    output = simulate(
        TESTBENCH, roms.directory, f"-I{roms.directory}", '-DROM_FOLDER="./"', **parameters
    )
    assert "WARNING" not in output, output[:1000]
    rows = [tuple(map(int, line.split())) for line in output.splitlines()[: len(script)]]
    return [sample for sample, _ in rows], [clocks for _, clocks in rows]


def assert_samples_equal(samples, expected_samples):
    for n, (actual, expected) in enumerate(zip(samples, expected_samples, strict=True)):
        assert actual == expected, f"sample {n} is {actual}, expected {expected}"


@pytest.fixture
def stress_roms(tmp_path):
    rng = random.Random(1)
    sounds = {name: [rng.randint(-127, 127) for _ in range(n)] for name, n in
              (("one", 131), ("two", 203))}  # fmt: skip
    return Roms(tmp_path, STRESS_SCORE, build_sample_rom(tmp_path, sounds))


def make_random_script(seed, samples, cue_probability):
    rng = random.Random(seed)
    script, constant_controls = [], {}
    for n in range(samples):
        if n % 97 == 96:
            constant_controls = {
                "fast": rng.random() < 0.4,
                "mute": rng.random() < 0.1,
                "volume": rng.choice([7, 7, rng.randrange(8)]),
                "pitch": rng.randrange(256),
            }
        script.append(
            Controls(
                {cue for cue in range(16) if rng.random() < cue_probability}, **constant_controls
            )
        )
    return script


@pytest.mark.soak
@pytest.mark.parametrize("voices, samples, idle_clocks", [(2, 1500, 0), (5, 1500, 3), (12, 900, 0)])
def test_random_cues_match_the_model(stress_roms, soak, voices, samples, idle_clocks):
    script = make_random_script(voices, samples * (20 if soak else 1), voices / 5000)
    script[0].cues = {stress_roms.names.index("tune")}
    engine = Engine(stress_roms, voices)
    expected = [engine.step(controls) for controls in script]
    assert len(set(expected)) > 200
    assert engine.evictions > 0 or voices < 3  # the music takes both of two voices
    assert_samples_equal(run_rtl(stress_roms, script, voices, idle_clocks)[0], expected)


def test_32_voices_saturate_and_evict_the_oldest_effect(stress_roms):
    cues = {n: "long" for n in range(40, 400, 32)} | {
        0: "tune",
        420: " ".join(stress_roms.names[7:]),
    }
    script = build_script(stress_roms, 520, cues)
    engine = Engine(stress_roms, 32)
    expected = [engine.step(controls) for controls in script]
    assert engine.evictions > 8 and sum(voice.music for voice in engine.voices) == 3

    actual, clocks = run_rtl(stress_roms, script, 32)
    assert_samples_equal(actual, expected)
    assert (min(actual), max(actual)) == (-32768, 32766)
    assert max(clocks) == 8 * 32 + 10


def test_all_sixteen_cues_at_once_all_start(stress_roms):
    script = build_script(stress_roms, 60, {1: " ".join(stress_roms.names)})
    actual, clocks = run_rtl(stress_roms, script, 32)
    assert_samples_equal(actual, render_samples(stress_roms, script))
    effect_parts = sum(not stress_roms.music[cue] for cue in stress_roms.cue_of_part)
    assert clocks[-1] == 8 * (effect_parts + 1) + 10  # + 1: the last of the three music cues


def test_voices_end_themselves_and_silence_takes_one_clock(stress_roms):
    script = build_script(stress_roms, 700, {5: "tune short recorded", 200: "quiet"})
    actual, clocks = run_rtl(stress_roms, script, 8)
    assert_samples_equal(actual, render_samples(stress_roms, script, 8))
    assert any(actual) and set(actual[-30:]) == {0} and set(clocks[-30:]) == {1}


@pytest.mark.soak
def test_flappy_sounds_match_the_model(tmp_path, soak):
    roms = Roms(tmp_path, (ROOT / "assets/flappy/sounds.txt").read_text())
    assert roms.names == ["flap", "point", "hit", "title", "quiet", "over"]
    assert len(roms.tunes) <= 256 and len(roms.waves) <= 512, "one iCE40 block RAM each"
    time_scale = 400 if soak else 1
    cues = {0: "title", 900: "flap", 920: "quiet", 940: "point flap", 1000: "hit over"}
    script = build_script(
        roms, 1200 * time_scale, {n * time_scale: names for n, names in cues.items()}
    )
    assert_samples_equal(run_rtl(roms, script, 4)[0], render_samples(roms, script, 4))
