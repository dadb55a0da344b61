"""Bricks levels: the text format, its conversion by levelrom, and loading from the SD card."""

import os

import numpy as np
import pytest
from bricks_model import LEVEL_FILES, read_level
from bricks_testbench import run_testbench
from project import BUILD, run

SANITIZERS = {"ASAN_OPTIONS": "exitcode=99:detect_leaks=0", "UBSAN_OPTIONS": "exitcode=99"}
FULL_ROW = ".roygbp?123x...."  # every symbol, in the order of their values
EMPTY_ROW = "." * 16


def run_levelrom(directory, text, *options, status=0):
    (directory / "level.txt").write_bytes(text.encode())
    command = BUILD / "checked/bin/levelrom", "level.txt", *options
    return run(*command, status=status, cwd=directory, env=os.environ | SANITIZERS)


@pytest.mark.parametrize(
    "text",
    [
        f"{EMPTY_ROW}\n{FULL_ROW}\n",
        f"\ufeff# My level\r\n\r\n{EMPTY_ROW}\r\n{FULL_ROW.upper()}",
        f"  {EMPTY_ROW} # sky\n\n{' '.join(FULL_ROW)}\t\n\n",
    ],
)
def test_output_is_one_byte_per_cell_regardless_of_case_and_whitespace(text, tmp_path):
    run_levelrom(tmp_path, text, "--depth", 512, "-o", "level.bin")
    assert (tmp_path / "level.bin").read_bytes() == (bytes(16) + bytes(range(12))).ljust(512, b"\0")


@pytest.mark.parametrize(
    "text, message",
    [
        (f"# title\n{FULL_ROW}\n....z...........", "level.txt:3: cell 5 is 'z'"),
        ("..é.............", "level.txt:1: cell 3 is not a printable ASCII character"),
        (FULL_ROW + "r", "level.txt:1: the row has 17 cells; expected 16"),
        (f"{FULL_ROW}\nrr", "level.txt:2: the row has 2 cells"),
        (f"{FULL_ROW}\n" * 17, "level.txt:17: this is row 17"),
        ("rx..............\nx...............", "level.txt:1: cell 1 is enclosed by stones"),
        ("x" * 16, "no breakable brick"),
        ("", "no breakable brick"),
    ],
)
def test_invalid_level_is_rejected_with_its_line_number(text, message, tmp_path):
    assert message in run_levelrom(tmp_path, text, "-o", "level.hex", status=1).stderr
    assert not (tmp_path / "level.hex").exists()


@pytest.mark.parametrize("quarter_turns", range(4), ids=["above", "left", "below", "right"])
def test_brick_reachable_from_only_one_side_is_accepted(quarter_turns, tmp_path):
    enclosure = np.rot90([list(row) for row in ("x.x", "xrx", "xxx")], quarter_turns)
    rows = [EMPTY_ROW] + ["".join(row).center(16, ".") for row in enclosure]
    assert run_levelrom(tmp_path, "\n".join(rows)).stdout.split().count("01") == 1


def test_built_in_levels_are_distinct_and_use_every_brick_type():
    levels = [read_level(index + 1) for index in range(len(LEVEL_FILES))]
    assert len({frozenset(level) for level in levels}) == len(levels) >= 10
    assert {symbol for level in levels for symbol in level.values()} >= set("roygbp?23x")


@pytest.mark.parametrize("read_fails", [0, 1])
def test_card_levels_follow_the_built_in_levels(read_fails, tmp_path):
    words = run_levelrom(tmp_path, f"{FULL_ROW}\n" * 16).stdout.split()
    words[0] = "0f"  # not a BRICK_ value
    words[255] = "01"  # a brick in the last cell
    (tmp_path / "block.hex").write_text("\n".join(words + ["03"] * 256) + "\n")
    run_testbench(
        "bricks_card_tb",
        tmp_path,
        ROM_LEVEL_COUNT=len(LEVEL_FILES),
        BRICK_COUNT=16 * 10 + 1,
        READ_FAILS=read_fails,
    )


def test_trapped_ball_returns_to_the_paddle(tmp_path):
    run_testbench("bricks_trap_tb", tmp_path)
