"""On an iCE40, new ROM contents need no place and route, and every other change does."""

import random
import shutil

import pytest
from checkout import copy_build_cache, copy_project, run_in_project
from ice40 import get_boot_image
from PIL import Image
from project import run

# The width and height of each ROM's image, and its bits per pixel. Yosys uses each of the block
# RAM's four modes for them; `large` goes to SPRAM, `tiny` to logic, and `ram` is written to.
ROMS = {
    "wide": (16, 16, 12),
    "ragged": (25, 15, 8),
    "nibbles": (32, 32, 4),
    "bits": (64, 64, 1),
    "large": (128, 128, 8),
    "tiny": (4, 4, 8),
    "ram": (32, 16, 8),
}
COLOR_FORMATS = {12: "rgb444", 8: "gray8", 4: "gray4", 1: "mono"}

RULES = """shapes_ROMS    += {name}
shapes_HEADERS += {name}
$(ROMS)/shapes/{name}.vh: $(ROMS)/shapes/{name}.hex ;
$(ROMS)/shapes/{name}.%: rtl/games/shapes/{name}.png $(BUILD)/bin/img2rom
\t@mkdir -p $(@D)
\t@$(BUILD)/bin/img2rom -q $< --color {color} -o $@ --header $(@D)/{name}.vh
"""
MEMORY = """    `include "{name}.vh"
    wire [{bits}-1:0] {name}_word;
    {module} #(.FILE("shapes/{name}.hex"), .WIDTH({bits}), .DEPTH({upper}_DEPTH)) {name}_memory (
        {ports}({{beam_y[6:0], beam_x[6:0]}}), .read(1'b1), .data({name}_word)
    );
"""
ROM_PORTS = ".clk(clk_pix), .address"
RAM_PORTS = """.clk_sys(clk_sys), .write(a), .write_address({6'd0, difficulty}),
        .write_data({8{left}}), .clk_pix(clk_pix), .read_address"""
GAME = """module shapes (
`include "game_ports.vh"
);
%s
    assign {idle, phase, score, high, lives, level} = {1'b1, 47'd0};
    assign layer_rgb = %s;
endmodule
"""


class Project:
    """A copy of the project, with a game that has ROMs of many shapes."""

    def __init__(self, directory):
        self.directory, self.generator = copy_build_cache(copy_project(directory)), random.Random(1)
        self.game, self.board_directory = (
            directory / "rtl/games/shapes",
            directory / "build/icebreaker",
        )
        self.game.mkdir()
        rules, memories = "shapes_ICE40_WIDE := no\n", ""
        for name, (_, _, bits) in ROMS.items():
            module, ports = ("cross_ram", RAM_PORTS) if name == "ram" else ("rom", ROM_PORTS)
            rules += RULES.format(name=name, color=COLOR_FORMATS[bits])
            memories += MEMORY.format(
                name=name, upper=name.upper(), bits=bits, module=module, ports=ports
            )
            self.write_random_image(name)
        (self.game / "game.mk").write_text(rules)
        (self.game / "options.vh").write_text('`define GAME shapes\n`define GAME_NAME "shapes"\n')
        (self.game / "shapes.v").write_text(
            GAME % (memories, " ^ ".join(f"{name}_word" for name in ROMS))
        )

    def write_random_image(self, name, size=None):
        width, height = size or ROMS[name][:2]
        noise = self.generator.randbytes(3 * width * height)
        Image.frombytes("RGB", (width, height), noise).save(self.game / f"{name}.png")

    def run_make(self, *arguments):
        return run_in_project(
            self.directory, "make", "GAME=shapes", "BOARD=icebreaker", "ATTACH=plain", *arguments
        ).stdout

    def read_flash(self):
        return (self.board_directory / "shapes.bin").read_bytes()

    def read_memories(self):
        """From the flash image alone: the block RAMs, wherever they were placed, and the SPRAMs."""
        (self.directory / "image.bin").write_bytes(get_boot_image(self.read_flash(), None))
        text = run("iceunpack", self.directory / "image.bin").stdout
        blocks = [part.split("\n")[1:17] for part in text.split(".ram_data")[1:]]
        return sorted(b for b in blocks if set("".join(b)) != {"0"}), self.read_flash()[
            256 * 1024 :
        ]


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("first"))
    assert "large.hex moves from block RAM to SPRAM" in project.run_make("bitstream")
    return project


@pytest.fixture
def project(first_build, tmp_path):
    """Each test gets a fresh copy of the first build."""
    shutil.copytree(first_build.directory, tmp_path / "kept", symlinks=True)
    yield first_build
    shutil.rmtree(first_build.directory)
    (tmp_path / "kept").rename(first_build.directory)


def test_patched_roms_equal_those_of_a_full_build(project):
    before = project.read_memories()
    rom_list = project.directory / "build/icebreaker/shapes/memories.json"
    rom_list_mtime = rom_list.stat().st_mtime_ns
    for name in ("wide", "ragged", "nibbles", "bits", "large"):
        project.write_random_image(name)
    output = project.run_make("bitstream")
    assert "Synthesizing" not in output and "Placing" not in output
    assert rom_list.stat().st_mtime_ns == rom_list_mtime, "Yosys ran again"
    patched = project.read_memories()
    assert len(set(map(tuple, patched[0])) - set(map(tuple, before[0]))) == 4
    assert patched[1] != before[1]

    shutil.rmtree(project.board_directory / "shapes")
    project.run_make("bitstream", "PATCH=no")
    assert project.read_memories() == patched


@pytest.mark.parametrize(
    "name, size",
    [("tiny", None), ("ram", None), ("ragged", (25, 21)), ("large", (32, 32))],
    ids=["logic", "ram", "depth", "plan"],
)
def test_any_other_change_causes_a_full_build(project, name, size):
    project.write_random_image(name, size)
    output = project.run_make("bitstream")
    assert "Synthesizing" in output and "Placing" in output
    assert (project.read_memories()[1] == b"") == (name == "large")
