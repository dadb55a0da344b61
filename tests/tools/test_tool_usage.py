"""What all converters share: help, bad usage and installation."""

import os
import re
import shutil

import pytest
from converters import SANITIZERS, run_expecting_error, run_tool
from project import BUILD, ROOT, make, run

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

TOOLS = ["img2rom", "wav2rom", "trigrom", "homography"]


def test_c_unit_tests_pass():
    run(BUILD / "checked/units", env=os.environ | SANITIZERS)


@pytest.mark.parametrize("name", TOOLS)
def test_help_has_an_example_and_the_manual_has_every_option(name):
    help_text = run_tool(f"{name} --help").stdout
    assert re.search(rf"Examples?:\n  {name} ", help_text)
    manual = (ROOT / "docs/tools.md").read_text()
    assert f"\n## {name}\n" in manual
    assert set(re.findall(r"--[a-z-]+", help_text)) <= set(re.findall(r"--[a-z-]+", manual))
    assert re.fullmatch(
        rf"{name} \(gatecade\) \d+\.\d+\.\d+\n", run_tool(f"{name} --version").stdout
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("img2rom", "at least one image"),
        ("img2rom a.png --colour mono", "unknown option '--colour'"),
        ("img2rom a.png --bpp", "--bpp needs a value"),
        ("img2rom a.png --bpp 3", "1, 2, 4 or 8"),
        ("img2rom a.png --color cmyk", "rgb444, rgb332"),
        ("img2rom a.png --frames 16", "WxH"),
        ("img2rom a.png --frames 0x4", "WxH"),
        ("img2rom a.png --tiles 8x8", "--map-out"),
        ("img2rom a.png --flips", "--tiles"),
        ("img2rom a.png --palette-out p.hex", "--bpp"),
        ("img2rom a.png --bpp 4 --transparent 16", "beyond the 16 entries"),
        ("img2rom a.png --transparent pink", "RRGGBB"),
        ("img2rom a.png --mask --bpp 1", "--mask"),
        ("img2rom a.png --format vhdl", "hex, memb, coe, mif, mi, ihex or bin"),
        ("img2rom a.png --radix 8 -o a.coe", "2, 10 or 16"),
        ("img2rom a.png --radix 10", "coe and mif"),
        ("img2rom a.png --depth -1", "an integer"),
        ("wav2rom", "at least one sound"),
        ("wav2rom a.wav --rate 8k", "an integer"),
        ("trigrom tan --entries 4 --bits 4", "sin, cos, atan or recip"),
        ("trigrom sin --bits 4", "--entries"),
        ("trigrom sin --entries 4 --bits 1", "sign"),
        ("trigrom sin --entries 4 --bits 4 --scale 8", "1 to 7"),
        ("trigrom recip --entries 4 --bits 4 --quarter", "sin and cos"),
        ("homography a.csv b.csv", "one file"),
        ("homography a.csv --warp in.png", "two values"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(command, cause):
    assert cause in run_expecting_error(command, status=2)


@pytest.mark.parametrize("name", ["img2rom", "wav2rom", "homography"])
def test_an_input_that_is_not_a_file_exits_1(name):
    assert f"{name}: absent: cannot open" in run_expecting_error(f"{name} absent")
    assert ("no .wav file" if name == "wav2rom" else "is a directory") in run_expecting_error(
        f"{name} ."
    )


def test_installed_tools_run_from_anywhere(tmp_path):
    make("install-tools", f"DESTDIR={tmp_path}/a b", "PREFIX=/opt")
    shutil.move("a b/opt", "moved")
    for name in TOOLS:
        assert name in run(f"moved/bin/{name}", "--version", cwd=tmp_path).stdout
