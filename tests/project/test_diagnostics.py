"""What `make play` reports about a game's Verilog, compared with a board's synthesis."""

import pytest
from checkout import copy_build_cache, copy_project, run_in_project

SOURCE = "rtl/games/trial/trial.v"
# The body starts on line 6, and drives `colour` unless the case is about that.
GAME = """`include "game.vh"
module trial (
`include "game_ports.vh"
);
{outputs}
{body}
assign layer_rgb = {{12{{colour}}}};
endmodule
"""
OUTPUTS = {"idle": 1, "phase": 0, "score": 0, "high": 0, "lives": 0, "level": 0}
CLEAN = "wire colour = up;"
TWO_BLOCKS = """reg colour;
always @(posedge clk_sys) if (up) colour <= 1;
always @(posedge clk_sys) if (down) colour <= 0;"""

# Name: (body, undriven output, the report; "@" stands for the source file).
CASES = {
    "clean": (CLEAN, None, ""),
    "two_blocks": (TWO_BLOCKS, None, "@:6: error: colour has multiple drivers, at @:7 and @:8"),
    "assignment_and_instance": (
        "wire colour;\nassign colour = up & a;\n"
        "cross_scene scene (.clk_pix(clk_pix), .scene_stb(b),\n"
        ".from_rules(a), .to_picture(colour));",
        None,
        "@:6: error: colour has multiple drivers, at @:7 and @:9",
    ),
    "unused_conflict": (
        CLEAN + "\nassign level = 3;",
        None,
        "@:3: warning: level has multiple drivers, at @:5 and @:7",
    ),
    "latch": ("reg colour;\nalways @* if (up) colour = a;", None, "@:7: error: colour is a latch"),
    "loop": (
        "wire colour = !(colour & up);",
        None,
        "@:6: error: combinational loop through colour",
    ),
    "undriven_bits": (
        "wire [3:0] bits;\nassign bits[1:0] = {up, a};\nwire colour = ^bits;",
        None,
        "@:6: error: bits[3:2] is used but undriven",
    ),
    "unconnected_input": (
        "wire colour;\ncross_scene scene (.clk_pix(clk_pix), .from_rules(a), .to_picture(colour));",
        None,
        "@:7: error: scene.scene_stb is used but undriven",
    ),
    "undriven_ram_address": (
        "wire colour; wire [7:0] index;\ncross_ram #(.WIDTH(1)) ram (.clk_sys(clk_sys), .write(a),"
        ".write_address(index), .write_data(b), .clk_pix(clk_pix), .read(1'b1),"
        ".read_address(beam_x[7:0]), .data(colour));",
        None,
        "@:6: error: index is used but undriven",
    ),
    "dead_logic": (
        CLEAN + "\nwire floating;\nwire unused = !floating;",
        None,
        "@:7: warning: floating is used but undriven",
    ),
    "undriven_score": (CLEAN, "score", "@:3: error: output port score is undriven"),
    "undriven_lives": (CLEAN, "lives", "@:3: warning: output port lives is undriven"),
    "width": ("wire colour = beam_x;", None, "@:6: warning: Operator ASSIGNW expects 1 bits"),
    "variable_loop_bound": (
        "reg colour; reg [10:0] i;\n"
        "always @* begin colour = 0; for (i = 0; i < beam_x; i = i + 1) colour = !colour; end",
        None,
        "@:7: error: Yosys cannot synthesize this design",
    ),
    "two_clock_edges": (
        "reg colour;\nalways @(posedge clk_sys or posedge clk_pix) colour <= up;",
        None,
        "@:7: error: Yosys cannot synthesize this design",
    ),
}


def write_game(project, body, undriven=None, name="trial"):
    directory = project / "rtl/games" / name
    directory.mkdir(exist_ok=True)
    (directory / "game.mk").write_text("")
    (directory / "options.vh").write_text(f'`define GAME {name}\n`define GAME_NAME "{name}"\n')
    outputs = " ".join(f"assign {k} = {v};" for k, v in OUTPUTS.items() if k != undriven)
    text = GAME.replace("trial", name).format(outputs=outputs, body=body)
    (directory / f"{name}.v").write_text(text)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_build_cache(copy_project(tmp_path_factory.mktemp("project")))


def run_make(project, *arguments):
    """Returns whether make succeeded, its output, and its diagnostics."""
    result = run_in_project(project, "make", "GAME=trial", *arguments, status=None)
    lines = result.stderr.replace(SOURCE, "@").splitlines()
    diagnostics = [line for line in lines if ": error: " in line or ": warning: " in line]
    return result.returncode == 0, result.stdout, diagnostics


def run_with_stub_simulator(project, goal, game="trial", *arguments):
    stub = project / "build/sim" / game
    stub.parent.mkdir(parents=True, exist_ok=True)
    stub.write_text("#!/bin/sh\necho simulator started\n")
    stub.chmod(0o755)
    stubs = [f"--old-file=build/{directory}/{game}" for directory in ("sim", "sim-wave")]
    return run_make(project, *stubs, goal, f"GAME={game}", *arguments)


@pytest.mark.soak
@pytest.mark.parametrize("case", CASES)
def test_the_report_names_the_signal_and_stops_where_synthesis_does(project, case, soak):
    body, undriven, expected = CASES[case]
    write_game(project, body, undriven)
    succeeded, output, diagnostics = run_with_stub_simulator(project, "play")
    assert [line[: len(expected)] for line in diagnostics] == ([expected] if expected else [])
    assert succeeded == ("simulator started" in output) == ("error" not in expected)
    if soak:
        assert run_make(project, "build/ulx3s/trial/gates.json")[0] == succeeded


def test_an_undriven_idle_stops_make_sim(project):
    write_game(project, CLEAN, "idle")
    succeeded, _, diagnostics = run_with_stub_simulator(project, "sim")
    assert (succeeded, diagnostics) == (False, ["@:3: error: output port idle is undriven"])


def test_a_warning_repeats_without_a_new_check_until_it_is_fixed(project):
    report = project / "build/diagnostics/trial.txt"
    write_game(project, CLEAN, "lives")
    diagnostics = run_make(project, "check")[2]
    modified_ns = report.stat().st_mtime_ns
    assert diagnostics and run_make(project, "check")[2] == diagnostics
    assert report.stat().st_mtime_ns == modified_ns
    write_game(project, CLEAN)
    assert run_make(project, "check")[2] == []


def test_a_deleted_memory_file_is_reported(project):
    words = project / "words.hex"
    words.write_text("0 1")
    write_game(project, 'reg m[0:1]; initial $readmemh("words.hex", m); wire colour = m[up];')
    assert run_make(project, "check")[::2] == (True, [])
    words.unlink()
    succeeded, _, diagnostics = run_make(project, "check")
    assert not succeeded and diagnostics[0].startswith("@:") and "words.hex" in diagnostics[0]


def test_new_rom_contents_need_no_new_check(project):
    words, report = project / "rtl/words.txt", project / "build/diagnostics/trial.txt"
    rom = 'rom #(.FILE("trial/w.hex"), .WIDTH(1), .DEPTH(2)) words'
    write_game(
        project, f"wire colour; {rom} (.clk(clk_pix), .read(a), .address(b), .data(colour));"
    )
    (project / "rtl/games/trial/game.mk").write_text(
        "trial_ROMS := w\n$(ROMS)/trial/w.%: rtl/words.txt\n\tmkdir -p $(@D); cp $< $@\n"
    )
    modified_ns = set()
    for contents in "0 1", "1 0":
        words.write_text(contents)
        assert run_make(project, "check")[::2] == (True, [])
        modified_ns.add(report.stat().st_mtime_ns)
    assert len(modified_ns) == 1


def test_a_byte_order_mark_is_named(project):
    write_game(project, CLEAN)
    (project / SOURCE).write_text((project / SOURCE).read_text(), encoding="utf-8-sig")
    succeeded, _, diagnostics = run_make(project, "check")
    assert succeeded or "@:1: error: Yosys cannot read a byte order mark" in diagnostics[0]


def test_a_check_that_reaches_its_cpu_limit_is_a_warning(project):
    memory = "reg [7:0] m[0:65535]; integer i; initial for (i = 0; i < 65536; i = i + 1) m[i] = 0;"
    write_game(project, CLEAN + memory)
    succeeded, _, diagnostics = run_make(project, "check", "CHECK_SECONDS=1")
    assert succeeded and "did not finish in CHECK_SECONDS=1" in diagnostics[0]


@pytest.mark.soak
def test_the_arcade_reports_a_game_in_a_slot_and_a_module_name_collision(project, soak):
    if not soak:
        pytest.skip("builds the menu's ROMs")
    write_game(project, TWO_BLOCKS)
    succeeded, _, diagnostics = run_with_stub_simulator(project, "play", "arcade", "ARCADE=trial")
    assert (succeeded, diagnostics) == (False, [CASES["two_blocks"][2]])

    for name in "trial", "other":
        write_game(project, CLEAN, name=name)
        (project / "rtl/games" / name / "counter.v").write_text("module counter;\nendmodule\n")
    succeeded, _, diagnostics = run_make(project, "check", "GAME=arcade", "ARCADE=trial other")
    assert not succeeded and "other/counter.v:1: error" in diagnostics[0]


@pytest.mark.soak
def test_the_shipped_games_and_the_template_have_no_diagnostics(tmp_path, soak):
    if not soak:
        pytest.skip("checks every game")
    project = copy_build_cache(copy_project(tmp_path))
    run_in_project(project, "make", "new", "NAME=snake")
    for game in "arcade", "swarm", "testcard":
        assert run_make(project, "check", f"GAME={game}")[::2] == (True, [])
