"""The simulator's options, on a test game whose outputs are known (simulator_test_game.v)."""

import os
import shutil
import signal
import struct
import subprocess
import zlib

import numpy as np
import pytest
import simulator
from PIL import Image
from project import BUILD, run
from simulator import Player, rgb444
from virtual_display import start_process

GAME = "simulator_test_game"
SIMULATOR = simulator.program(GAME)
MODES = {0: (640, 480), 1: (800, 600)}
FRAME_SECONDS = {0: 800 * 525 / 25.175e6, 1: 1056 * 628 / 40e6}


def compute_expected_image(resolution, steps):
    width, height = MODES[resolution]
    y, x = np.mgrid[:height, :width]
    return (x + 3 * y + steps) % 4096


def test_trace_has_decimal_status_and_signed_probes():
    frames = simulator.run(GAME, "2 difficulty=1 left=1\n1 a=1 left=0 up=1")
    assert [frame.frame for frame in frames] == [1, 2, 3]
    assert frames[-1] == {
        "frame": 3, "phase": "play", "score": 1234, "high": 9080, "lives": 15, "level": 200,
        "width": 640, "height": 480, "steps": 3, "presses": 1, "balance": -2, "buttons": 0b10001000,
    }  # fmt: skip


def test_phases_have_names_and_difficulty_starts_at_two():
    frames = simulator.run(GAME, "1\n" + "".join(f"1 difficulty={n}\n" for n in range(5)))
    assert [frame.phase for frame in frames] == ["paused", "ready", "play", "paused", "lost", "won"]


def test_each_button_reaches_its_own_port_in_the_same_frame():
    names = ["restart", "start", "b", "a", "right", "left", "down", "up"]
    frames = simulator.run(GAME, "".join(f"1 {name}=1\n0 {name}=0\n" for name in names))
    assert [frame.buttons for frame in frames] == [1 << bit for bit in range(8)]


@pytest.mark.parametrize("option", ["--threads=1", "--threads=2", "--threads=3", "--every-clock"])
def test_frame_shows_its_own_step_and_mode(option):
    script = "1\n1 b=1\n1 resolution=1\n1\n2 draw=0\n1 resolution=0\n1 draw=1"
    frames = simulator.run(GAME, script, option, draw=True)
    assert ["crc" in frame for frame in frames] == [True] * 4 + [False] * 3 + [True]
    for frame_number, resolution in ((1, 0), (2, 0), (3, 1), (4, 1), (8, 0)):
        frame, expected = frames[frame_number - 1], compute_expected_image(resolution, frame_number)
        assert np.array_equal(rgb444(frame.picture), expected), f"frame {frame_number}"
        assert frame.crc == zlib.crc32(expected.astype("<u2").tobytes())


@pytest.mark.parametrize("option", ["--headless", "--no-picture"])
def test_shot_is_the_last_frame_from_any_directory(option, tmp_path):
    (tmp_path / "play.txt").write_text("2\n100 resolution=1")
    run(SIMULATOR, option, "--input", "play.txt", "--frames", 5, "--shot", "last.png", cwd=tmp_path)
    pixels = np.array(Image.open(tmp_path / "last.png"))
    assert np.array_equal(rgb444(pixels), compute_expected_image(1, 5))
    assert np.all(pixels % 17 == 0), "four bits must span 0..255"


def test_sample_count_follows_the_frames_through_a_mode_change():
    samples = simulator.sound(GAME, "500\n700 resolution=1")
    assert abs(len(samples) - 24000 * (500 * FRAME_SECONDS[0] + 700 * FRAME_SECONDS[1])) <= 1


@pytest.mark.parametrize("options", [[], ["--every-clock"]])
def test_rules_get_8000_clocks_and_no_more(options):
    command = SIMULATOR, "--no-picture", "--input", "-", *options
    run(*command, input="2 b=1")
    output = run(*command, input="2 b=1\n1 developer=1", status=1).stderr
    assert "frame 3: the rules are not idle 8000 clocks after their step" in output


@pytest.mark.parametrize("draw", [False, True])
def test_lock_step_responds_to_each_line(draw):
    with Player(GAME, draw=draw) as player:
        assert player.step(a=1).presses == 1
        assert player.step(3, a=0).steps == 4
        assert np.array_equal(rgb444(player.look(a=1).picture), compute_expected_image(0, 5))
        assert (player.step().picture is not None) == draw


def test_a_recording_is_the_shortest_script_of_the_same_game(tmp_path):
    script = "2\n1 a=0\n0 b=1\n4 b=0 wheel=-127 gas=255\n1 wheel=-127 mouse_x=799 difficulty=0"
    expected_frames = simulator.run(GAME, script, "--record", tmp_path / "game.txt")
    recording = (tmp_path / "game.txt").read_text()
    assert recording.splitlines()[1:] == ["3", "4 wheel=-127 gas=255", "1 difficulty=0 mouse_x=799"]
    assert simulator.run(GAME, recording) == expected_frames


@pytest.mark.parametrize(
    "script",
    [
        "\ufeff2 a=1 left=1\r\n\r\n1 a=0\r\n",
        "2 a=1 left=1\r1 a=0\r",
        "# caf\u00e9 " + "x" * 5000 + "\n\t2\tA = 1,  Left=+1 # go\n;;\n1;a=0;",
        "\ufeff2 a=1 left=1\r\n\ufeff1 a=0\r\n",
        "\f2 a=1 left=1\n01 a=-0",
    ],
    ids=["windows", "old mac", "typed", "concatenated", "form feed"],
)
def test_script_formatting_does_not_change_the_result(script):
    assert simulator.run(GAME, script) == simulator.run(GAME, "2 a=1 left=1\n1 a=0\n")


@pytest.mark.parametrize(
    "line, cause",
    [
        ("1 jump=1", 'unknown control "jump"; choose from: up down'),
        ("1 a=2", 'a must be an integer from 0 to 1, not "2"'),
        ("1 wheel=-128", "wheel must be an integer from -127 to 127"),
        ("1 gas=1.5", 'gas must be an integer from 0 to 255, not "1.5"'),
        ("1 a=", 'a must be an integer from 0 to 1, not ""'),
        ("1 a", 'expected name=value, not "a"'),
        ("a=1", "expected a frame count"),
        ("-1", "expected a frame count"),
        ("9" * 30, "expected a frame count"),
        ("1\0", "binary or UTF-16 data, not plain text"),
        ("1" + " a=1" * 300, "the line is longer than 1000 bytes"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_invalid_line_is_reported_before_any_output_is_written(line, cause, tmp_path):
    (tmp_path / "play.txt").write_text(f"5\r\n# fine\r\n{line}\r\n")
    (tmp_path / "old.json").write_text("previous")
    options = ["--no-picture", "--input", "play.txt", "--trace", "old.json", "--wav", "new.wav"]
    assert f"play.txt:3: {cause}" in run(SIMULATOR, *options, cwd=tmp_path, status=1).stderr
    assert (tmp_path / "old.json").read_text() == "previous"
    assert not (tmp_path / "new.wav").exists()


@pytest.mark.parametrize(
    "options, status, cause",
    [
        ("", 2, "would never end"),
        ("--frames 0", 2, "--frames takes an integer"),
        ("--frames 1 --fly", 2, "--help"),
        ("play.txt", 2, "pass a script with --input"),
        ("--input nowhere.txt", 1, "nowhere.txt: cannot open: No such file"),
        ("--input .", 1, "Is a directory"),
        ("--input play.txt --record ./play.txt", 2, "would destroy the script"),
        ("--frames 1 --trace - --video -", 2, "cannot share"),
        (
            "--frames 1 --record play.txt --shot no/shot.png",
            1,
            "no/shot.png: cannot write: No such file",
        ),
        ("--frames 1 --trace /dev/full", 1, "No space left"),
        ("--input /dev/null --shot shot.png", 1, "no frame was played"),
    ],
)
def test_usage_error_names_its_cause(options, status, cause, tmp_path):
    (tmp_path / "play.txt").write_text("1")
    assert (
        cause
        in run(SIMULATOR, "--no-picture", *options.split(), cwd=tmp_path, status=status).stderr
    )
    assert (tmp_path / "play.txt").read_text() == "1"


def test_empty_script_gives_a_warning():
    assert "no frame was played" in run(SIMULATOR, "--no-picture", "--input", "-", input="").stderr


def test_sigint_leaves_complete_files(tmp_path):
    command = [
        SIMULATOR,
        "--no-picture",
        "--input=-",
        "--trace=-",
        "--record=game.txt",
        "--shot=end.png",
    ]
    pipe = subprocess.PIPE
    with start_process(command, cwd=tmp_path, stdin=pipe, stdout=pipe) as process:
        os.write(process.stdin.fileno(), b"1000000 a=1\n")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        frames = 1 + len(process.stdout.readlines())
        process.wait(60)
    assert process.returncode == 0 and frames < 1000000
    assert (tmp_path / "game.txt").read_text().endswith(f"\n{frames} a=1\n")
    assert np.array_equal(
        rgb444(np.array(Image.open(tmp_path / "end.png"))), compute_expected_image(0, frames)
    )


def test_waveform_ends_with_the_last_step(tmp_path):
    waveform_path = tmp_path / "rules.fst"
    script = "1 b=1\n2 a=1"
    assert simulator.run(GAME, script, "--wave", waveform_path) == simulator.run(GAME, script)
    # An FST file opens with a header block: type, length, first and last time, a double, three
    # unused counts, the number of signals, of blocks, and the power of ten of its unit.
    kind, _, _, last, signals, blocks, unit = struct.unpack_from(
        ">BQQQ32xQQb", waveform_path.read_bytes()
    )
    assert kind == 0 and signals > 50 and blocks > 0
    assert last * 10.0**unit == pytest.approx(2 * FRAME_SECONDS[0] + 8000 / 12e6, abs=2e-6)


def test_missing_install_files_are_named(tmp_path):
    (tmp_path / "sim").mkdir()
    copied_simulator = shutil.copy(simulator.program("flappy"), tmp_path / "sim")
    command = copied_simulator, "--no-picture", "--frames", 1
    assert "the ROMs are not in" in run(*command, status=1).stderr
    shutil.copytree(BUILD / "roms" / "flappy", tmp_path / "roms" / "flappy")
    run(*command)
    assert "make sim GAME=flappy" in run(*command, "--wave", tmp_path / "x.fst", status=1).stderr
    (tmp_path / "roms" / "flappy" / "bird.hex").unlink()
    output = run(*command, status=1).stderr
    assert "cannot load the ROM" in output and "flappy/bird.hex" in output


@pytest.mark.parametrize(
    "driver", [{}, {"SDL_VIDEODRIVER": "dummy"}, {"SDL_VIDEODRIVER": "offscreen"}]
)
def test_offscreen_driver_counts_as_no_display(driver):
    assert "no display" in run(SIMULATOR, env=driver, status=3, timeout=60).stderr
