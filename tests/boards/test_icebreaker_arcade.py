"""The iCEBreaker's arcade: its flash image, and the warm boots that the buttons request."""

import json

import peripherals
import pytest
from board_harness import BoardHarness, locked_build_directory
from ice40 import (
    BTN1,
    BTN2,
    BTN3,
    MAIN,
    RELEASED,
    VSYNC,
    capture_frame,
    check_play,
    get_boot_image,
    power_up,
)
from peripherals import FRAME, MS
from project import BUILD, make, run
from wiring import ICEBREAKER

KIB = 1024
DATA_OFFSETS = [512 * KIB, 644 * KIB, 776 * KIB, 908 * KIB]  # as in the board's README


class ArcadeBuild:
    """The outputs of `make bitstream GAME=arcade` in a board's build directory."""

    def __init__(self, directory, *games):
        self.directory, self.games, self.slots = directory, games, ("arcade", *games)
        self.flash = (directory / "arcade.bin").read_bytes()

    def get_slot_path(self, game, name):
        return self.directory / "arcade/slots" / game / name

    def create_harness(self, game):
        options = {
            "ARCADE_MUX": "no",
            "ARCADE": " ".join(self.games),
            "ICE40_SLOTS": " ".join(self.slots),
            "icebreaker_DIRECTORY": str(self.directory / "arcade/slots"),
            "ROMS": str(self.directory / "arcade/roms"),
        }
        return BoardHarness.from_rtl(ICEBREAKER, game, **options)


@pytest.fixture(scope="module")
def small_arcade():
    return ArcadeBuild(BUILD / "tests/icebreaker", "flappy", "testcard")


@pytest.fixture(scope="module")
def arcade(small_arcade, soak):
    if not soak:
        return small_arcade
    with locked_build_directory("make"):
        make("bitstream", "GAME=arcade", "BOARD=icebreaker", timeout=3600)
    return ArcadeBuild(BUILD / "icebreaker", "flappy", "bricks", "road")


def run_frames(harness, count, **levels):
    harness.set_pins(**levels)
    for _ in range(count):
        peripherals.wait_for_vsync(harness, VSYNC["dvi"], wide=False)


# ---- The flash image ----


@pytest.mark.soak
def test_each_slot_has_its_bitstream_and_its_data(arcade, tmp_path):
    assert get_boot_image(arcade.flash, None) == get_boot_image(arcade.flash, 0)
    for slot, game in enumerate(arcade.slots):
        found, bitstream = (
            get_boot_image(arcade.flash, slot),
            arcade.get_slot_path(game, "640x480.bin").read_bytes(),
        )
        assert found.startswith(bitstream), game
        assert len(arcade.flash) - len(found) + len(bitstream) <= DATA_OFFSETS[0]
        (tmp_path / "found.bin").write_bytes(found)
        assert "CRC Check OK" in run("iceunpack", "-vv", "found.bin", "asc", cwd=tmp_path).stderr

        data = arcade.get_slot_path(game, "spram.bin").read_bytes()
        assert arcade.flash[DATA_OFFSETS[slot] :].startswith(data), game
        assert len(data) <= 132 * KIB and bool(data) == (game != "flappy")


@pytest.mark.soak
def test_every_slot_has_area_and_timing_margin(arcade):
    for name in ("arcade", *(f"arcade.{game}" for game in arcade.games)):
        report = json.loads((arcade.directory / f"{name}.report.json").read_text())
        cells, clocks = report["utilization"]["ICESTORM_LC"], report["fmax"].values()
        assert cells["used"] <= 0.85 * cells["available"], name
        assert sorted(c["constraint"] for c in clocks) == pytest.approx([12, 25.125], rel=1e-3)
        assert all(clock["achieved"] >= 1.1 * clock["constraint"] for clock in clocks), name


@pytest.mark.parametrize(
    "option, message",
    [
        ("ARCADE=flappy road bricks towers", "the menu and three games, and ARCADE names 4"),
        ("ARCADE=flappy pong", 'there is no game "pong"'),
        ("ARCADE=road,road", "twice"),
        ("ARCADE=", "choose them with ARCADE="),
        ("ATTACH=cabinet", "bricks has an LED panel"),
    ],
)
def test_invalid_game_list_is_rejected(option, message):
    assert (
        message
        in make("-n", "bitstream", "GAME=arcade", "BOARD=icebreaker", option, status=2).stderr
    )


# ---- From the pins ----


@pytest.fixture(scope="module")
def menu(arcade):
    return arcade.create_harness("arcade")


@pytest.mark.soak
def test_the_menu_boots_the_chosen_game_on_release(arcade, menu):
    for slot in range(1, len(arcade.slots)):
        power_up(menu, arcade.flash, **RELEASED)
        for _ in range(slot - 1):
            run_frames(menu, 2, **{BTN3: 1})
            run_frames(menu, 1, **{BTN3: 0})
        run_frames(menu, 3, **{BTN2: 1})
        assert menu.reports == []
        run_frames(menu, 2, **{BTN2: 0})
        assert menu.reports == [f"warm boot into image {slot}"]


@pytest.mark.soak
def test_menu_ignores_buttons_held_since_leaving_a_game(arcade, menu):
    """BTN1 alone would be `left`, and the main button alone `start`."""
    power_up(menu, arcade.flash, **{**RELEASED, MAIN: 0, BTN1: 1})
    run_frames(menu, 2, **{MAIN: 1})
    run_frames(menu, 2, **{BTN1: 0})
    assert menu.reports == []
    run_frames(menu, 1, **{MAIN: 0})
    run_frames(menu, 3, **{MAIN: 1})
    assert menu.reports == ["warm boot into image 1"]


@pytest.mark.soak
def test_menu_loads_only_its_own_spram_data(arcade, menu):
    def capture_menu(flash):
        power_up(menu, flash, **RELEASED)
        return capture_frame(menu)

    expected = capture_menu(arcade.flash)
    assert (capture_menu(arcade.flash[: DATA_OFFSETS[1]]) == expected).all()
    menu.power_up(flash=arcade.flash[: DATA_OFFSETS[0]], **RELEASED)
    menu.wait_for("LEDR_N", 0, timeout=0.4)
    assert menu["LEDG_N"]


def test_game_loads_its_data_and_holding_restart_boots_the_menu(small_arcade):
    """The chord for the other video mode does nothing here."""
    harness = small_arcade.create_harness("testcard")
    power_up(harness, small_arcade.flash, **RELEASED)
    moves = [({MAIN: 0}, ""), ({BTN3: 1}, ""), ({BTN1: 1}, "restart=1"), ({BTN1: 0}, "restart=0")]
    check_play(harness, "testcard", moves)
    harness.set_pins(**{BTN1: 1})
    harness.wait(58 * FRAME)
    assert harness.reports == []
    harness.wait(3 * FRAME + 6 * MS)
    assert harness.reports == ["warm boot into image 0"]
