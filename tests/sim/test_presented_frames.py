"""Every frame that the window presents (sdl_interposer.c): input latency, and the arcade hint."""

import json
import shutil

import numpy as np
import pytest
import simulator
from project import ROMS, ROOT, run

GAME = "simulator_test_game"
TAP_INTERVAL_FRAMES = 5
FONT_PITCH = 6


@pytest.fixture(scope="module")
def capture_windows(tmp_path_factory):
    library = tmp_path_factory.mktemp("sdl_interposer") / "sdl_interposer.so"
    sdl_flags = run("pkg-config", "--cflags", "--libs", "sdl2").stdout.split()
    run("cc", "-shared", "-fPIC", ROOT / "tests/sim/sdl_interposer.c", *sdl_flags, "-o", library)

    def capture(game, frame_count, *options, **environment):
        environment |= dict(LD_PRELOAD=library, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        command = simulator.program(game), "--scale", 1, "--frames", frame_count, *options
        pixels = run(*command, env=environment, text=False).stdout
        return np.frombuffer(pixels, np.uint8).reshape(-1, 480, 856, 3)

    return capture


def measure_input_latency(capture_windows, directory, *options, **environment):
    """For each tap, how many frames are presented after it, up to the first that shows it."""
    windows = capture_windows(
        GAME, 4 * TAP_INTERVAL_FRAMES, "--trace", directory / "trace", *options, **environment
    )
    trace = [json.loads(line) for line in (directory / "trace").read_text().splitlines()]
    steps_shown = simulator.rgb444(windows[:, 0, 0])  # the test game's first pixel counts its steps
    assert list(steps_shown) == list(range(1, len(windows) + 1)), "a frame was dropped"
    taps_shown = [trace[step - 1]["presses"] for step in steps_shown]
    return [taps_shown.index(tap) + 1 - TAP_INTERVAL_FRAMES * tap for tap in (1, 2, 3)]


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_press_is_visible_in_the_next_frame(capture_windows, tmp_path, threads):
    assert measure_input_latency(capture_windows, tmp_path, "--threads", threads) == [1, 1, 1]


def test_slow_rendering_adds_one_frame_of_latency(capture_windows, tmp_path):
    assert measure_input_latency(capture_windows, tmp_path, SLOW_RENDERING="1") == [2, 2, 2]


def test_unrendered_frames_run_but_are_not_presented(capture_windows, tmp_path):
    (tmp_path / "script").write_text("1\n40 draw=0\n2 draw=1\n")
    windows = capture_windows(GAME, 43, "--input", tmp_path / "script")
    assert list(simulator.rgb444(windows[:, 0, 0])) == [1, 42, 43]


def measure_hint_length(window):
    """In characters: the command is the only yellow text between the legend and the status line."""
    columns = np.flatnonzero((window[442:462, 640:] == (0xFF, 0xC8, 0x45)).all(-1).any(0))
    return (np.ptp(columns) + FONT_PITCH) // FONT_PITCH if len(columns) else 0


def test_every_game_but_the_arcade_shows_the_arcade_command(capture_windows, tmp_path):
    assert measure_hint_length(capture_windows("flappy", 1)[0]) == len("make play GAME=arcade")
    assert measure_hint_length(capture_windows("arcade", 1)[0]) == 0

    install_root = tmp_path / "lib/gatecade"
    (install_root / "sim").mkdir(parents=True)
    (install_root / "roms").symlink_to(ROMS)
    shutil.copy(simulator.program("flappy"), install_root / "sim")
    assert measure_hint_length(capture_windows(install_root / "sim/flappy", 1)[0]) == len(
        "gatecade arcade"
    )
