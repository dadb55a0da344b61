"""The legend's keys under real XKB layouts, pressed by position on a private X display."""

import os

import pytest
import simulator
from project import run
from test_pad import PAD, encode_message, read_until
from virtual_display import start_display, start_process, wait_until

GAME = "simulator_test_game"
# X keycodes, by the key's label on a US keyboard.
KEY_ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl;", 52: "zxcvbnm,./"}
KEYCODES = {
    label: first_keycode + index
    for first_keycode, row in KEY_ROWS.items()
    for index, label in enumerate(row)
}
LETTER_CONTROLS = dict(
    a="a", z="a", b="b", x="b", p="start", r="restart", h="resolution", g="developer", v="view",
    m="mute",
)  # fmt: skip

# For each layout: the US labels of the keys for those letters, and of keys that must do nothing.
LAYOUTS = {
    "ru": ("azbxprhgvm", "qw"),
    "fr": ("qwbxprhgv;", "azm"),
    "gr": ("azbxprhgvm", "qw"),
    "il": ("azbxprhgvm", "qw"),
    "de": ("aybxprhgvm", "z"),
    "us dvorak": ("a/nbroju.m", "zxpghv"),
}


def set_layout(display, layout):
    name, _, variant = layout.partition(" ")
    run("setxkbmap", "-layout", name, "-variant", variant, env=display.env, timeout=60)


def read_settings(recording):
    words = recording.read_text().partition("\n")[2].split()
    return [word for word in words if "=" in word and not word.startswith("mouse")]


def check_layout(display, layout, recording):
    letter_keys, unbound_keys = LAYOUTS[layout]
    set_layout(display, layout)
    command = simulator.program(GAME), "--threads=1", "--record", recording
    expected = []

    def press_key(label, *settings):
        display.run_xdotool(f"key {KEYCODES[label]}")
        expected.extend(settings)
        wait_until(lambda: len(read_settings(recording)) >= len(expected))

    with start_process(command, env=display.env):
        display.focus_window(f"{GAME} - gatecade")
        for label in unbound_keys:
            press_key(label)
        for label, control in zip(letter_keys, LETTER_CONTROLS.values(), strict=True):
            is_button = control in ("a", "b", "start", "restart")
            press_key(label, f"{control}=1", *[f"{control}=0"] * is_button)
        for digit in "01234567":
            press_key(digit, f"difficulty={digit}")
    assert read_settings(recording) == expected, layout


@pytest.mark.soak
def test_each_letter_and_digit_of_the_legend_has_its_key(soak, tmp_path):
    with start_display(tmp_path) as display:
        for index, layout in enumerate(LAYOUTS if soak else ["ru", "fr"]):
            check_layout(display, layout, tmp_path / f"{index}.txt")


def test_the_pad_follows_a_change_of_layout_and_releases_a_held_key(tmp_path):
    board_end, port_end = os.openpty()
    with (
        start_display(tmp_path) as display,
        start_process([PAD, os.ttyname(port_end)], env=display.env),
    ):
        display.focus_window("pad - gatecade")
        for layout, label, buttons in [("fr", "q", 0b1000), ("ru", "b", 0b0100)]:
            set_layout(display, layout)
            display.run_xdotool(f"keydown {KEYCODES[label]}")
            read_until(board_end, encode_message(3, buttons))
            set_layout(display, "us dvorak")
            display.run_xdotool(f"keyup {KEYCODES[label]}")
            read_until(board_end, encode_message(3, 0))
    os.close(board_end)
    os.close(port_end)
