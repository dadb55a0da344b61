"""The window, on a private X display with real key and mouse events."""

import json
import os
import subprocess

import numpy as np
import simulator
from PIL import Image
from project import BUILD, run
from virtual_display import start_display, start_process, wait_until

GAME = "simulator_test_game"


def test_input_reaches_the_game_and_its_recording_replays(tmp_path):
    trace, recording = tmp_path / "trace.json", tmp_path / "game.txt"
    command = simulator.program(GAME), "--trace", trace, "--record", recording

    def read_trace():
        return [json.loads(line) for line in trace.read_text().split("\n")[:-1]]

    with start_display(tmp_path) as display, start_process(command, env=display.env) as process:
        display.focus_window(f"{GAME} - gatecade")
        wait_until(read_trace)
        for presses in (1, 2, 3):
            display.run_xdotool("key --delay 0 space")
            wait_until(lambda n=presses: read_trace()[-1]["presses"] == n)
        display.run_xdotool(
            "mousemove 705 165 click 1"
        )  # the difficulty's lowest switch: 2 becomes 3
        wait_until(lambda: read_trace()[-1]["phase"] == "lost")
        display.run_xdotool("mousemove 100 50 click 3 key 1")
        wait_until(lambda: read_trace()[-1]["phase"] == "play")
        display.run_xdotool("key Escape")
        assert process.wait(60) == 0

    assert "mouse_x=100 mouse_y=50" in recording.read_text()
    assert "mouse_right=1" in recording.read_text()
    assert "mouse_left" not in recording.read_text(), "a click on a switch is not for the game"
    expected_trace = [{name: f[name] for name in f if name != "crc"} for f in read_trace()]
    assert simulator.run(GAME, recording.read_text()) == expected_trace


def decode_digits(screenshot):
    """Decodes the eight seven-segment digits from the segments that are bright red."""
    digit_segments = [
        "abcdef",
        "bc",
        "abdeg",
        "abcdg",
        "bcfg",
        "acdfg",
        "acdefg",
        "abc",
        "abcdefg",
        "abcdfg",
    ]
    segment_centers = dict(
        a=(10, 1), b=(15, 7), c=(14, 20), d=(7, 26), e=(2, 20), f=(3, 7), g=(9, 14)
    )
    text = ""
    for left in (656 + 100 * (n // 4) + 22 * (n % 4) for n in range(8)):
        lit_segments = "".join(
            name
            for name, (x, y) in segment_centers.items()
            if screenshot[65 + y, left + x, 0] > 200
        )
        text += str(digit_segments.index(lit_segments)) if lit_segments in digit_segments else "?"
    return text


def test_window_shows_the_frame_the_digits_and_the_leds(tmp_path):
    script = "2\n1 a=1 difficulty=3\n"
    expected_image = simulator.picture(GAME, script)
    command = simulator.program(GAME), "--input", "-"

    with (
        start_display(tmp_path) as display,
        start_process(command, env=display.env, stdin=subprocess.PIPE) as process,
    ):
        process.stdin.write(script.encode())
        process.stdin.flush()
        wait_until(lambda: np.array_equal(display.capture_screenshot()[:, :640], expected_image))
        wait_until(lambda: decode_digits(display.capture_screenshot()) == "90801234")
        leds = [
            display.capture_screenshot()[121, 675 + 49 * index].max() > 200 for index in range(4)
        ]
        assert leds == [True, False, False, False]


def test_make_play_with_no_display_plays_the_demo_to_a_png():
    build_directory = os.environ.get("BUILD", "build")
    screenshot_path = BUILD / "flappy.png"
    screenshot_path.unlink(missing_ok=True)
    program = f"{build_directory}/sim/flappy"  # not rebuilt: other tests are running it
    output = run(
        "make", f"BUILD={build_directory}", "-o", program, "play", env={"PATH": os.environ["PATH"]}
    ).stdout
    assert f"{build_directory}/flappy.png" in output
    assert np.array_equal(
        Image.open(screenshot_path), simulator.picture("flappy", simulator.demo("flappy"))
    )
