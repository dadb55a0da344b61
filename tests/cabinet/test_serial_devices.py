"""The MP3 module's driver and the detached controller's link."""

import random
from pathlib import Path

import numpy as np
from icarus import simulate
from project import ROOT
from serial_models import decode_uart, decode_yx5300

# The inputs of serial_tb.v
TITLE, PLAY, PAUSED, LOST, WON = range(5)
MUTE = 1 << 3
A, START, LINE_LOW = (1 << bit for bit in range(8, 11))


def simulate_serial(directory, stimulus, clock_hz, *flags):
    """`stimulus` holds (seconds, inputs). Returns the times, `tx` and the receiver's outputs."""
    lines = [f"{round(seconds * clock_hz):06x}{inputs:06x}\n" for seconds, inputs in stimulus]
    (directory / "stimulus.hex").write_text("".join(lines))
    testbench = Path(__file__).with_name("serial_tb.v")
    output = simulate(testbench, directory, *flags, CLK_HZ=clock_hz, STIMULUS_COUNT=len(stimulus))
    rows = np.array([line.split() for line in output.splitlines() if " " in line], int)
    return rows[:, 0] / 2 / clock_hz, rows[:, 1], rows[:, 2]


def record_mp3_commands(directory, stimulus):
    options_path = f"-I{ROOT}/rtl/games/bricks"  # game.vh includes a game's options.vh
    times, tx, _ = simulate_serial(directory, stimulus, 19_200, "-DMP3", options_path)
    return decode_yx5300(times, tx)


def encode_level(level, phase=PLAY):
    return level << 8 | phase


def test_no_command_is_lost_while_the_module_starts_or_is_busy(tmp_path):
    states = [TITLE, encode_level(1), encode_level(1, PAUSED), encode_level(1), encode_level(2)]
    states += [encode_level(2) | MUTE, encode_level(2), LOST, TITLE]
    states += [encode_level(4), encode_level(5), WON]
    stimulus = [(1 / 60, state) for state in states]
    expected = [("loop", 1), ("loop", 4), ("pause", 0), ("resume", 0), ("loop", 5), ("volume", 0)]
    expected += [("volume", 20), ("once", 2), ("loop", 1), ("loop", 7), ("loop", 4), ("once", 3)]
    commands = record_mp3_commands(tmp_path, [*stimulus, (4, WON), *stimulus, (1.5, WON)])
    assert commands == [("volume", 20), *expected, *expected]


def test_full_fifo_coalesces_changes_into_the_final_state(tmp_path):
    burst = [(1 / 60, encode_level(1, phase)) for phase in [PLAY, PAUSED] * 30]
    final = [(1 / 60, encode_level(3)), (4, encode_level(3, PAUSED) | MUTE)]
    commands = record_mp3_commands(tmp_path, burst + final)
    assert commands[2:16] == [("pause", 0), ("resume", 0)] * 7
    assert commands[16:] == [("volume", 0), ("loop", 6), ("pause", 0)]


def test_controller_sends_one_byte_for_each_change(tmp_path):
    rng = random.Random(1)
    states = [(tilt, rng.choice([0, 0, 0, 0, A, START, A | START])) for tilt in range(-127, 128)]
    stimulus = [(0.0025, buttons | tilt & 255) for tilt, buttons in states]
    times, tx, received = simulate_serial(tmp_path, stimulus, 96_000)

    messages = [buttons >> 2 | (tilt < -3) << 5 | abs(tilt) // 4 for tilt, buttons in states]
    expected = [new for new, old in zip(messages, [None, *messages], strict=False) if new != old]
    assert [byte for _, byte in decode_uart(times, tx)] == expected

    settled = received[np.searchsorted(times, 0.0025 * np.arange(1, 256)) - 1]
    tilts = ((settled & 255) ^ 128) - 128
    assert list(settled & (A | START)) == [buttons for _, buttons in states]
    assert len(set(tilts)) == 63 and list(tilts[[0, 127, -1]]) == [-127, 0, 127]
    assert abs(tilts - np.arange(-127, 128)).max() <= 3


def test_last_of_rapid_changes_is_received_and_line_noise_is_ignored(tmp_path):
    final = A | 127
    changes = [(0.0002, tilt) for tilt in range(0, 128, 4)] + [(0.003, final)]
    noise = [(0.00002, LINE_LOW | final), (0.002, final), (0.005, LINE_LOW | final), (0.003, final)]
    times, _, received = simulate_serial(tmp_path, changes + noise, 192_000)
    assert received[-1] == final and times[-1] < sum(seconds for seconds, _ in changes)
