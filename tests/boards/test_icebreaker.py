"""The whole iCEBreaker at its pins: as Verilog, as a netlist, and as the flashed file."""

import json
import re

import frame_checks
import peripherals
import pytest
import simulator
from board_harness import BoardHarness, locked_build_directory
from ice40 import (
    BTN1,
    BTN2,
    BTN3,
    MAIN,
    RELEASED,
    capture_frame,
    check_play,
    create_bitstream_harness,
    create_netlist_harness,
    get_boot_image,
    power_up,
)
from peripherals import FRAME, MS, US
from project import BUILD, ROOT, make
from wiring import ICEBREAKER, SNAP_OFF_LEDS

BOARD_DIRECTORY = BUILD / "icebreaker"


def read_flash_image(game):
    return (BOARD_DIRECTORY / f"{game}.bin").read_bytes()


def start_game(harness, game="testcard", video="dvi", **levels):
    power_up(harness, read_flash_image(game), video, **levels)


def create_flap_moves(frame_count):
    return [({BTN2: n % 4 < 2}, f"a={int(n % 4 < 2)}") for n in range(frame_count)]


# ---- The Verilog ----

EVERY_CONTROL = [
    ({BTN1: 1, BTN2: 1}, "left=1 a=1"),
    ({BTN1: 0, BTN2: 0, BTN3: 1}, "left=0 a=0 right=1"),
    ({BTN3: 0, MAIN: 0}, "right=0"),
    ({MAIN: 1}, "start=1"),
    ({MAIN: 0}, "start=0"),
    ({BTN1: 1, BTN2: 1}, "restart=1 difficulty=3"),
    ({BTN1: 0, BTN2: 0, MAIN: 1}, "restart=0"),
]


@pytest.fixture(scope="module")
def harness():
    return BoardHarness.from_rtl(ICEBREAKER, "testcard")


@pytest.mark.soak
def test_every_control_gives_the_simulated_frame(harness, soak):
    """The test card's image is loaded from the flash, through the loader and SPRAM."""
    start_game(harness, **RELEASED)
    check_play(harness, "testcard", EVERY_CONTROL)
    assert [harness[led] for led in SNAP_OFF_LEDS.values()] == [0, 1, 1, 0, 0]

    harness.set_pins(**{MAIN: 0})
    for difficulty in (4, 5, 6, 7, 1):
        for level in (0, 1):
            harness.set_pins(**{BTN2: level})
            harness.wait(6 * MS)
        assert sum(harness[SNAP_OFF_LEDS[2 + bit]] << bit for bit in range(3)) == difficulty
    harness.set_pins(**{BTN3: 1})
    harness.wait(6 * MS)
    assert harness.reports == ["warm boot into image 1"]

    assert harness["LEDR_N"]
    if soak:
        harness.wait_for("LEDR_N", 0, timeout=32 * FRAME)


def test_tone_starts_once_the_pll_and_the_block_ram_are_ready(harness):
    harness.power_up(flash=read_flash_image("testcard"), plls_lock=False, **RELEASED)
    harness.wait(0.2)
    harness.set_pll_lock(True)
    harness.wait(100 * US)
    assert harness["LEDG_N"]
    harness.wait_for("LEDG_N", 0, timeout=10 * MS)

    harness.wait(10 * MS)
    harness.start_recording("sound")
    harness.wait(25 * MS)
    assert peripherals.measure_frequency(
        peripherals.filter_low_pass(*harness.stop_recording("sound"))
    ) == pytest.approx(440, abs=3)


@pytest.mark.soak
def test_load_waits_for_the_programmer_and_retries_until_the_data_is_valid(harness, soak):
    image = read_flash_image("testcard")
    harness.power_up(
        flash=image[:-3] + bytes([image[-3] ^ 1]) + image[-2:], FLASH_SCK=0, **RELEASED
    )
    harness.start_recording("flash")
    harness.wait(15 * MS)
    assert set(harness.stop_recording("flash")[1]) == {0b101}, "only the programmer's SCK is low"
    harness.set_pins(FLASH_SCK=None)
    harness.wait_for("FLASH_SSB", 0, timeout=6 * MS)
    if not soak:
        return

    harness.wait_for("LEDR_N", 0, timeout=0.25)
    harness.wait_for("LEDR_N", 1, timeout=0.1)
    assert harness["LEDG_N"]
    harness.set_flash(image)
    harness.wait_for("LEDG_N", 0, timeout=0.3)
    assert harness["LEDR_N"] and all(harness[label] for label in ICEBREAKER.groups["flash"])
    assert harness.reports == []


def test_pad_link_overrides_the_switches_and_changes_the_mode(harness):
    start_game(harness, **RELEASED)
    for address, value in enumerate([0b010_0_101, 100, 400, 0b0000_0011]):
        peripherals.send_pad(harness, "RX", address, value)
    image = capture_frame(harness)
    assert frame_checks.read_indicators(image)[0] == {
        "start",
        "restart",
        "developer",
        "difficulty1",
        "difficulty4",
    }
    assert frame_checks.read_crosshair(image) == (100, 400)
    assert [harness[led] for led in SNAP_OFF_LEDS.values()] == [
        1,
        1,
        0,
        1,
        0,
    ] and harness.reports == []
    peripherals.send_pad(harness, "RX", peripherals.PAD_SWITCHES, 0b100_0_010)
    assert harness.reports == ["warm boot into image 1"]


def test_800x600_on_the_vga_pmod():
    """The buttons that caused the warm boot are still pressed, and must not cause another."""
    harness = BoardHarness.from_rtl(
        ICEBREAKER, "testcard", MODE="800x600", VIDEO="vga", ATTACH="plain"
    )
    start_game(harness, video="vga", **{**RELEASED, MAIN: 0, BTN3: 1})
    moves = [({MAIN: 1}, ""), ({BTN3: 0, BTN2: 1}, "a=1"), ({MAIN: 0}, "")]
    check_play(harness, "testcard", moves, "vga", wide=True)
    assert harness[SNAP_OFF_LEDS[5]]
    harness.set_pins(**{BTN3: 1})
    harness.wait(6 * MS)
    assert harness.reports == ["warm boot into image 0"]


def test_digits_pmod():
    harness = BoardHarness.from_rtl(ICEBREAKER, "testcard", ATTACH="digits")
    start_game(harness, **{MAIN: 0})
    assert "a" in frame_checks.read_indicators(capture_frame(harness))[0]
    harness.wait(8 * FRAME)
    harness.start_recording("pmod2")
    harness.wait(5 * MS)
    times, pins = harness.stop_recording("pmod2")
    assert peripherals.read_digits(times, ~pins & 0x7F, 2 - (pins >> 7), 2) == "01"


@pytest.fixture
def create_harness(soak):
    if not soak:
        pytest.skip("builds another board; `make soak` runs it")
    return lambda name: BoardHarness.from_rtl(ICEBREAKER, "testcard", ATTACH=name)


@pytest.mark.soak
def test_switches_pmod(create_harness):
    harness = create_harness("switches")
    dip_switches = ICEBREAKER.groups["pmod2"]
    start_game(harness, **{**dict.fromkeys(dip_switches, 0), dip_switches[1]: 1})
    moves = [
        ({dip_switches[0]: 1, dip_switches[4]: 1}, "difficulty=3 developer=1"),
        ({dip_switches[2]: 1, dip_switches[5]: 1, MAIN: 0}, "difficulty=7 view=1 a=1"),
        ({dip_switches[1]: 0, dip_switches[7]: 1}, "difficulty=5 restart=1"),
    ]
    check_play(harness, "testcard", moves)
    harness.set_pins(**{dip_switches[3]: 1})
    harness.wait(6 * MS)
    assert harness.reports == ["warm boot into image 1"]


@pytest.mark.soak
def test_ps2_pmods(create_harness):
    harness = create_harness("ps2")
    start_game(harness)
    mouse = peripherals.Ps2Device(harness, clock="P2_3", data="P2_1")
    mouse.start_as_mouse()
    mouse.send_bytes(0x0C, 30, 20)
    peripherals.Ps2Device(harness, clock="P2_9", data="P2_7").send_bytes(0x5A)
    image = capture_frame(harness)
    assert frame_checks.read_indicators(image)[1] == {"click_middle", "start", "difficulty2"}
    assert frame_checks.read_crosshair(image) == (350, 220)


@pytest.mark.soak
def test_snes_pad_and_i2s(create_harness):
    harness = create_harness("snes")
    start_game(harness)
    harness.wait(10 * MS)
    harness.start_recording("pmod2")
    harness.wait(25 * MS)
    times, pins = harness.stop_recording("pmod2")
    i2s = pins >> 4 & 1 | pins >> 5 & 2 | pins >> 3 & 4  # pins 7, 9 and 8
    assert peripherals.measure_frequency(*peripherals.read_i2s(times, i2s)) == pytest.approx(
        440, abs=3
    )
    assert peripherals.measure_frequency(
        peripherals.filter_low_pass(times, pins >> 3 & 1)
    ) == pytest.approx(440, abs=3)
    peripherals.emulate_snes_pad(harness, "P2_1", "P2_2", "P2_3", "Select", "Start")
    assert frame_checks.read_indicators(capture_frame(harness))[1] == {
        "start",
        "restart",
        "difficulty2",
    }


# ---- The netlist and the bitstream ----


def test_flash_image_boots_640x480_and_holds_both_modes():
    flash = read_flash_image("testcard")
    for image, mode in [(None, "640x480"), (0, "640x480"), (1, "800x600")]:
        assert get_boot_image(flash, image).startswith(
            (BOARD_DIRECTORY / "testcard" / f"{mode}.bin").read_bytes()
        )


@pytest.mark.parametrize("game", ["flappy", "testcard"])
def test_rgb_led_pins_have_only_a_2_ma_current_sink(game):
    """On v1.1, pins 39 to 41 are LED cathodes with no series resistor (schematic v1.1a, D2)."""
    pin_files = "".join(path.read_text() for path in ROOT.glob("boards/icebreaker/**/*.pcf"))
    assert re.findall(r"^set_io (\S+) (39|40|41)\b", pin_files, re.M) == [("sound", "39")]

    top = json.loads((BOARD_DIRECTORY / game / "640x480.json").read_text())["modules"]["top"]
    pad = top["ports"]["sound"]["bits"]
    (driver,) = (cell for cell in top["cells"].values() if pad in cell["connections"].values())
    assert driver["type"] == "SB_RGBA_DRV"
    assert driver["parameters"] == {
        "CURRENT_MODE": "0b1",
        "RGB0_CURRENT": "0b000001",
        "RGB1_CURRENT": "0b000000",
        "RGB2_CURRENT": "0b000000",
    }


@pytest.mark.soak
@pytest.mark.parametrize("game", [game for game in simulator.GAMES if game != "arcade"])
@pytest.mark.parametrize("mode", ["640x480", "800x600"])
def test_synthesized_game_matches_the_simulator(game, mode, soak):
    """From the flashed file, unless it uses cells that icebox_vlog cannot recover."""
    if not soak and (game, mode) != ("flappy", "640x480"):
        pytest.skip("builds another board; `make soak` runs it")
    if soak:
        with locked_build_directory("make"):
            make(BOARD_DIRECTORY / f"{game}.bin")
    wide = mode == "800x600"
    if wide and get_boot_image(read_flash_image(game), 1) == get_boot_image(
        read_flash_image(game), 0
    ):
        pytest.skip("the game has no second image")

    name, netlist = f"{game}-{mode}", BOARD_DIRECTORY / game / f"{mode}.json"
    if re.search(r'"type": "SB_(SPRAM|MAC16)', netlist.read_text()):
        # That netlist has placeholders for the ROMs.
        netlist = BUILD / "unpatched" / netlist.relative_to(BUILD)
        with locked_build_directory("make"):
            make("PATCH=no", f"BOARD_BUILD={BUILD}/unpatched", netlist)
        harness = create_netlist_harness(name, netlist)
    else:
        harness = create_bitstream_harness(name, get_boot_image(read_flash_image(game), int(wide)))
    start_game(harness, game, **RELEASED)
    check_play(
        harness,
        game,
        create_flap_moves(6) + EVERY_CONTROL if soak else create_flap_moves(1),
        wide=wide,
    )
