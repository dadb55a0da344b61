"""The Icepi Zero at its pins, and the porting guide that it follows."""

import json
import random
import re
import sys

import pytest
from checkout import copy_build_cache, copy_project, run_in_project
from project import BUILD, ROOT, make

sys.path.append(str(ROOT / "tests/boards"))
import frame_checks
import monitor
import peripherals
from board_harness import BoardHarness
from peripherals import MS
from wiring import Board, add_flash, list_labels, map_numbered_labels

# As in cheyao/icepi-zero, gateware/v1.4/icepi-zero-v1_4.lpf. PINn is on the 40-pin header.
ICEPI_ZERO = Board(
    name="icepi_zero",
    oscillator_hz=50e6,
    sites={
        "CLK": "M1",
        "USB_RX": "K16",
        **map_numbered_labels("BUTTON", "C4 C5"),
        **map_numbered_labels("LED", "E13 D14 E12 C13 D13"),
        **map_numbered_labels("GPDI", "R13 R15 P16 R12"),
        **map_numbered_labels("PIN", "R3 N4 P3 P2", (11, 12, 13, 15)),
    },
    idle_high=("USB_RX",),
    groups={
        "tmds": list_labels("GPDI", range(4)),
        "leds": list_labels("LED", range(5)),
        "pad": ["PIN11", "PIN13"],
        "sound": ["PIN12"],
    },
)


@pytest.mark.soak
@pytest.mark.parametrize("mode", ["640x480", "800x600"])
def test_monitor_shows_the_test_card_and_every_control(mode, soak):
    if mode == "800x600" and not soak:
        pytest.skip("builds another board; `make soak` runs it")
    harness = BoardHarness.from_rtl(ICEPI_ZERO, "testcard", MODE=mode)
    harness.power_up(skew=3e-9)
    harness.wait_for("LED4", 1, timeout=20 * MS)
    harness.start_recording("tmds", deserialize=True)
    harness.wait(4 * MS)
    harness.start_recording("sound")

    # a, start, restart, and left on the pad
    generator = random.Random(1)
    for levels in ({"BUTTON0": 0}, {"BUTTON0": 1, "BUTTON1": 0}, {"BUTTON1": 1}):
        peripherals.set_with_bounce(harness, generator, levels)
        harness.wait(6 * MS)
    assert peripherals.measure_frequency(
        peripherals.filter_low_pass(*harness.stop_recording("sound"))
    ) == pytest.approx(440, abs=5)
    for levels in ({"BUTTON1": 0}, {"BUTTON0": 0}):
        harness.set_pins(**levels)
        harness.wait(6 * MS)
    peripherals.emulate_snes_pad(harness, "PIN11", "PIN13", "PIN15", "Left")
    harness.wait(35 * MS)

    (segment,) = monitor.read_tmds(*harness.stop_recording("tmds"))
    frame_checks.assert_matches_simulator(
        segment.images[:1], "testcard", f"1 resolution={int(mode[0] == '8')}"
    )
    _, ever_on = frame_checks.read_indicators(segment.images[-1])
    assert ever_on == {"a", "click_left", "start", "restart", "left", "difficulty2"}

    peripherals.send_pad(harness, "USB_RX", peripherals.PAD_SWITCHES, 0b0001_010)  # mute
    harness.wait_for("LED3", 1, timeout=1 * MS)
    assert harness.reports == []


@pytest.mark.soak
def test_the_arcade_loads_its_menu_and_a_game_from_the_flash(soak):
    if not soak:
        pytest.skip("builds another board; `make soak` runs it")
    make("lint-board-icepi_zero-snes-arcade")  # also runs rom_mapper
    harness = BoardHarness.from_rtl(add_flash(ICEPI_ZERO, "N8 T8 T7 M7 N7"), "arcade")
    harness.power_up(b"\xff" * 0x280000 + (BUILD / "icepi_zero/arcade/pool.bin").read_bytes())
    for game in ("arcade", "bricks"):
        harness.wait(7 * MS)
        harness.wait_for("FLASH_CSN", 1, timeout=120 * MS)
        harness.start_recording("tmds", deserialize=True)
        harness.wait(36 * MS)
        (segment,) = monitor.read_tmds(*harness.stop_recording("tmds"))
        first = next(image for image in segment.images if image.any())
        frame_checks.assert_matches_simulator([first], game, "1")
        if game == "arcade":
            harness.set_pins(BUTTON0=0)
            harness.wait(25 * MS)
            harness.set_pins(BUTTON0=1)
            harness.wait_for("FLASH_CSN", 0, timeout=50 * MS)
    assert harness.reports == []


@pytest.mark.soak
def test_every_clock_is_constrained_at_its_frequency(soak):
    if not soak:
        pytest.skip("places and routes; `make soak` runs it")
    for mode, pixel_mhz in (("800x600", 40), ("640x480", 25)):
        make("bitstream", "BOARD=icepi_zero", "GAME=testcard", f"MODE={mode}", timeout=3000)
        clocks = json.loads((BUILD / "icepi_zero/testcard.report.json").read_text())["fmax"]
        constraints = sorted(round(clock["constraint"]) for clock in clocks.values())
        assert constraints == sorted([25, 50, pixel_mhz, 5 * pixel_mhz])


def test_new_board_is_one_directory(tmp_path):
    guide = (ROOT / "docs/porting.md").read_text()
    copy_commands = re.search(r"^    cp -r .*\n    sed .*", guide, re.M)[0]
    run_in_project(copy_build_cache(copy_project(tmp_path)), "bash", "-ec", copy_commands)
    (tmp_path / "boards/icepi_zero").rename(tmp_path / "gone")

    run_in_project(tmp_path, "make", "lint-board-my_board-snes")
    plan = run_in_project(
        tmp_path, "make", "--dry-run", "flash", "GAME=road", "BOARD=my_board"
    ).stdout
    assert "boards/my_board/top.v" in plan and "--write-flash build/my_board/road.bit" in plan
