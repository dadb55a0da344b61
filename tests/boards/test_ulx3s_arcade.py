"""The arcade on the whole ULX3S, at its pins, with its ROMs in a model of the flash."""

import random
import sys

import frame_checks
import monitor
import peripherals
import pytest
import simulator
from board_harness import BoardHarness, locked_build_directory
from peripherals import MS
from project import BUILD, ROOT, make
from wiring import ULX3S_WITH_FLASH

sys.path.append(str(ROOT / "tests/arcade"))
from arcade_scripts import ARCADE_GAMES, HOLD_FRAMES, count_frames, enter_game

ARCADE_BUILD = BUILD / "ulx3s/arcade"
VSYNC = "GN2"
PINS = {"a": "BTN1", "up": "BTN3", "left": "BTN5", "right": "BTN6"}
POWER = "BTN0"
STEP_TO_VSYNC = 10 * 800 / 25e6

# The first exercises any game's sprites and tables. The second builds a scoring wall in Jezzball.
SMOKE_SCRIPT = "2\n1 a=1\n1 a=0\n1 a=1 up=1\n3 a=0 right=1\n1 up=0 right=0\n"
SCORING_SCRIPT = "1\n" + "1 a=1\n1 a=0\n" * 2 + "45\n"


def get_flash_contents():
    """The flash's contents after `make flash`."""
    plan = make("--dry-run", "flash", "BOARD=ulx3s", "GAME=arcade").stdout
    offset = int(plan.split("--offset")[1].split()[0], 0)
    return b"\xff" * offset + (ARCADE_BUILD / "pool.bin").read_bytes()


class ArcadeDriver:
    """Plays the simulator's scripts on the board's buttons, frame by frame."""

    def __init__(self, harness):
        self.harness, self.generator, self.selected = harness, random.Random(1), ARCADE_GAMES[0]
        # The arcade's script includes those of its games.
        self.scripts = dict.fromkeys(["arcade", *ARCADE_GAMES], "")
        harness.power_up(get_flash_contents(), skew=7e-9, dvi=False, SW2=1)
        self.wait_for_load("arcade")

    def wait_for_load(self, game):
        """Waits for the ROMs of `game`, so that the next vsync is that of its next step."""
        self.game, harness = game, self.harness
        harness.start_recording("vga")
        harness.wait(6 * MS)
        assert not harness["FLASH_CSN"]
        harness.wait_for("FLASH_CSN", 1, timeout=120 * MS)
        assert not (harness.stop_recording("vga")[1] & 0xFFF).any(), (
            "not black while the ROMs change"
        )
        harness.wait(STEP_TO_VSYNC)

    def play_script(self, script):
        """Returns just after the last frame's step."""
        released = script if "restart" in script else script.replace("\n", " restart=0\n", 1)
        for name in {"arcade", self.game}:
            self.scripts[name] += released
        for line in script.splitlines():
            count, *changes = line.split()
            self.set_controls({name: int(level) for name, level in (c.split("=") for c in changes)})
            for _ in range(int(count)):
                peripherals.wait_for_vsync(self.harness, VSYNC, wide=False)
        assert self.harness.reports == []

    def check_script(self, script):
        """Plays, and compares all frames but the last with those of the game alone."""
        before = self.scripts[self.game]
        self.harness.start_recording("vga")
        self.play_script(script)
        (segment,) = monitor.read_vga(*self.harness.stop_recording("vga"))
        assert all(image.any() for image in segment.images)
        images = [None] * count_frames(before) + segment.images + [None]
        checked_script = self.scripts[self.game].removeprefix(before)
        script = before.replace("\n", " draw=0\n", 1) + checked_script.replace("\n", " draw=1\n", 1)
        frame_checks.assert_matches_simulator(images, self.game, script)

    def set_controls(self, controls):
        if controls.pop("restart", 0):
            self.harness.set_pins(**{POWER: 0})
            self.harness.wait(6 * MS)
            self.harness.set_pins(**{PINS["left"]: 1})
        peripherals.set_with_bounce(
            self.harness, self.generator, {PINS[c]: level for c, level in controls.items()}
        )

    def select_game(self, game):
        self.play_script(enter_game(game, self.selected))
        self.selected = game
        self.wait_for_load(game)

    def return_to_menu(self):
        self.play_script(f"{HOLD_FRAMES} restart=1\n")
        self.harness.set_pins(**{POWER: 1, PINS["left"]: 0})
        self.wait_for_load("arcade")

    def read_high_score(self):
        """Reads the seven-segment display."""
        self.harness.start_recording("digits")
        self.play_script("2\n")
        times, pins = self.harness.stop_recording("digits")
        return int(peripherals.read_digits(times, ~pins & 0x7F, pins >> 7, 8)[:4])


@pytest.fixture(scope="module")
def harness():
    return BoardHarness.from_rtl(ULX3S_WITH_FLASH, "arcade")


@pytest.mark.soak
def test_every_game_is_entered_and_left_and_keeps_its_high_score(harness, soak):
    driver = ArcadeDriver(harness)
    driver.check_script("2\n")
    if not soak:
        driver.select_game(ARCADE_GAMES[0])
        driver.check_script("3\n")
        return

    driver.select_game("jezzball")
    driver.play_script(SCORING_SCRIPT)
    high = driver.read_high_score()
    assert high == simulator.run("jezzball", driver.scripts["jezzball"])[-1].high > 0
    for game in sorted(ARCADE_GAMES, key=lambda game: game == "jezzball"):
        driver.return_to_menu()
        driver.check_script("2\n")
        driver.select_game(game)
        driver.check_script(SMOKE_SCRIPT)
    assert driver.read_high_score() == high


def test_screen_is_red_until_the_roms_pass_their_crc(harness):
    def get_colors():
        harness.start_recording("vga")
        harness.wait(17 * MS)
        return set(harness.stop_recording("vga")[1] & 0xFFF)

    harness.power_up(b"", skew=7e-9, dvi=False, SW2=1)
    harness.wait(6 * MS)
    harness.wait_for("FLASH_CSN", 1, timeout=120 * MS)
    harness.set_flash(get_flash_contents())
    assert get_colors() == {0x000, 0x800}
    harness.wait_for("FLASH_CSN", 1, timeout=120 * MS)
    harness.wait(17 * MS)
    assert len(get_colors()) > 2 and harness.reports == []


@pytest.mark.soak
def test_every_game_reads_its_roms_after_yosys_flattens_it(soak):
    if not soak:
        pytest.skip("builds another board; `make soak` runs it")
    with locked_build_directory("make"):
        make(ARCADE_BUILD / "flat.v")
    flat = BoardHarness(
        ULX3S_WITH_FLASH, "arcade-flat", ARCADE_BUILD / "flat.v", [ARCADE_BUILD / "flat.v"]
    )
    for game in ARCADE_GAMES:
        driver = ArcadeDriver(flat)
        driver.check_script("2\n")
        driver.select_game(game)
        driver.check_script(SMOKE_SCRIPT)
