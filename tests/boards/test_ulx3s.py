"""The whole ULX3S, at its pins."""

import random

import frame_checks
import monitor
import numpy as np
import peripherals
import pytest
import simulator
from board_harness import BoardHarness
from peripherals import FRAME, MS, US
from wiring import ULX3S

VSYNC = "GN2"
GAME_OVER, DEVELOPER, WIDE, VIEW, MUTE, RUNNING = (f"LED{n}" for n in (0, 1, 2, 3, 4, 7))
POWER, FIRE1, FIRE2, UP, DOWN, LEFT, RIGHT = (f"BTN{n}" for n in range(7))


@pytest.fixture(scope="module")
def harness():
    return BoardHarness.from_rtl(ULX3S, "testcard")


def start_game(harness, *groups, **options):
    """Powers up at difficulty 2, and returns as reset ends, recording those groups."""
    harness.power_up(**{"SW2": 1, **options})
    harness.wait_for(RUNNING, 1, timeout=20 * MS)
    for group in groups:
        harness.start_recording(group, deserialize=group == "tmds")


def read_both_monitors(harness):
    """The DVI segments, after checking that VGA has the same frames."""
    dvi, vga = (
        monitor.read_tmds(*harness.stop_recording("tmds")),
        monitor.read_vga(*harness.stop_recording("vga")),
    )
    for digital, analog in zip(dvi, vga, strict=True):
        assert len(digital.images) - len(analog.images) in (0, 1)  # VGA ends a line earlier
        assert all(map(np.array_equal, digital.images, analog.images))
    assert harness.reports == []
    return dvi


def capture_frame(harness, wide=False):
    harness.start_recording("vga")
    for _ in range(2):
        peripherals.wait_for_vsync(harness, VSYNC, wide)
    return monitor.read_vga(*harness.stop_recording("vga"))[-1].images[-1]


def test_reset_waits_for_the_plls(harness):
    harness.power_up(plls_lock=False)
    harness.wait(10 * US)
    harness.start_recording("vga")
    harness.wait(9 * MS)
    harness.set_pll_lock(True)
    harness.wait(100 * US)
    assert len(harness.stop_recording("vga")[0]) == 1 and not harness[RUNNING]
    harness.wait_for(RUNNING, 1, timeout=10 * MS)
    assert harness["WIFI_GPIO0"] == harness["US2_PULL_DP"] == harness["US2_PULL_DN"] == 1

    # A later loss of lock resets the video pipeline, and not the game.
    peripherals.wait_for_vsync(harness, VSYNC, wide=False)
    for lock in (False, True):
        harness.set_pll_lock(lock)
        harness.wait(1 * US)
    assert harness[VSYNC] and harness[RUNNING]
    harness.wait_for(VSYNC, 0, timeout=4 * MS)


def test_every_control_gives_the_simulated_frame(harness):
    start_game(harness, "tmds", "vga", skew=3e-9)
    moves = [
        ({UP: 1, FIRE1: 1, "SW1": 1}, "up=1 a=1 difficulty=3"),
        ({LEFT: 1, FIRE2: 1, UP: 0, "SW2": 0}, "left=1 b=1 up=0 difficulty=1"),
        ({DOWN: 1, FIRE1: 0, LEFT: 0, "SW3": 1}, "down=1 a=0 left=0 difficulty=5"),
        ({RIGHT: 1, DOWN: 0, FIRE2: 0, POWER: 1}, "right=1 down=0 b=0"),
        ({RIGHT: 0, POWER: 0}, "right=0"),
        ({POWER: 1}, "start=1"),
        ({POWER: 0}, "start=0"),
        ({UP: 1, LEFT: 1}, "developer=1 restart=1"),
        ({RIGHT: 1}, "view=1"),  # restart is still held
        ({POWER: 1, LEFT: 0}, "restart=0"),  # after a chord, this is no `start`
    ]
    script = peripherals.play_moves(harness, random.Random(1), VSYNC, False, moves)
    (segment,) = read_both_monitors(harness)
    frame_checks.assert_matches_simulator(segment.images, "testcard", script)
    assert [harness[led] for led in (GAME_OVER, DEVELOPER, WIDE, VIEW, MUTE)] == [0, 1, 0, 1, 0]

    harness.start_recording("digits")
    harness.wait(12 * MS)
    times, pins = harness.stop_recording("digits")
    last = simulator.run("testcard", script + "1")[-1]
    assert (
        peripherals.read_digits(times, ~pins & 0x7F, pins >> 7, 8)
        == f"{last.high:04}{last.score:04}"
    )


def switch_modes(harness, game, switch_count, seed):
    """Toggles the mode switch at random times. The game must lose no frame."""
    generator = random.Random(seed)
    wide = seed % 2
    start_game(harness, "tmds", "vga", skew=generator.uniform(0, 25e-9), SW4=wide)
    images, script = [], ""
    for _ in range(switch_count + 1):
        peripherals.wait_for_vsync(harness, VSYNC, wide)
        harness.wait(generator.uniform(1, 2) * FRAME)
        assert harness[WIDE] == wide
        peripherals.set_with_bounce(harness, generator, {"SW4": 1 - wide})
        harness.wait_for(WIDE, 1 - wide, timeout=FRAME)

        (segment,) = read_both_monitors(harness)
        assert segment.width == (640, 800)[wide] and segment.images
        images += segment.images + [None] * (segment.started_frame_count - len(segment.images))
        script += f"{segment.started_frame_count} resolution={wide}\n"
        harness.wait(10 * US)
        harness.start_recording("tmds", deserialize=True)
        harness.start_recording("vga")
        wide = 1 - wide
    frame_checks.assert_matches_simulator(images, game, script)


@pytest.mark.soak
def test_monitors_follow_mode_switches(harness, soak):
    switch_modes(harness, "testcard", 20 if soak else 1, seed=1)


@pytest.mark.soak
@pytest.mark.parametrize("game", sorted(set(simulator.GAMES) - {"testcard", "arcade"}))
def test_game_matches_the_simulator(game, soak):
    if not soak:
        pytest.skip("builds a board for each game; `make soak` runs it")
    harness = BoardHarness.from_rtl(ULX3S, game)
    start_game(harness, "tmds", "vga")
    moves = [({FIRE1: n % 4 < 2}, f"a={int(n % 4 < 2)}") for n in range(12)]
    script = peripherals.play_moves(harness, random.Random(2), VSYNC, False, moves)
    frame_checks.assert_matches_simulator(read_both_monitors(harness)[0].images, game, script)
    switch_modes(harness, game, 20 if game == "flappy" else 2, seed=2)


def test_tone_reaches_jack_and_i2s_until_muted(harness):
    start_game(harness)
    harness.wait(10 * MS)
    harness.start_recording("jack")
    harness.start_recording("i2s")
    harness.wait(25 * MS)
    times, pins = harness.stop_recording("jack")
    assert (pins & 15 == pins >> 4).all()
    assert peripherals.measure_frequency(
        peripherals.filter_low_pass(times, pins & 15)
    ) == pytest.approx(440, abs=3)
    assert peripherals.measure_frequency(
        *peripherals.read_i2s(*harness.stop_recording("i2s"))
    ) == pytest.approx(440, abs=3)

    harness.set_pins(**{POWER: 0})
    harness.wait(6 * MS)
    harness.set_pins(**{DOWN: 1})
    harness.wait_for(MUTE, 1, timeout=6 * MS)
    harness.wait(200 * US)
    harness.start_recording("i2s")
    harness.wait(2 * MS)
    assert not peripherals.read_i2s(*harness.stop_recording("i2s"))[0].any()


def test_mouse_keyboard_snes_pad_and_pad_link_reach_the_game(harness):
    start_game(harness)
    mouse = peripherals.Ps2Device(harness, "US2_DP", "US2_DN")
    mouse.start_as_mouse()
    mouse.send_bytes(0x0C, 30, 20)  # the middle button; right and up
    peripherals.Ps2Device(harness, "GP18", "GN18").send_bytes(0x5A)  # Enter
    peripherals.emulate_snes_pad(harness, "GP4", "GP5", "GP6", "Select")
    image = capture_frame(harness)
    assert frame_checks.read_indicators(image)[1] == {
        "click_middle",
        "start",
        "restart",
        "difficulty2",
    }
    assert frame_checks.read_crosshair(image) == (350, 220)

    peripherals.send_pad(harness, "FTDI_TXD", peripherals.PAD_SWITCHES, 0b110_0_100)
    peripherals.send_pad(harness, "FTDI_TXD", peripherals.PAD_BUTTONS, 0b0000_0011)
    harness.wait_for(WIDE, 1, timeout=FRAME)
    lit, _ = frame_checks.read_indicators(capture_frame(harness, wide=True))
    assert lit == {"start", "restart", "developer", "difficulty4"}


@pytest.mark.soak
def test_common_cathode_digits_and_keyboard_on_us2(soak):
    if not soak:
        pytest.skip("builds another board; `make soak` runs it")
    harness = BoardHarness.from_rtl(ULX3S, "testcard", DIGITS="cathode", ATTACH="keyboard")
    start_game(harness)
    peripherals.Ps2Device(harness, "GP18", "GN18").start_as_mouse()
    peripherals.Ps2Device(harness, "US2_DP", "US2_DN").send_bytes(0x5A)
    assert "start" in frame_checks.read_indicators(capture_frame(harness))[0]
    harness.start_recording("digits")
    harness.wait(12 * MS)
    times, pins = harness.stop_recording("digits")
    assert peripherals.read_digits(times, pins & 0x7F, ~pins >> 7 & 0xFF, 8) == "00010000"
