"""No latch, no undriven net and no unsynchronized clock crossing, in any game on any board."""

import pytest
from board_harness import locked_build_directory
from checkout import copy_build_cache, copy_project
from netlist import Netlist
from project import BUILD, ROOT, make, run
from simulator import GAMES

BOARDS = sorted(path.parent.name for path in ROOT.glob("boards/*/board.mk"))
MAPPED_NETLISTS = {"ulx3s": "netlist.json", "icebreaker": "640x480.json"}


def assert_clean(path):
    netlist = Netlist(path)
    assert netlist.find_errors() == []
    assert netlist.crossing_count > 3  # at least the frame strobe, a reset, PLL lock, a button


@pytest.mark.soak
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("game", GAMES)
def test_netlist_is_clean(board, game, soak):
    if game == "arcade" and "_ARCADE" not in (ROOT / "boards" / board / "board.mk").read_text():
        pytest.skip("the board has no arcade")
    gates = BUILD / board / game / "gates.json"
    if soak:
        with locked_build_directory("make"):
            make(gates)
    elif board not in MAPPED_NETLISTS and game not in ("flappy", "testcard"):
        pytest.skip("the other boards check this game; `make soak` runs it")
    assert_clean(gates)
    if board in MAPPED_NETLISTS and (
        soak or board == "icebreaker" and game in ("flappy", "testcard")
    ):
        path = BUILD / board / game / MAPPED_NETLISTS[board]
        if soak:
            with locked_build_directory("make"):
                make(path)
        assert_clean(path)


SMALL_GAME = """`default_nettype none
module small_game (
`include "game_ports.vh"
);
    reg [11:0] color;
    reg [11:0] scene;
    always @(posedge clk_sys) if (step) scene <= scene + {11'd0, a};
    %s
    assign {idle, phase, score, high, lives, level, layer_rgb} = {1'b1, 47'd0, color};
endmodule
"""
VALID_CROSSING = """wire [11:0] shown;
    cross_scene #(12) crossing (clk_pix, scene_stb, scene, shown);
    always @(posedge clk_pix) color <= shown;"""
DUAL_CLOCK_RAM = """reg [11:0] words[0:255];
    always @(posedge clk_sys) words[scene[7:0]] <= scene;
    always @(posedge clk_pix) color <= words[beam_x[7:0]];"""


def synthesize_game(directory, body, *changes):
    """Adds a game to a copy of the project, as one directory. Returns the errors in its netlist."""
    copy_build_cache(copy_project(directory))
    game = directory / "rtl/games/small_game"
    game.mkdir()
    (game / "game.mk").touch()
    (game / "options.vh").write_text('`define GAME small_game\n`define GAME_NAME "small_game"\n')
    (game / "small_game.v").write_text(SMALL_GAME % body)
    for name, old, new in changes:
        text = (directory / name).read_text()
        assert old in text
        (directory / name).write_text(text.replace(old, new))
    target = "build/ulx3s/small_game/gates.json"
    result = run("make", "BUILD=build", "GAME=small_game", target, cwd=directory, status=None)
    return (
        result.stderr if result.returncode else "\n".join(Netlist(directory / target).find_errors())
    )


@pytest.mark.parametrize(
    "body, message",
    [
        ("always @(posedge clk_pix) color <= scene;", "reaches clk_pix, outside a crossing"),
        (DUAL_CLOCK_RAM, "words has two clocks"),
        ("always @* if (line_stb) color = {1'b0, beam_x};", "latch"),
        ("wire [11:0] lost; always @(posedge clk_pix) color <= lost;", "has no driver"),
    ],
    ids=["crossing", "memory", "latch", "undriven"],
)
def test_design_errors_are_detected(tmp_path, body, message):
    assert message in synthesize_game(tmp_path, body)


def test_new_game_is_one_directory(tmp_path):
    assert synthesize_game(tmp_path, VALID_CROSSING) == ""


def test_unsynchronized_pin_is_detected(tmp_path):
    change = ("boards/ulx3s/top.v", "keys[1:0]", "button_fire1, keys[0]")
    assert "a pin reaches" in synthesize_game(tmp_path, VALID_CROSSING, change)
