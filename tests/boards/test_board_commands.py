"""`make bitstream`, `load` and `flash` as commands, and the timing margins of their outputs."""

import json
import re
import shutil
import sys

import pytest
from board_harness import locked_build_directory
from project import BUILD, ROOT, make, run
from simulator import GAMES

sys.path.append(str(ROOT / "tests/project"))
from checkout import copy_project


@pytest.mark.parametrize(
    "command, message",
    [
        ("bitstream", "say which BOARD=; choose from: icebreaker "),
        ("flash BOARD=arty", "there is no BOARD=arty"),
        ("load BOARD=icebreaker", "use `make flash GAME=flappy BOARD=icebreaker`"),
        ("load BOARD=ulx3s GAME=arcade", "use `make flash GAME=arcade BOARD=ulx3s`"),
        ("bitstream BOARD=ulx3s GAME=arcade ulx3s_ARCADE=", "the ulx3s has no arcade"),
        ("-n bitstream BOARD=ulx3s DEVICE=65F", "there is no DEVICE=65F; choose from: 12F 25F"),
        ("-n bitstream BOARD=icebreaker VIDEO=hdmi", "choose from: dvi vga"),
        ("-n bitstream BOARD=icebreaker ATTACH=mouse", "choose from: plain pad digits"),
    ],
)
def test_invalid_option_lists_the_valid_values(command, message):
    assert message in make(*command.split(), status=2).stderr


def read_fmax(report):
    return json.loads(report.read_text())["fmax"]


def test_flappy_is_small_and_needs_no_spram():
    for report in ("flappy.report.json", "flappy.800x600.report.json"):
        used = json.loads((BUILD / "icebreaker" / report).read_text())["utilization"]
        assert used["ICESTORM_LC"]["used"] <= 2000 and used["ICESTORM_SPRAM"]["used"] == 0


@pytest.mark.parametrize("report, pixel_mhz", [("", 25.125), (".800x600", 39.75)])
def test_icebreaker_clocks_are_constrained_at_their_frequencies(report, pixel_mhz):
    clocks = read_fmax(BUILD / "icebreaker" / f"testcard{report}.report.json")
    constraints = sorted(clock["constraint"] for clock in clocks.values())
    assert constraints == pytest.approx([12, pixel_mhz], rel=1e-3)


def copy_build(directory, board, game):
    """Copies the synthesized game into `directory`, and returns the make command for that copy."""
    with locked_build_directory("make"):
        make("bitstream", f"BOARD={board}", f"GAME={game}", timeout=3600)
    shutil.copytree(BUILD / board / game, directory / board / game)
    (directory / "venv").symlink_to(BUILD / "venv")
    keep = [f"-o{path}" for path in (directory / board / game).glob("*.json")]
    keep.append(f"-o{directory}/venv/ecp5/ready")
    return ("make", f"BUILD={directory}", *keep, "bitstream", f"BOARD={board}", f"GAME={game}")


@pytest.fixture
def soak_only(soak):
    if not soak:
        pytest.skip("places and routes; `make soak` runs it")


@pytest.mark.soak
@pytest.mark.parametrize("board", ["icebreaker", "ulx3s"])
@pytest.mark.parametrize("game", GAMES)
def test_every_clock_has_10_percent_timing_margin_on_three_seeds(tmp_path, board, game, soak_only):
    if (board, game) == ("icebreaker", "arcade"):
        pytest.skip("test_icebreaker_arcade.py checks its four images")
    command = copy_build(tmp_path, board, game)
    for seed in (1, 2, 3):
        if seed > 1:
            # An 800x600 image need only have been built; that already tries several seeds.
            run(*command, f"SEED={seed}", f"{game}_ICE40_WIDE=no", timeout=3600)
        clocks = read_fmax((tmp_path if seed > 1 else BUILD) / board / f"{game}.report.json")
        for name, clock in clocks.items():
            assert clock["achieved"] >= 1.1 * clock["constraint"], f"{name}, seed {seed}"
        if board == "icebreaker":
            log = (tmp_path / board / game / "640x480.nextpnr.log").read_text()
            dsp_clocks = re.findall(r"SB_MAC16': (\S+) MHz \(PASS at (\S+)", log)
            assert all(float(achieved) >= 1.1 * float(mhz) for achieved, mhz in dsp_clocks), seed
            assert game != "road" or len(dsp_clocks) == 2
        if board == "ulx3s":
            assert sorted(clock["constraint"] for clock in clocks.values()) == [25, 40, 200]


@pytest.mark.soak
@pytest.mark.parametrize(
    "device, idcode", [("12F", "21111043"), ("45F", "41112043"), ("85F", "41113043")]
)
def test_each_ulx3s_chip_gets_its_own_bitstream(tmp_path, device, idcode, soak_only):
    run(*copy_build(tmp_path, "ulx3s", "testcard"), f"DEVICE={device}", timeout=3600)
    assert bytes.fromhex("e2000000" + idcode) in (tmp_path / "ulx3s/testcard.bit").read_bytes()


@pytest.mark.soak
def test_only_the_arcade_drives_the_flash_pins(soak_only):
    for game, port in (("arcade", "DISABLE"), ("testcard", "ENABLE")):
        with locked_build_directory("make"):
            make("bitstream", "BOARD=ulx3s", f"GAME={game}", timeout=3600)
        layout = (BUILD / "ulx3s" / game / "filled.config").read_text()
        assert f"SYSCONFIG.MASTER_SPI_PORT {port}" in layout
        assert ("CCLK.MODE USRMCLK" in layout) == (game == "arcade")


@pytest.mark.soak
def test_timing_failure_leaves_no_bitstream(tmp_path, soak_only):
    command = copy_build(tmp_path, "icebreaker", "testcard")
    project = copy_project(tmp_path / "project")
    pins = project / "boards/icebreaker/pins.pcf"
    pins.write_text(pins.read_text() + "set_frequency clk_pix 150\n")
    (tmp_path / "icebreaker/testcard.bin").touch()
    assert "FAIL at" in run(*command, cwd=project, status=2).stderr
    assert not (tmp_path / "icebreaker/testcard.bin").exists()
