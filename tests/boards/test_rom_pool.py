"""The arcade's ROMs read the same from the ECP5's pool of block RAMs as from their files."""

import random
import re
from dataclasses import dataclass

import pytest
from board_harness import HERE
from flash_data import append_crc
from icarus import simulate
from project import BUILD, ROOT, run

ECP5 = ROOT / "boards/families/ecp5"
SOURCES = [*ECP5.glob("*.v"), ROOT / "boards/shared/roms/built_in_rom.v"]
TESTBENCHES = HERE / "rom_pool"
READER = TESTBENCHES / "flash_reader.v"
GAMES = ["arcade", "snake", "snakes"]


@dataclass
class Rom:
    file: str
    width: int
    depth: int  # of a page, if it has pages
    clock: str = "pix"
    pages: tuple = ()  # the readable depth in each slot
    used: bool = True

    @property
    def size(self):
        return self.depth * (len(self.pages) or 1)

    @property
    def words(self):
        generator = random.Random(self.file)
        return [generator.getrandbits(self.width) for _ in range(self.size)]

    def list_addresses(self, slot):
        """The readable addresses while `slot` is loaded."""
        if self.pages:
            return range(slot * self.depth, slot * self.depth + self.pages[slot])
        game = self.file.split("/")[0]
        return range(self.depth if game == GAMES[slot] or game not in GAMES else 0)


ROMS = [
    Rom("arcade/shelf/sprites.hex", 16, 2048, pages=(0, 1500, 300)),
    Rom("arcade/shelf/waves.hex", 8, 512, "sys", pages=(512, 100, 384)),
    Rom("arcade/covers.hex", 3, 5000),
    Rom("snake/wide.hex", 20, 1100),
    Rom("snake/mask.hex", 1, 4096, "sys"),
    Rom("snake/tiny.hex", 12, 16),
    Rom("snakes/table.hex", 12, 1030, "sys"),
    Rom("snakes/twice.hex", 8, 256),
    Rom("snakes/twice.hex", 8, 256, "sys"),
    Rom("snakes/echo.hex", 8, 256),
    Rom("snakes/echo.hex", 8, 256, used=False),
    Rom("snakes/panel.hex", 16, 9000, used=False),
    Rom("common/sine.hex", 8, 256, "sys"),
]


def run_planner(directory, roms, status=0):
    """Writes a design with these ROMs, has Yosys list them, and returns the planner's errors."""
    lines = [
        "module top (input clk_sys, clk_pix, input [3:0] slot, output [3:0] loaded_slot,",
        "            input [15:0] reads, input [19:0] address, output [1023:0] data);",
        "rom_pool rom_pool (.clk_sys(clk_sys), .clk_pix(clk_pix), .slow_stb(1'b0), .slot(slot),",
        "                   .loaded_slot(loaded_slot), .flash_miso(1'b0));",
    ]
    for n, rom in enumerate(roms):
        path = directory / rom.file
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.write_text("".join(f"{word:x}\n" for word in rom.words))
        path.with_suffix(".depths").write_text("".join(f"{depth}\n" for depth in rom.pages))
        lines += [
            f"wire [{rom.width - 1}:0] data{n};",
            f'rom #(.FILE("{rom.file}"), .WIDTH({rom.width}), .DEPTH({rom.size})) rom{n} (',
            f"    .clk(clk_{rom.clock}), .read(reads[{n}]), .data(data{n}),",
            f"    .address(address[{(rom.size - 1).bit_length() - 1}:0]));",
            f"assign data[{64 * n}+:64] = {f'data{n}' if rom.used else 0};",
        ]
    lines.append(f"assign data[1023:{64 * len(roms)}] = 0;")
    (directory / "top.v").write_text("\n".join([*lines, "endmodule", ""]))
    (directory / "options.vh").write_text("`define GAME_SHELF\n")
    listing = f"read_verilog -lib {ROOT}/rtl/memory/rom.v; read_verilog top.v; "
    listing += "json -o all t:rom w:clk_*; opt_clean; json -o used t:rom w:clk_*"
    run("yosys", "-q", "-p", listing, cwd=directory)
    arguments = ("place", "all", "used", "0x280000", *GAMES)
    return run(BUILD / "checked/ecp5/rom_mapper", *arguments, cwd=directory, status=status).stderr


def write_reads(directory, roms):
    """Selects each slot twice. A clk_sys ROM must hold its last output while deselected."""
    generator, lines, last = random.Random(1), [], {}
    for slot in (0, 1, 2, 0, 2, 1):
        for n, rom in enumerate(roms):
            if not (rom.used and (addresses := rom.list_addresses(slot))):
                continue
            words = rom.words
            if n in last and rom.clock == "sys" and not rom.pages:
                lines.append(f"{slot} {n} 0 0 {last[n]:x}\n")
            for address in (addresses[0], addresses[-1], *generator.choices(addresses, k=60)):
                last[n] = words[address]
                lines.append(f"{slot} {n} 1 {address} {last[n]:x}\n")
                if generator.random() < 0.3:
                    lines.append(f"{slot} {n} 0 {generator.choice(addresses)} {last[n]:x}\n")
    lines.append("0 0 1 5 0\n")  # a page that the game does not have
    (directory / "reads.txt").write_text("".join(lines))


@pytest.fixture(scope="module")
def plan_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("pool")
    run_planner(directory, ROMS)
    write_reads(directory, ROMS)
    return directory


def test_every_rom_reads_its_words_in_rtl_simulation(plan_directory):
    simulate(
        TESTBENCHES / "rom_pool_tb.v",
        plan_directory,
        f"-I{plan_directory}",
        plan_directory / "top.v",
        READER,
        *SOURCES,
    )


def test_every_rom_reads_its_words_after_yosys_flattens_it(plan_directory):
    sources = " ".join(map(str, [*SOURCES, ROOT / "rtl/cdc/cross_level.v"]))
    script = f"read_verilog -lib {READER} {TESTBENCHES}/USRMCLK.v; "
    script += (
        f"read_verilog -defer -I. -I{ROOT}/rtl top.v {sources}; hierarchy -check -top top; proc; "
    )
    script += "script pool_plan.ys; flatten; opt_clean; check -assert; write_verilog flat.v"
    run("yosys", "-q", "-p", script, cwd=plan_directory)
    simulate(TESTBENCHES / "rom_pool_tb.v", plan_directory, plan_directory / "flat.v", READER)


def test_the_pool_is_as_large_as_the_largest_game(plan_directory):
    """Snake has 2 banks of sprites, one half empty, and 4 of wide words. Of its two small ROMs on
    the system clock, one moves into that half."""
    header = (plan_directory / "pool_plan.vh").read_text()
    assert re.search(r"POOL_BANKS (\d+)", header)[1] == "7"
    pooled = set(re.findall(r'"\w+/(\S+)\.hex"', header))
    assert pooled == {"shelf/sprites", "shelf/waves", "covers", "wide", "mask", "table"}


def test_each_slot_ends_with_its_crc(plan_directory):
    header = (plan_directory / "pool_plan.vh").read_text()
    word_counts = [int(last) + 1 for last in re.findall(r"\? 16'd(\d+)", header)]
    offsets = [int(first, 16) - 0x280000 for first in re.findall(r"\? 24'h(\w+)", header)]
    data = (plan_directory / "pool.bin").read_bytes()
    slots = zip(offsets, word_counts, strict=True)
    assert data == b"".join(append_crc(data[offset:][: 2 * count]) for offset, count in slots)


def test_new_words_change_the_data_and_not_the_plan(tmp_path):
    def build_outputs():
        run_planner(tmp_path, ROMS[2:5])
        names = ("pool.bin", "pool_plan.vh", "pool_plan.ys", "pool_wiring.vh")
        return [(tmp_path / name).read_bytes() for name in names]

    before = build_outputs()
    (tmp_path / "arcade/covers.hex").write_text("0\n" * 5000)
    after = build_outputs()
    assert before[0] != after[0] and len(before[0]) == len(after[0]) and before[1:] == after[1:]


def test_oversized_game_is_rejected_by_name(tmp_path):
    errors = run_planner(tmp_path, [Rom("snakes/film.hex", 16, 56 * 1024 + 1)], status=1)
    assert "the ROMs of snakes need more than 56 block RAMs: shorten ARCADE" in errors


def test_short_hex_file_is_rejected(tmp_path):
    (tmp_path / "snake").mkdir()
    (tmp_path / "snake/short.hex").write_text("00\n01\n")
    errors = run_planner(tmp_path, [Rom("snake/short.hex", 8, 256)], status=1)
    assert "snake/short.hex:3: expected one of 256 words of 8 bits" in errors
