"""The input mapping and the audio queue, on synthetic events and time (front_end_harness.c)."""

import numpy as np
import pytest
from project import BUILD, run

HARNESS = BUILD / "obj" / "sim" / "front_end_harness"
# SDL and the libraries under it keep memory until the program ends.
OFFSCREEN_ENVIRONMENT = {"SDL_VIDEODRIVER": "dummy", "ASAN_OPTIONS": "detect_leaks=0"}


@pytest.mark.parametrize(
    "events, frames",
    [
        ("key Space 1; key Space 0; frame; frame", ["a=1", ""]),
        ("key Z 1; key Z 0; key Z 1; key Z 0; frame; frame; frame; frame", ["a=1", "", "a=1", ""]),
        ("key Z 1; frame; key Z 0; key Z 1; frame; frame; frame", ["a=1", "", "a=1", "a=1"]),
        ("key Up 1; frame; key 7 1; key M 1; key M 0; frame", ["up=1", "up=1 difficulty=7 mute=1"]),
        ("key A 1; frame; key Space 1; frame; frame; key A 0; frame", ["a=1"] * 4),
        ("key 0 1; key 8 1; key Escape 1; frame", ["difficulty=0 quit"]),
        ("button a 1; button dpleft 1; frame; unplug; frame", ["left=1 a=1", ""]),
        ("axis leftx -32768; axis righttrigger 32767; frame", ["left=1 wheel=-127 gas=255"]),
        ("axis leftx 3000; axis rightx 32767; frame; unplug; frame", ["tilt=127", ""]),
        (
            "move 10 20; mouse 3 1; mouse 3 0; move 30 40; frame; frame",
            ["mouse_x=10 mouse_y=20 mouse_right=1", "mouse_x=30 mouse_y=40"],
        ),
        ("move 855 479; mouse 1 1; frame", ["mouse_x=639 mouse_y=479"]),
        ("key H 1; move 639 240; frame", ["resolution=1 mouse_x=799 mouse_y=300"]),
        ("key Tab 1; move 118 20; frame", ["mouse_x=10 mouse_y=20"]),
    ],
    ids=[
        "tap", "double tap", "quick second press", "switches", "two keys for one button", "quit",
        "gamepad buttons", "stick and trigger", "dead zone", "click and move",
        "outside the viewport", "pointer at 800x600", "no panel",
    ],
)  # fmt: skip
def test_events_become_controls(events, frames):
    output = run(
        HARNESS, "input", input=events.replace("; ", "\n"), env=OFFSCREEN_ENVIRONMENT
    ).stdout
    assert [line.strip() for line in output.splitlines()] == frames


def render_tone(frame_rate):
    return np.frombuffer(run(HARNESS, "audio", frame_rate, text=False).stdout, np.int16).astype(int)


def measure_pitch_hz(samples):
    return np.sum((samples[:-1] < 0) & (samples[1:] >= 0)) * 48000 / len(samples)


def has_no_dropout(samples):
    """Every 10 ms has the tone's full peak-to-peak amplitude."""
    return np.all(np.ptp(samples.reshape(-1, 480), axis=1) > 19500)


@pytest.mark.parametrize("frame_rate", [60, 59.8, 60.2, 57.5, 61.5, 45, 5])
def test_audio_has_no_discontinuity(frame_rate):
    max_tone_slope = 10000 * 2 * np.pi * 300 / 48000
    assert np.abs(np.diff(render_tone(frame_rate))).max() < 1.2 * max_tone_slope


@pytest.mark.parametrize("frame_rate", [60, 59.8, 60.2, 45])
def test_audio_follows_the_frame_rate_and_recovers_from_a_stall(frame_rate):
    samples = render_tone(frame_rate)
    for segment in (samples[1 * 48000 : 14 * 48000], samples[16 * 48000 : 19 * 48000]):
        assert has_no_dropout(segment)
        assert measure_pitch_hz(segment) == pytest.approx(5 * frame_rate, rel=0.01)
    assert not samples[int(14.3 * 48000) : 15 * 48000].any()
