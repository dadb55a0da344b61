"""New ROM contents reach an ECP5 bitstream without place and route, and never leave it stale."""

import json
import random
import re
import shutil
import sys

import pytest
from PIL import Image
from project import BUILD, ROOT, run

sys.path.append(str(ROOT / "tests/project"))
from checkout import ENVIRONMENT, copy_build_cache, copy_project, run_in_project

# Name, width, depth. Together they use every width of the block RAM's port.
PATCHED = [("a", 1, 16384), ("b", 2, 8000), ("c", 4, 4096), ("d", 8, 1025), ("e", 12, 3000)]
PATCHED += [("f", 33, 128), ("twice", 16, 256), ("twice", 16, 256), ("also_ram", 8, 512)]
ROMS = [*PATCHED, ("tiny", 12, 32)]
GAME_BUILD = "build/icepi_zero/shapes"

GAME = """`default_nettype none
module shapes (
`include "game_ports.vh"
);
    `include "mask.vh"
    reg  [19:0] address;
    wire [7:0]  cell_word;
    always @(posedge clk_pix) address <= address + 20'd1;
    cross_ram #(.FILE("shapes/also_ram.hex"), .DEPTH(512)) ram (
        clk_sys, step, {9{a}}, {8{b}}, clk_pix, 1'b1, address[8:0], cell_word
    );
%s
    assign {idle, phase, score, high, lives, level} = {1'b1, 47'd0};
    assign layer_rgb = {12{^{cell_word, %s}}} & MASK;
endmodule
"""
GAME_MK = """shapes_ROMS    := %s
shapes_HEADERS := mask
$(ROMS)/shapes/%%: assets/shapes/%%
\t@mkdir -p $(@D); cp $< $@
"""
YOSYS_MOCK = f"""#!/bin/sh
case "$SKIP_SYNTHESIS $*" in yes*synth_ecp5*) exit 1 ;; esac
exec {shutil.which("yosys")} "$@"
"""


def write_words(project, name, seed):
    width, depth = next(rom[1:] for rom in ROMS if rom[0] == name)
    generator = random.Random(f"{name}{seed}")
    words = "".join(f"{generator.getrandbits(width):x}\n" for _ in range(depth))
    (project / f"assets/shapes/{name}.hex").write_text(words)


def run_make(project, *arguments, **options):
    environment = ENVIRONMENT | {"PATH": f"{project}/mock:{ENVIRONMENT['PATH']}"}
    return run_in_project(
        project, "make", "-j1", *arguments, timeout=3000, env=environment, **options
    )


@pytest.fixture(scope="module")
def synthesized_project(tmp_path_factory):
    """A copy of the project with the game `shapes`, which shows all those ROMs."""
    project = copy_build_cache(copy_project(tmp_path_factory.mktemp("patch")))
    game = project / "rtl/games/shapes"
    for directory in (game, project / "assets/shapes"):
        directory.mkdir()
    instances = "\n".join(
        f"    wire [{width - 1}:0] word{n};\n"
        f'    rom #(.FILE("shapes/{name}.hex"), .WIDTH({width}), .DEPTH({depth})) rom{n} (\n'
        f"        .clk(clk_pix), .read(1'b1), .address(address[{n % 3}+:$clog2({depth})]),\n"
        f"        .data(word{n}));"
        for n, (name, width, depth) in enumerate(ROMS)
    )
    words = ", ".join(f"word{n}" for n in range(len(ROMS)))
    (game / "shapes.v").write_text(GAME % (instances, words))
    (game / "options.vh").write_text('`define GAME shapes\n`define GAME_NAME "shapes"\n')
    (game / "game.mk").write_text(GAME_MK % " ".join(sorted({rom[0] for rom in ROMS})))
    (project / "assets/shapes/mask.vh").write_text("localparam MASK = 12'hfff;\n")
    for name, _, _ in ROMS:
        write_words(project, name, seed=1)
    (project / "mock").mkdir()
    (project / "mock/yosys").write_text(YOSYS_MOCK)
    (project / "mock/yosys").chmod(0o755)
    run_make(project, f"{GAME_BUILD}/netlist.json")
    return project


@pytest.fixture
def project(synthesized_project, tmp_path):
    return shutil.copytree(synthesized_project, tmp_path / "project", symlinks=True)


def needs_synthesis(project):
    result = run_make(project, f"{GAME_BUILD}/netlist.json", "SKIP_SYNTHESIS=yes", status=None)
    assert bool(result.returncode) == ("Synthesizing" in result.stdout), result.stderr
    return bool(result.returncode)


def format_block_rams(netlist):
    """The contents of a netlist's block RAMs, as nextpnr writes them."""
    text = ""
    for cell in json.loads(netlist.read_text())["modules"]["top"]["cells"].values():
        if cell["type"].endswith("16KD"):
            values = (cell["parameters"].get(f"INITVAL_{n:02X}", "0") for n in range(64))
            rows = [int(value, 16 if value.startswith("0x") else 2) for value in values]
            groups = [row >> 20 * (n // 2) + 9 * (n % 2) & 511 for row in rows for n in range(32)]
            text += ".bram_init 3\n" + " ".join(f"{group:03x}" for group in groups) + "\n"
    return text


def parse_block_rams(routed_text):
    found = re.findall(r"^\.bram_init \d+((?:\s+[0-9a-f]{3}){2048})", routed_text, re.M)
    return sorted(" ".join(block.split()) for block in found)


def run_fill(project, routed_text, status=0):
    (project / "layout").write_text(routed_text)
    designs = (f"{GAME_BUILD}/memories.json", f"{GAME_BUILD}/netlist.json")
    arguments = ("--roms", "build/roms", "fill", *designs, "layout", "filled")
    return run(BUILD / "checked/ecp5/rom_mapper", *arguments, cwd=project, status=status)


def test_patched_block_rams_equal_those_from_yosys(project):
    netlist = project / GAME_BUILD / "netlist.json"
    routed_text = format_block_rams(netlist)
    for name, _, _ in PATCHED[:-1]:
        write_words(project, name, seed=2)
    assert not needs_synthesis(project)
    run_fill(project, routed_text)

    run_make(project, f"{GAME_BUILD}/netlist.json", "PATCH=no")
    assert (
        parse_block_rams((project / "filled").read_text())
        == parse_block_rams(format_block_rams(netlist))
        != parse_block_rams(routed_text)
    )


@pytest.mark.parametrize("name", ["tiny", "also_ram"])
def test_change_to_an_unpatched_memory_causes_synthesis(project, name):
    write_words(project, name, seed=1)
    assert not needs_synthesis(project)
    write_words(project, name, seed=2)
    assert needs_synthesis(project)
    assert needs_synthesis(project), "a synthesis that failed counts as done"


@pytest.mark.parametrize(
    "name, text", [("mask.vh", "localparam MASK = 12'h0f0;\n"), ("c.hex", "// by hand\n@0 1 2 3\n")]
)
def test_changed_header_or_irregular_hex_file_causes_synthesis(project, name, text):
    (project / "assets/shapes" / name).write_text(text)
    assert needs_synthesis(project)


def test_placeholder_that_cannot_be_filled_fails_the_build(project):
    routed_text = format_block_rams(project / GAME_BUILD / "netlist.json")
    count = routed_text.count(".bram_init") - 1  # the other is the RAM
    damaged = re.sub(
        r"(\w)\n\.bram", lambda end: "01"[end[1] == "0"] + "\n.bram", routed_text, count=2
    )
    errors = run_fill(project, damaged, status=1).stderr
    assert (
        f" {count} block RAMs hold ROM placeholders" in errors and "build with PATCH=no" in errors
    )
    assert not (project / "filled").exists()


@pytest.mark.soak
def test_patched_bitstream_equals_a_full_build(tmp_path, soak):
    if not soak:
        pytest.skip("places and routes; `make soak` runs it")
    project = copy_build_cache(copy_project(tmp_path))
    directory, bitstream = project / "build/ulx3s/flappy", project / "build/ulx3s/flappy.bit"
    command = ("bitstream", "BOARD=ulx3s", "GAME=flappy")
    run_make(project, *command)
    before = bitstream.read_bytes()

    bird = project / "assets/flappy/bird.png"
    Image.open(bird).transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(bird)
    output = run_make(project, *command).stdout
    assert "Synthesizing" not in output and "Placing" not in output
    patched = bitstream.read_bytes()
    assert patched != before

    shutil.rmtree(project / "build/ulx3s")
    assert "Placing" in run_make(project, *command).stdout
    assert bitstream.read_bytes() == patched

    # The bird's block RAM is as Yosys builds it from the real words; smaller ROMs differ.
    def unpack_block_rams(contents):
        (directory / "packed.bit").write_bytes(contents)
        ecpunpack = shutil.which("ecpunpack") or project / "build/venv/ecp5/bin/yowasp-ecpunpack"
        run(ecpunpack, "packed.bit", "unpacked.config", cwd=directory)
        return set(parse_block_rams((directory / "unpacked.config").read_text()))

    changed = unpack_block_rams(patched) - unpack_block_rams(before)
    run_make(project, "build/ulx3s/flappy/netlist.json", "PATCH=no")
    assert changed & set(parse_block_rams(format_block_rams(directory / "netlist.json")))
