"""tunerom: the audio rendered from sounds.txt, and its error messages."""

import random
import re
import textwrap

import numpy as np
import pytest
from project import ROOT, run
from recordings import build_sample_rom
from sound_model import SAMPLE_HZ, TUNEROM, Engine, Roms, build_script, render_samples

FULL_SCALE = 2 * 127 * 63  # a voice at volume 100
TICK_SAMPLES = 64


def render_first_cue(directory, text, seconds, samples=None, **controls):
    """Returns the samples of the first cue in `text`."""
    roms = Roms(directory, text, samples)
    script = build_script(roms, int(seconds * SAMPLE_HZ), {0: roms.names[0]}, **controls)
    return np.array(render_samples(roms, script), float)


def slice_ms(sound, start_ms, end_ms):
    return sound[start_ms * SAMPLE_HZ // 1000 : end_ms * SAMPLE_HZ // 1000]


def compute_spectrum(sound):
    """The magnitude at each integer frequency in Hz."""
    return abs(np.fft.rfft(sound * np.hanning(len(sound)), SAMPLE_HZ))


def find_peak_hz(sound):
    return compute_spectrum(sound).argmax()


def measure_level(sound, at_ms):
    return abs(slice_ms(sound, at_ms - 2, at_ms + 2)).max() / FULL_SCALE


def test_notes_have_their_pitch_and_their_duration(tmp_path):
    sound = render_first_cue(
        tmp_path, "instrument i sine\neffect e step=200\npart i A4 C4 - . f#5 Bb2 999Hz", 1.5
    )
    for step, expected in enumerate([440, 261.6, 261.6, None, 740, 116.5, 999]):
        segment = slice_ms(sound, 200 * step + 5, 200 * step + 195)
        assert abs(find_peak_hz(segment) - expected) <= 1 if expected else not segment.any()
    assert not slice_ms(sound, 1405, 1500).any()


def test_double_speed_halves_the_time_and_keeps_the_pitch(tmp_path):
    sound = render_first_cue(
        tmp_path, "instrument i sine\neffect e tempo=75\npart i A4 A5", 0.3, fast=True
    )
    assert (find_peak_hz(slice_ms(sound, 5, 95)), find_peak_hz(slice_ms(sound, 105, 195))) == (
        440,
        880,
    )
    assert not slice_ms(sound, 205, 300).any()


def test_the_envelope_rises_and_falls_and_stays_down(tmp_path):
    text = "instrument i sine volume=80 attack=200 decay=1000\neffect e step=1600\npart i A5"
    sound = render_first_cue(tmp_path, text, 1.6)
    for ms, expected in [(50, 0.2), (100, 0.4), (200, 0.8), (450, 0.6), (950, 0.2)]:
        assert measure_level(sound, ms) == pytest.approx(expected, abs=0.03)
    assert not slice_ms(sound, 1230, 1600).any()


@pytest.mark.parametrize("first, last, ms", [(220, 880, 800), (4000, 500, 200), (50, 60, 1000)])
def test_a_glide_moves_evenly_in_octaves(tmp_path, first, last, ms):
    text = f"instrument i sine\neffect e step={ms}\npart i {first}Hz>{last}Hz"
    sound = render_first_cue(tmp_path, text, ms / 1000)
    for fraction in (0.25, 0.5, 0.8):
        segment = slice_ms(sound, int(ms * (fraction - 0.05)), int(ms * (fraction + 0.05)))
        assert find_peak_hz(segment) == pytest.approx(first * (last / first) ** fraction, rel=0.08)


def test_a_wave_has_its_harmonics_and_noise_has_none(tmp_path):
    text = "wave w 100 0 -50 25\ninstrument w1 w\ninstrument n noise\neffect e step=400\n"
    sound = render_first_cue(tmp_path, text + "part w1 200Hz n F7", 0.8)
    tone, noise = (
        compute_spectrum(slice_ms(sound, 5, 395)),
        compute_spectrum(slice_ms(sound, 405, 795)),
    )
    assert tone[200:1001:200] / tone[200] == pytest.approx([1, 0, 0.5, 0.25, 0], abs=0.02)
    assert noise[:8000].max() < 6 * noise[:8000].mean()


def test_a_following_part_rises_with_the_games_pitch(tmp_path):
    text = "instrument i sine\nmusic m loop\npart follow i 100Hz"
    assert find_peak_hz(render_first_cue(tmp_path, text, 0.4, pitch=200)) == pytest.approx(
        100 + 200 * 0.732, abs=1
    )


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("rate_hz", [8000, 11025, 24000])
def test_a_recording_plays_at_its_rate_and_its_neighbors_do_not(tmp_path, rate_hz, fast):
    tone = [round(60 + 50 * np.sin(2 * np.pi * 500 * n / rate_hz)) for n in range(rate_hz // 10)]
    sounds = {"before": [-100] * 33, "tone": tone, "after": [-100] * 500}
    text = "instrument s sample=tone.wav volume=100\neffect e step=10\npart s"
    sound = render_first_cue(
        tmp_path, text, 0.12, build_sample_rom(tmp_path, sounds, rate_hz), fast=fast
    )
    assert sound.min() == 0
    assert 92 <= np.count_nonzero(sound) * (1 + fast) / 24 <= 100
    segment = sound[sound > 0]
    assert find_peak_hz(segment - segment.mean()) == pytest.approx(500 * (1 + fast), abs=2)


def test_no_note_wraps_its_level_or_its_pitch(tmp_path):
    generator = random.Random(7)
    text = ""
    for n in range(16):
        times = [generator.choice([0, 1, 4, 11, 30, 90, 10000]) for _ in range(2)]
        notes = " ".join(
            "{}Hz>{}Hz".format(*generator.choices([20, 21, 300, 5000], k=2)) for _ in "ab"
        )
        text += f"instrument i{n} saw volume=100 attack={times[0]} decay={times[1]}\n"
        text += f"effect c{n} step={generator.choice([5, 20, 140])}\npart i{n} {notes} .\n"
    roms = Roms(tmp_path, text)
    engine = Engine(roms, 32)
    for controls in build_script(roms, 11000, {0: " ".join(roms.names)}):
        engine.step(controls)
        audible = [voice for voice in engine.voices if voice.level >= 256]
        assert all(0 <= voice.pitch < 1 << 14 and voice.level < 1 << 14 for voice in audible)
    assert not engine.voices


def test_a_loop_keeps_its_length_in_every_part(tmp_path):
    text = (
        "instrument i sine attack=9\nmusic m step=21 loop\npart i C4>D4 - E4\npart i C3 . G3 - - -"
    )
    roms = Roms(tmp_path, text)
    engine, wrap_times = Engine(roms, 4), [[], []]
    for n, controls in enumerate(build_script(roms, 12000, {0: "m"})):
        previous_addresses = [voice.address for voice in engine.voices]
        engine.step(controls)
        for part, address in enumerate(previous_addresses):
            if engine.voices[part].address < address:
                wrap_times[part].append(n)
    assert [set(np.diff(times)) for times in wrap_times] == [
        {3 * 8 * TICK_SAMPLES},
        {6 * 8 * TICK_SAMPLES},
    ]


def test_the_manuals_example_compiles(tmp_path):
    manual = (ROOT / "docs/sound.md").read_text()
    example = textwrap.dedent(re.search(r"## sounds.txt\n((?:\n|    .*\n)+)", manual)[1])
    roms = Roms(tmp_path, example, build_sample_rom(tmp_path, {"boom": [50] * 400}))
    assert roms.names == ["coin", "blast", "title", "quiet"]
    assert "SOUNDS_CUE_TITLE = 2;" in (tmp_path / "sounds.vh").read_text()


def compile_bytes(directory, content, *options, status=0):
    (directory / "in.txt").write_bytes(content)
    return run(TUNEROM, "in.txt", *options, cwd=directory, status=status, errors="replace")


REFERENCE_TEXT = "instrument i saw volume=40 decay=90\nmusic m step=50\npart i C#4 Bb3 - .\n"


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + REFERENCE_TEXT.replace("\n", "\r\n"),
        REFERENCE_TEXT.upper(),
        REFERENCE_TEXT.replace(" ", "\t").replace("=", " = ").rstrip(),
        REFERENCE_TEXT.replace("=40", "=40%").replace("=90", "=90ms").replace(" Bb3", ",\u00a0Bb3"),
        "# A title\n\n" + REFERENCE_TEXT.replace(" Bb3", " # sharp\n\n  |Bb3|"),
    ],
)
def test_syntax_variants_give_the_same_rom(tmp_path, variant):
    assert compile_bytes(tmp_path, variant.encode()).stdout == (
        compile_bytes(tmp_path, REFERENCE_TEXT.encode()).stdout
    )


@pytest.mark.parametrize(
    ("file_stem", "typed_name", "is_match"),
    [
        ("взрыв", "взрыв.wav", True),
        ("café", "CAFÉ", True),
        ("взрыв", "взрыб.wav", False),
        ("взрыв", "вызрв.wav", False),
        ("café", "cafè", False),
        ("café", "caf__.wav", False),
        ("a__b", "aéb.wav", False),
    ],
)
def test_a_non_ascii_sample_name_matches_only_its_file(tmp_path, file_stem, typed_name, is_match):
    header = build_sample_rom(tmp_path, {file_stem: [50] * 400})
    text = f"instrument i sample={typed_name}\neffect e\npart i".encode()
    result = compile_bytes(tmp_path, text, "--samples", header, status=0 if is_match else 1)
    assert (f'in.txt:1: "{typed_name}" is not among the sounds' in result.stderr) != is_match


START = "instrument i sine\neffect e\n"


@pytest.mark.parametrize(
    "text, message",
    [
        ("# nothing", "in.txt: the file has no `effect` or `music`"),
        ("My sounds", "in.txt:1: a line starts with wave"),
        (START, 'in.txt:2: the effect "e" has no part'),
        (START + "part i", "in.txt:3: the part has no notes"),
        (START + "part C4", "in.txt:3: name an instrument"),
        (START + "part i H4", 'in.txt:3: "H4" is not a note'),
        (START + "part i - C4", 'in.txt:3: "-" holds the note before it'),
        (START + "part i C4\n| C4>C9", "in.txt:4: a note of 8372 Hz"),
        (START + "| C4", "in.txt:3: a line that starts with |"),
        (START + "effect E", "in.txt:3: line 2 already has a cue"),
        (START + "part i C4\n" * 8, "in.txt:10: a cue has at most 7 parts"),
        (START + "part i" + " C4 D4" * 600, "in.txt:3: the tunes exceed the limit of 2048 words"),
        (START + "part i" + " C4" * 3000, "in.txt:3: more than 2048 notes"),
        ("effect e loop", "in.txt:1: an effect cannot loop"),
        ("effect e step=70,5", 'in.txt:1: "5" is not step'),
        ("instrument i sine volume=101", 'volume is "101"; it must be 0 to 100'),
        ("instrument i sine decay=2s", 'decay is "2s"'),
        ("instrument A4 sine", '"A4" is a note'),
        ("instrument i sample=gone.wav", '"gone.wav" is not among the sounds'),
        ("wave w 0 0", "the wave is silent"),
        ("music a;b", "cannot be a name"),
        ("".join(f"music m{n}\n" for n in range(17)), "in.txt:17: more than 16 cues"),
        (
            "".join(
                f"wave w{n} 9\ninstrument i{n} w{n}\nmusic m{n}\npart i{n} C4\n" for n in range(9)
            ),
            'in.txt:36: "w8" is one wave too many',
        ),
    ],
    ids=lambda value: value[:40],
)
def test_an_error_is_reported_and_the_old_rom_is_kept(tmp_path, text, message):
    (tmp_path / "old.hex").write_text("old")
    assert message in compile_bytes(tmp_path, text.encode(), "-o", "old.hex", status=1).stderr
    assert (tmp_path / "old.hex").read_text() == "old"


@pytest.mark.soak
def test_mutated_files_are_compiled_or_refused(tmp_path, soak):
    generator = random.Random(3)
    tokens = re.split(r"( +|=)", (ROOT / "assets/flappy/sounds.txt").read_text())
    unusual_tokens = ["", "0", "9" * 400, "1e9", "nan", ">", "C4>", "-", "\n", "Hz", "10000", "#"]
    for _ in range(3000 if soak else 60):
        mutated = tokens.copy()
        mutated[generator.randrange(0, len(tokens), 2)] = generator.choice(
            generator.choice([unusual_tokens, tokens])
        )
        result = compile_bytes(tmp_path, "".join(mutated).encode(), status=None)
        assert result.returncode in (0, 1)
        assert re.fullmatch(r"tunerom: in.txt:.*\n", result.stderr), result.stderr
