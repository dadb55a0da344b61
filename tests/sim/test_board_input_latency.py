"""Input latency of a whole board, from a button's pin to the VGA pins."""

import sys

from project import ROOT

sys.path.append(str(ROOT / "tests/boards"))

import frame_checks  # noqa: E402
import monitor  # noqa: E402
from board_harness import BoardHarness  # noqa: E402
from peripherals import MS, US, wait_for_vsync  # noqa: E402
from wiring import ULX3S  # noqa: E402

VSYNC, RUNNING, FIRE1, FIRE2 = "GN2", "LED7", "BTN1", "BTN2"
LINE_SECONDS = 800 / 25e6  # the board's pixel clock is 25 MHz
BLANKING_START = (525 - 10) * LINE_SECONDS  # seconds after the start of a vertical sync
DEBOUNCE_TICK = 64 / 24_000  # seconds; a stable input is accepted after one to two ticks


def test_a_press_shows_in_the_next_frame_after_debouncing():
    """`a` is debounced just before a frame begins, however the ticks fall, and `b` just after."""
    harness = BoardHarness.from_rtl(ULX3S, "testcard")
    harness.power_up(SW2=1)
    harness.wait_for(RUNNING, 1, timeout=20 * MS)
    wait_for_vsync(harness, VSYNC, wide=False)
    harness.wait(BLANKING_START - 2 * DEBOUNCE_TICK - 50 * US)
    harness.set_pins(**{FIRE1: 1})
    harness.wait(DEBOUNCE_TICK + 100 * US)
    harness.set_pins(**{FIRE2: 1})

    harness.start_recording("vga")
    for _ in range(3):
        wait_for_vsync(harness, VSYNC, wide=False)
    (segment,) = monitor.read_vga(*harness.stop_recording("vga"))
    lit = [frame_checks.read_indicators(image)[0] & {"a", "b"} for image in segment.images]
    assert lit == [{"a"}, {"a", "b"}]
