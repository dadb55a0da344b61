"""scripts/preprocess-game: a game's macros stay its own, and messages keep their file and line."""

import pytest
from project import run

ERROR_LINE = 8
SOURCE = """/* A comment
   of two lines. */
`include "game.vh"
module {name} (output wire [7:0] value);
    `include "local.vh"  // text after an include
    `PROBE(value, value)
    assign value = `CONSTANT + OFFSET;
    {statement}
endmodule
"""


def preprocess_game(directory, name, constant=0, statement=""):
    """Writes a game whose output is `constant` + 100, and returns the preprocessed file."""
    game = directory / name
    game.mkdir()
    (game / "options.vh").write_text(f"`define CONSTANT \\\n    8'd{constant}\n")
    (game / "local.vh").write_text("// A header.\nlocalparam [7:0] OFFSET = 100;\n")
    source = game / f"{name}.v"
    source.write_text(SOURCE.format(name=name, statement=statement))
    output = directory / f"{name}_expanded.v"
    arguments = name, game / "depfile", "-Irtl", f"-I{game}", source
    output.write_text(run("scripts/preprocess-game", *arguments).stdout)
    return output


def test_two_games_keep_their_own_value_of_a_macro(tmp_path):
    games = preprocess_game(tmp_path, "first", 1), preprocess_game(tmp_path, "second", 2)
    (tmp_path / "games_tb.v").write_text(
        "module games_tb; wire [7:0] x, y; first f (x); second s (y);\n"
        'initial #1 $display("%0d %0d", x, y); endmodule\n'
    )
    run("iverilog", "-g2005", "-o", tmp_path / "games.vvp", tmp_path / "games_tb.v", *games)
    assert run("vvp", "-n", tmp_path / "games.vvp").stdout == "101 102\n"
    assert str(tmp_path / "first/local.vh") in (tmp_path / "first/depfile").read_text().split()


@pytest.mark.parametrize(
    "command", ["verilator --lint-only", "yosys -q", "iverilog -t null"], ids=lambda c: c.split()[0]
)
def test_a_syntax_error_is_reported_at_its_original_line(command, tmp_path):
    output = preprocess_game(tmp_path, "first", statement="wire = ;")
    result = run(*command.split(), output, status=None)
    assert result.returncode != 0
    assert f"{tmp_path}/first/first.v:{ERROR_LINE}:" in result.stderr


def test_a_missing_header_is_reported_at_its_include(tmp_path):
    output = preprocess_game(tmp_path, "first", statement='`include "absent.vh"')
    message = run("verilator", "--lint-only", output, status=1).stderr.splitlines()[0]
    assert f"first/first.v:{ERROR_LINE}:" in message and "absent.vh" in message


def test_probes_and_pragmas_reach_verilator_and_not_synthesis(tmp_path):
    output = preprocess_game(tmp_path, "first")
    assert "probe_value /*verilator public_flat_rd*/" in run("verilator", "-E", output).stdout
    checks = "select -assert-count 1 w:value; select -assert-none w:probe_*"
    run("yosys", "-q", "-p", f"read_verilog {output}; {checks}")


def test_rom_folder_is_left_to_the_tool_that_reads_the_output(tmp_path):
    output = preprocess_game(tmp_path, "first", statement="localparam PATH = `ROM_FOLDER;")
    assert 'PATH = "roms/";' in run("verilator", "-E", '-DROM_FOLDER="roms/"', output).stdout
