"""For every game: the simulator's optimizations change no result, and Icarus agrees."""

from pathlib import Path

import icarus
import numpy as np
import pytest
import simulator
from project import ROMS, ROOT
from simulator import GAMES, read_wav, rgb444

pytestmark = pytest.mark.parametrize("game", GAMES)

PHASES = ["ready", "play", "paused", "lost", "won"]
CONTROLS = [  # in the order in which replay_tb.v reads them
    "up", "down", "left", "right", "a", "b", "start", "restart", "difficulty", "resolution",
    "developer", "view", "mute", "mouse_x", "mouse_y", "mouse_left", "mouse_right", "mouse_middle",
    "wheel", "tilt", "gas", "brake",
]  # fmt: skip
INITIAL_CONTROLS = dict.fromkeys(CONTROLS, 0) | {"difficulty": 2}


def record_demo_controls(game, directory):
    """The controls of each frame of the demo."""
    simulator.run(game, simulator.demo(game), "--record", directory / "demo.txt")
    frames, controls = [], INITIAL_CONTROLS
    for line in (directory / "demo.txt").read_text().splitlines()[1:]:
        count, *settings = line.split()
        controls = controls | {name: int(value) for name, value in (s.split("=") for s in settings)}
        frames += [controls] * int(count)
    return frames


def format_script(frames):
    return "".join("1" + "".join(f" {n}={v}" for n, v in frame.items()) + "\n" for frame in frames)


def find_first_play_frame(game):
    return next(f.frame for f in simulator.run(game, simulator.demo(game)) if f.phase == "play")


def test_demo_reaches_play_and_renders_its_last_frame(game):
    assert find_first_play_frame(game)
    assert len(np.unique(rgb444(simulator.picture(game, simulator.demo(game))))) > 4


@pytest.mark.soak
def test_rendering_changes_no_state_and_depends_only_on_the_scene(game, soak, tmp_path):
    frames = record_demo_controls(game, tmp_path)
    unrendered_trace = simulator.run(game, format_script(frames))

    def collect_crcs(interval, *options):
        script = format_script(f | {"draw": int(n % interval == 0)} for n, f in enumerate(frames))
        crcs = []
        for frame, expected in zip(
            simulator.play(game, script, *options), unrendered_trace, strict=True
        ):
            crcs.append(frame.pop("crc", None))
            assert frame == expected
        return crcs

    interval = 1 if soak else len(frames) // 12 | 1  # odd, so that both threads render
    assert (
        collect_crcs(interval, "--threads=2")[:: 3 * interval]
        == collect_crcs(3 * interval, "--threads=1")[:: 3 * interval]
    )


@pytest.mark.soak
def test_skipping_clocks_changes_no_pixel_and_no_sample(game, soak, tmp_path):
    frames, first = record_demo_controls(game, tmp_path), find_first_play_frame(game)
    if not soak:  # shortens the title screen; both runs still get the same input
        prelude = frames[: first - 1]
        changes = [
            f for f, previous in zip(prelude, [None, *prelude], strict=False) if f != previous
        ]
        frames = changes[-6:] + frames[first - 1 : first + 3]
    last = frames[-1]
    frames = [f | {"draw": int(soak)} for f in frames]
    frames += [last | {"draw": 1, "resolution": wide} for wide in (0, 0, 1)]

    def capture_run(name, *options):
        wav = tmp_path / name
        trace = [
            dict(f) for f in simulator.play(game, format_script(frames), "--wav", wav, *options)
        ]
        return trace, read_wav(wav)

    fast_trace, fast_samples = capture_run("fast.wav", "--threads=2")
    exact_trace, exact_samples = capture_run("exact.wav", "--every-clock")
    assert fast_trace == exact_trace
    assert np.array_equal(fast_samples, exact_samples)
    if "GAME_VOICES" in (ROOT / "rtl" / "games" / game / "options.vh").read_text():
        assert np.any(exact_samples), "the demo must make a sound as its game begins"


@pytest.mark.soak
def test_icarus_gives_the_same_status_and_pixels(game, soak, tmp_path):
    frames = record_demo_controls(game, tmp_path)
    if not soak:
        frames = frames[: find_first_play_frame(game) + 5]
    trace = simulator.run(game, format_script(frames))
    expected_image = rgb444(simulator.picture(game, format_script(frames)))
    line_count = len(expected_image) if soak or game == "flappy" else 40

    controls, pixels = tmp_path / "controls.txt", tmp_path / "pixels.txt"
    controls.write_text(
        "".join(" ".join(map(str, f.values())) + "\n" for f in [INITIAL_CONTROLS, *frames])
    )
    directory = ROOT / "rtl" / "games" / game
    sources = f"-I{directory}", f"-I{ROMS / game}", f"-y{directory}"
    if game == "arcade":
        generated, core = ROMS / "arcade/verilog", ROOT / "rtl/core/arcade"
        slots = "arcade", *(ROMS / "arcade/list.txt").read_text().split()
        sources = f"-I{generated}", f"-I{core}", core / "game_mux.v"
        sources += tuple(generated / f"{slot}.v" for slot in slots)
    output = icarus.simulate(
        Path(__file__).with_name("replay_tb.v"), tmp_path, *sources, f"-y{ROOT / 'sim'}",
        f'-DROM_FOLDER="{ROMS}/"', FRAMES=len(frames), LINES=line_count,
        CONTROLS_FILE=f'"{controls}"', PIXELS_FILE=f'"{pixels}"',
    )  # fmt: skip

    assert [line for line in output.splitlines() if line.startswith("STATUS")] == [
        f"STATUS {PHASES.index(f.phase)} {f.score} {f.high} {f.lives} {f.level}" for f in trace
    ]
    actual = np.array(pixels.read_text().split()).reshape(line_count, -1)
    mismatches = np.argwhere(actual != np.char.mod("%03x", expected_image[:line_count]))
    assert len(mismatches) == 0, (
        f"first at (y, x) = {mismatches[0]}: {actual[tuple(mismatches[0])]}"
    )
