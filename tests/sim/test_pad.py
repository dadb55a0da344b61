"""`make pad`: the receiver against docs/pad.md, then keys to Verilog through a terminal."""

import os
import random
import re
import select
import termios
from pathlib import Path

import pytest
from icarus import simulate
from project import BUILD, make, run
from virtual_display import start_display, start_process

PAD = BUILD / "bin" / "gatecade-pad"
NO_STOP_BIT, IDLE_LINE, BREAK, GLITCH, PRINT_OUTPUTS = 0x100, 0x200, 0x300, 0x400, 0x500
SLOW_CLOCK_HZ = 8 * 115200  # so that Icarus has few clocks to run

# By address: each field's lowest bit and width.
WORD_FIELDS = [
    dict(difficulty=(0, 3), mute=(3, 1), view=(4, 1), developer=(5, 1), resolution=(6, 1)),
    dict(mouse_x=(0, 10)),
    dict(mouse_y=(0, 10)),
    {
        name: (bit, 1)
        for bit, name in enumerate(["restart", "start", "b", "a", "right", "left", "down", "up"])
    },
    dict(mouse_middle=(0, 1), mouse_right=(1, 1), mouse_left=(2, 1)),
    *({name: (0, 8)} for name in ("wheel", "tilt", "gas", "brake")),
]


def encode_message(address, value):
    middle, last = address * 8 + value // 128, value % 128
    return [0xFF ^ last ^ (middle * 2 % 128 + middle // 64), middle, last]


def simulate_receiver(words, directory, **parameters):
    """The outputs that are not 0, at each PRINT_OUTPUTS."""
    (directory / "words.txt").write_text("".join(f"{word:03x}\n" for word in words))
    parameters = {"CLK_HZ": SLOW_CLOCK_HZ, "WORDS_FILE": '"words.txt"', **parameters}
    output = simulate(Path(__file__).with_name("pad_link_tb.v"), directory, **parameters)
    snapshots = [line.split()[1:] for line in output.splitlines() if line.startswith("OUTPUTS")]
    return [
        {n: int(v) for n, v in (s.split("=") for s in snapshot) if v != "0"}
        for snapshot in snapshots
    ]


@pytest.mark.parametrize(
    "clock_hz, baud", [(12_000_000, 111_750), (12_000_000, 118_650), (25_000_000, 115_200)]
)
def test_each_message_sets_its_own_word(clock_hz, baud, tmp_path):
    generator = random.Random(baud)
    words, expected, state = [PRINT_OUTPUTS], [{}], {}
    for address in [*range(16), *generator.choices(range(9), k=24)]:
        value = generator.randrange(1024)
        words += [*encode_message(address, value), PRINT_OUTPUTS]
        for name, (bit, width) in (
            WORD_FIELDS[address] if address < len(WORD_FIELDS) else {}
        ).items():
            state[name] = value >> bit & (1 << width) - 1
        expected.append({"connected": 1, **{name: v for name, v in state.items() if v}})
    assert simulate_receiver(words, tmp_path, CLK_HZ=clock_hz, BAUD=baud) == expected


def test_corrupted_message_is_dropped_and_the_next_is_accepted(tmp_path):
    valid = encode_message(3, 0b10101010)
    corrupted = [[b ^ (n == bit // 8) << bit % 8 for n, b in enumerate(valid)] for bit in range(24)]
    corrupted += [valid[:lost] + valid[lost + 1 :] for lost in range(3)]
    corrupted += [[*valid[:2], NO_STOP_BIT | valid[2]], [BREAK | 1], [GLITCH], list(b"AT+GCAP\r\n")]
    words = []
    for number, noise in enumerate(corrupted, 1):
        words += [*noise, *encode_message(1, number), PRINT_OUTPUTS]
    assert simulate_receiver(words, tmp_path) == [{"mouse_x": n + 1} for n in range(len(corrupted))]


def test_link_timeout_releases_the_controls_until_reconnection(tmp_path):
    all_on = [byte for address in range(9) for byte in encode_message(address, 1023)]
    # 125 and 131 times 256 bits are 0.278 s and 0.291 s. Noise does not keep the link up.
    words = [
        *all_on,
        PRINT_OUTPUTS,
        IDLE_LINE | 125,
        *b"noise",
        PRINT_OUTPUTS,
        IDLE_LINE | 6,
        PRINT_OUTPUTS,
        *all_on,
        PRINT_OUTPUTS,
    ]
    held, still_held, dropped, reconnected = simulate_receiver(words, tmp_path)
    assert len(held) == 23 and still_held == held == reconnected
    assert dropped == {"mouse_x": 1023, "mouse_y": 1023}


def read_until(terminal, expected):
    received = b""
    while bytes(expected) not in received:
        is_readable = select.select([terminal], [], [], 60)[0]
        assert is_readable and len(received) < 100_000, f"{bytes(expected).hex()} was not received"
        received += os.read(terminal, 4096)
    return received


def test_keys_and_mouse_reach_the_verilog_through_a_terminal(tmp_path):
    board_end, port_end = os.openpty()
    with (
        start_display(tmp_path) as display,
        start_process([PAD, os.ttyname(port_end)], env=display.env) as process,
    ):
        display.focus_window("pad - gatecade")
        assert termios.tcgetattr(port_end)[5] == termios.B115200
        # x = 10 is a line feed, which a terminal in cooked mode would turn into two bytes.
        display.run_xdotool("key 5 key g keydown Left keydown space mousemove 10 300 mousedown 3")
        words = [*read_until(board_end, encode_message(4, 0b010))[-60:], PRINT_OUTPUTS]
        display.run_xdotool("keyup Left keyup space key h mouseup 3")
        words += [*read_until(board_end, encode_message(4, 0))[-60:], PRINT_OUTPUTS]
        display.run_xdotool("key Escape")
        assert process.wait(60) == 0
    os.close(board_end)
    os.close(port_end)

    common = dict(connected=1, difficulty=5, developer=1)
    assert simulate_receiver(words, tmp_path) == [
        dict(**common, left=1, a=1, mouse_x=10, mouse_y=300, mouse_right=1),
        dict(**common, resolution=1, mouse_x=13, mouse_y=375),
    ]


def test_invalid_port_gives_an_error(tmp_path):
    (tmp_path / "notes.txt").write_text("previous")
    assert "is not a serial port" in run(PAD, tmp_path / "notes.txt", status=1).stderr
    assert (tmp_path / "notes.txt").read_text() == "previous"
    assert "No such file" in run(PAD, tmp_path / "ttyUSB9", status=1).stderr


ICEPI = "usb-Icy_Electronics_Icepi_Zero_IE8K2M4Q-if00-port0"
ULX3S = "usb-FER-RADIONA-EMARD_ULX3S_FPGA_25K_v3.0.8_K00123-if00-port0"
ICEBREAKER = "usb-1BitSquared_iCEBreaker_V1.0e_ibB1Xc2Z-if0{}-port0"
FT231X = "usb-FTDI_FT231X_USB_UART_DK0AB1CD-if00-port0"
ARDUINO = "usb-Arduino__www.arduino.cc__0043_7573530323-if00"


@pytest.mark.parametrize(
    "matching, others",
    [
        ([ICEPI], [FT231X, ARDUINO]),
        ([FT231X], [ARDUINO]),
        ([ULX3S], [FT231X]),
        ([ICEBREAKER.format(1)], [ICEBREAKER.format(0)]),
        ([ICEPI, ULX3S], [FT231X]),
        ([], [ARDUINO]),
    ],
    ids=["icepi", "icepi with default strings", "ulx3s", "icebreaker", "two boards", "no board"],
)
def test_the_boards_port_is_found_by_name(matching, others, tmp_path):
    for name in matching + others:
        (tmp_path / name).touch()
    error = run(PAD, tmp_path, status=1, timeout=60).stderr
    assert sorted(re.findall(r"found .*/(.*)", error)) == sorted(matching)
    is_unique = len(matching) == 1
    assert (f"{matching[0]}: is not a serial" if is_unique else f"{len(matching)} ports") in error


def test_make_passes_the_port_as_text(tmp_path):
    port_path = tmp_path / "a b'\"`false`$(error expanded)$HOME;#*"
    port_path.touch()
    error = make("-o", PAD, "pad", f"PORT={port_path}", status=2, timeout=60).stderr
    assert f"{port_path}: is not a serial port" in error
