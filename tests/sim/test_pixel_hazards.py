"""The build-time analysis of a game's clk_pix logic (sim/analysis), on small games."""

import re

import pytest
import simulator
from project import BUILD, ROOT, run

GAME = """`default_nettype none
`include "game.vh"
module sample (
`include "game_ports.vh"
);
    reg [11:0] position, color, count;
    always @(posedge clk_sys) if (step) position <= position + 12'd1;
    assign {idle, phase, high, lives, level} = {1'b1, 31'd0};
    assign layer_rgb = color;
    %s
endmodule
module sample_counter (input wire clk, input wire enable);
    reg [7:0] value;
    always @(posedge clk) if (enable) value <= value + 8'd1;
endmodule
"""
ON_PIXEL = "always @(posedge clk_pix)"
SHOW_COUNT = f"{ON_PIXEL} color <= count;"
SHOW_RASTER_X = f"{ON_PIXEL} color <= beam_x;"

# name: (Verilog, hazard, a part of the cause)
CASES = {
    "direct_read_of_clk_sys": (f"{ON_PIXEL} color <= position ^ beam_x;", "NONE", ""),
    "counter_reset_each_line": (
        f"{ON_PIXEL} if (line_stb) count <= 0; else if (beam_x > position) count <= count + 1;"
        + SHOW_COUNT,
        "NONE", "",
    ),
    "counter_reset_just_before_use": (
        f"{ON_PIXEL} begin count <= beam_y == 9 ? 0 : count + 1;"
        "color <= beam_y >= 10 ? count : 0; end",
        "NONE", "",
    ),
    "ripple_clock_from_clk_sys": (
        f"always @(negedge position[0]) count <= count + 1; {SHOW_COUNT}", "NONE", "",
    ),
    "missing_memory_file_and_display": (
        'reg [11:0] image[0:255]; initial $readmemh("no;file.mem", image);'
        f'{ON_PIXEL} begin color <= image[beam_x[7:0]]; if (a) $display("a;\\"%d", a); end',
        "NONE", "",
    ),
    "animation_counter": (
        f"{ON_PIXEL} if (scene_stb) count <= count + 1; {SHOW_COUNT}",
        "PIXEL_STATE", "sample.count may keep",
    ),
    "flag_set_by_a_key": (
        f"{ON_PIXEL} if (a && position == 4000) count <= 1; {SHOW_COUNT}",
        "PIXEL_STATE", "sample.count may keep",
    ),
    "scene_latched_after_the_frame": (
        f"{ON_PIXEL} if (beam_y == 479) count <= position; {SHOW_COUNT}",
        "PIXEL_STATE", "sample.count may keep",
    ),
    "scene_latched_during_the_step": (
        f"{ON_PIXEL} if (beam_y == -27) count <= position; {SHOW_COUNT}",
        "PIXEL_STATE", "sample.count may keep",
    ),
    "counter_reset_in_one_mode_only": (
        f"{ON_PIXEL} count <= line_stb && !wide ? 0 : count + 1; {SHOW_COUNT}",
        "PIXEL_STATE", "sample.count may keep",
    ),
    "counter_behind_a_rom": (
        f"{ON_PIXEL} if (scene_stb) count <= count + 1; wire [11:0] word; always @* color = word;"
        "rom #(.WIDTH(12)) art (.clk(clk_pix), .read(a), .address(count[7:0]), .data(word));",
        "PIXEL_STATE", "sample.count may keep",
    ),
    "frame_buffer": (
        f"reg [11:0] trail[0:255]; {ON_PIXEL} begin"
        " if (a) trail[position[7:0]] <= beam_y; color <= trail[beam_x[7:0]]; end",
        "PIXEL_STATE", "sample.trail may keep",
    ),
    "counter_seen_only_by_a_probe": (
        f"sample_counter frames (clk_pix, scene_stb); {SHOW_RASTER_X}\n"
        "`PROBE(frames, frames.value)",
        "PIXEL_STATE", "probe_frames depends on sample.frames.value",
    ),
    "collision_flag_read_by_the_rules": (
        f"reg hit; {ON_PIXEL} hit <= beam_x == position; {SHOW_COUNT}"
        "always @(posedge clk_sys) if (hit) count <= count + 1;",
        "FEEDBACK", "sample.count depends on sample.hit",
    ),
    "score_on_clk_pix": (
        f"{ON_PIXEL} count <= count + 1; assign score = count; {SHOW_RASTER_X}",
        "FEEDBACK", "score depends on sample.count",
    ),
    "strobe_as_a_clock": (
        f"always @(posedge scene_stb) count <= count + 1; {SHOW_COUNT}",
        "FEEDBACK", "sample.count depends on sample.scene_stb",
    ),
    "falling_edge_of_clk_pix": (
        "always @(negedge clk_pix) color <= beam_x;", "FEEDBACK", "sample.color",
    ),
    "unreadable": (f"real gain; {SHOW_RASTER_X}", "FEEDBACK", "Yosys cannot read sample"),
}  # fmt: skip
QUICK_CASES = [
    "counter_reset_each_line", "flag_set_by_a_key", "scene_latched_after_the_frame",
    "counter_seen_only_by_a_probe", "collision_flag_read_by_the_rules", "strobe_as_a_clock",
]  # fmt: skip


@pytest.mark.soak
@pytest.mark.parametrize("case", CASES)
def test_hazard_is_classified_and_names_its_register(case, soak, tmp_path):
    if not soak and case not in QUICK_CASES:
        pytest.skip("`make soak` runs it")
    verilog, expected_hazard, expected_cause = CASES[case]
    (tmp_path / "options.vh").write_text('`define GAME sample\n`define GAME_NAME "sample"\n')
    (tmp_path / "sample.v").write_text(GAME % verilog)
    result = run(
        ROOT / "sim/analysis/analyze-game", BUILD / "obj/sim/analysis/find-pixel-hazard-checked",
        tmp_path / "yosys.log", tmp_path / "options.vh", "-Irtl", f"-I{tmp_path}",
        tmp_path / "sample.v", "rtl/memory/rom.v", timeout=120,
    ).stdout  # fmt: skip
    assert result.startswith(f"{{ HAZARD_{expected_hazard}, "), result
    assert expected_cause in result


@pytest.mark.parametrize("game", simulator.GAMES)
def test_shipped_game_has_no_hazard(game):
    results = (BUILD / "obj/sim/hazards" / game / "pixel_hazards.inc").read_text()
    assert set(re.findall(r"HAZARD_\w+", results)) == {"HAZARD_NONE"}, results
