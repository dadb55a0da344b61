"""Without its fast path the simulator is correct but slower, so no other test would notice."""

import os
import re
import shutil

import pytest
import simulator
from project import BUILD, run


@pytest.mark.parametrize("game", simulator.GAMES)
def test_each_clk_pix_trigger_mask_gets_a_specialized_loop(game):
    header = (BUILD / "obj/sim/fast" / game / "Vsim_all.h").read_text()
    assert "#define HAS_FAST_EVAL" in header, "verilate does not recognize the generated code"
    masks = re.search(r"#define CLK_PIX_TRIGGER_MASKS (.*)", header)[1].split(",")
    slot_count = 1 + len((BUILD / "roms/arcade/list.txt").read_text().split())
    assert len(set(map(int, masks)) - {0}) == (2 * slot_count if game == "arcade" else 1)


def verilate_counter(directory, sensitivity, **options):
    """Returns the stderr of verilate for a counter that is clocked by `sensitivity`."""
    (directory / "top.v").write_text(
        "module top (input clk_sys, output reg [7:0] count);\n"
        f"always @({sensitivity}) count <= count + 8'd1;\nendmodule\n"
    )
    return run(
        "sim/verilator/verilate", directory / "generated", directory / "top.v", **options
    ).stderr


def test_build_warns_of_an_edge_that_the_fast_path_lacks(tmp_path):
    assert verilate_counter(tmp_path, "posedge clk_sys") == ""
    warning = verilate_counter(tmp_path, "negedge clk_sys")
    assert "without its fast path" in warning
    assert "@(negedge clk_sys)" in warning


def test_build_warns_of_a_verilator_whose_code_it_does_not_recognize(tmp_path):
    mock = tmp_path / "verilator"
    mock.write_text(
        f'#!/bin/sh\n"{shutil.which("verilator")}" "$@"\n'
        f'[ "$1" = --version ] || sed -i s/eval_nba/eval_new/g "{tmp_path}"/generated/*.cpp\n'
    )
    mock.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    warning = verilate_counter(tmp_path, "posedge clk_sys", env=environment)
    assert re.search(r"without its fast path.*does not recognize.* Verilator 5\.", warning)
