"""Which ROMs move to SPRAM, and that they read the same there."""

import json
import random
import re

import pytest
from board_harness import HERE
from families import FAMILIES, get_yosys_library
from flash_data import append_crc
from icarus import simulate
from project import BUILD, ROOT, run

MAPPER = BUILD / "checked/ice40/rom_mapper"


def run_planner(directory, roms, other_blocks=0, status=0):
    """Takes (name, width, depth) for each ROM. Returns the first bank of those that moved."""
    generator = random.Random(1)
    cells = [{"type": "SB_RAM40_4K"}] * other_blocks
    for name, width, depth in roms:
        words = (f"{generator.getrandbits(width):0{(width + 3) // 4}x}\n" for _ in range(depth))
        if not (directory / name).exists():
            (directory / name).write_text("".join(words))
        parameters = {"FILE": name, "WIDTH": f"{width:032b}", "DEPTH": f"{depth:032b}"}
        cells.append({"type": "rom", "parameters": parameters})
    design = {"modules": {"top": {"cells": dict(enumerate(cells))}}}
    (directory / "memories.json").write_text(json.dumps(design))
    result = run(MAPPER, "place", "memories.json", cwd=directory, status=status)
    if status:
        return result.stderr
    moved = re.findall(r'"([^"]+)" \? (\d)', (directory / "spram_plan.vh").read_text())
    return {name: int(bank) for name, bank in moved}


def test_roms_stay_in_block_ram_while_they_fit(tmp_path):
    roms = [("a", 16, 256 * 20), ("b", 8, 512 * 4)]
    assert run_planner(tmp_path, roms, other_blocks=6) == {}
    assert (tmp_path / "spram.bin").read_bytes() == b""
    assert run_planner(tmp_path, roms, other_blocks=7) == {"a": 0}


def test_largest_rom_stays_if_moving_the_others_frees_more(tmp_path):
    roms = [("wide", 64, 256 * 5), *[(name, 8, 512 * 12) for name in "abc"]]
    assert run_planner(tmp_path, roms, other_blocks=5) == {"a": 0, "b": 1, "c": 2}


def test_both_instances_of_one_rom_count(tmp_path):
    assert run_planner(tmp_path, [("a", 16, 256 * 16)] * 2) == {"a": 0}
    assert "a: 512 block RAMs or 8 SPRAMs" in run_planner(
        tmp_path, [("a", 16, 65536)] * 2, status=1
    )


def test_overflow_is_rejected_with_the_sizes(tmp_path):
    errors = run_planner(tmp_path, [("a", 8, 65536), ("b", 32, 16384), ("c", 8, 20000)], status=1)
    assert "c: 40 block RAMs or 1 SPRAMs" in errors and "do not fit" in errors


def test_data_ends_with_its_crc_and_new_words_keep_the_plan(tmp_path):
    def build_outputs():
        run_planner(tmp_path, [("a", 16, 8000)])
        data = (tmp_path / "spram.bin").read_bytes()
        assert data == append_crc(data[:16000])
        return data, (tmp_path / "spram_plan.vh").read_text()

    old_data, old_plan = build_outputs()
    (tmp_path / "a").write_text("0000\n" * 8000)
    new_data, new_plan = build_outputs()
    assert new_data != old_data and new_plan == old_plan


def test_short_hex_file_or_invalid_name_is_rejected(tmp_path):
    (tmp_path / "a").write_text("00\n01\n")
    assert "a:3: expected one of 20000 words" in run_planner(tmp_path, [("a", 8, 20000)], status=1)
    assert "a ROM's FILE" in run_planner(tmp_path, [("a`b", 8, 20000)], status=1)


@pytest.mark.soak
@pytest.mark.parametrize(
    "width, depth, quick",
    [(32, 4000, True), (3, 70000, True), (8, 40000, False), (12, 9000, False)]
    + [(16, 32768, False), (24, 17000, False), (64, 8192, False), (1, 131072, False)],
)
def test_rom_reads_the_same_from_spram(tmp_path, width, depth, quick, soak):
    if not (quick or soak):
        pytest.skip("`make soak` runs it")
    before = [("other", 16, 8000)] if width in (32, 8, 12) else []
    assert run_planner(tmp_path, [*before, ("large.hex", width, depth)], 20)["large.hex"] == len(
        before
    )
    sources = [FAMILIES / "ice40/rom.v", FAMILIES / "ice40/spram_rom.v"]
    sources.append(ROOT / "boards/shared/roms/built_in_rom.v")
    flags = [f"-I{tmp_path}", *get_yosys_library("ice40"), *sources]
    simulate(HERE / "spram_rom_tb.v", tmp_path, *flags, WIDTH=width, DEPTH=depth)
