"""The layers: their resource use on an iCE40 UP5K, and the sprite limit per line."""

import json
import re
from bisect import bisect_left

import ice40
from measure import BUILD, ROOT, Row, Rows, build_files, run

WORK_DIRECTORY = BUILD / "bench" / "video"
TESTBENCH = "tests/video/unstretched/Vvideo_tb"


def measure_size(top: str, **parameters: object) -> str:
    """Synthesizes the module `top` without the sprite and tile ROMs."""
    names = "text_*", "playfield", "sprite_*", "tile_*", "line_buffer", "cross_*", "*rom"
    sources = [path for name in names for path in ROOT.glob(f"rtl/*/{name}.v")]
    values = " ".join(f"-set {name} {json.dumps(value)}" for name, value in parameters.items())
    script = [
        f"read_verilog -defer -I{ROOT}/rtl {' '.join(map(str, sorted(sources)))}",
        f"chparam {values} $abstract\\{top}; hierarchy -top {top}; rename -top top",
        "blackbox */sheet_rom */tile_rom %u %M; proc; flatten",
        "expose -evert c:*.sheet_rom c:*tile_rom",
    ]
    return ice40.measure_utilization("; ".join(script), BUILD / "roms")


def measure_size_rows() -> Rows:
    header = dict(re.findall(r"TEXT_(\w+) = (\d+)", (BUILD / "roms/flappy/text.vh").read_text()))
    text = {"PAGES": int(header["PAGES"]), "CODES": int(header["DEPTH"]), "DIGITS": 8}
    yield Row(
        "Flappy's text, with the font, on a UP5K", measure_size("text_layer", GAME="flappy", **text)
    )
    sprites = measure_size("playfield", GAME="swarm", SHEET_WORDS=16384)
    yield Row("Sprites, line buffers and colors, without the art", sprites)
    tiles = measure_size(
        "tile_layer", GAME="swarm", TILE_WORDS=4096, COLUMNS=50, ROWS=38, CELL_BITS=8
    )
    yield Row("A 50x38 map of 256 tiles, without the art", tiles)


def fits_on_line(count: int, width: int) -> bool:
    """Whether line 0 shows both the first and the last of `count` sprites, in a full list."""
    # The commands of tests/video/stub_game: opcode, x, y, image, width, height, two flips, bank.
    on_line = [(1, 1, 0, 1), *[(1, 201, 0, 2)] * (count - 2), (1, 401, 0, 3)]
    sprites = on_line + [(1, 0, 100, 0)] * (256 - count)
    commands = [(opcode, x, y, 0, width, 1, 0, 0, bank) for opcode, x, y, bank in sprites]
    words = ["".join(f"{field:04x}" for field in command) for command in commands]
    settings = [f"{opcode:04x}" + "0" * 32 for opcode in (3, 4, 0)]  # no scrolling, page 0, end
    (WORK_DIRECTORY / "scenes.hex").write_text("\n".join(words + settings) + "\n")
    run(BUILD / TESTBENCH, "+lines=1", cwd=WORK_DIRECTORY)
    pixels = re.findall("....", (WORK_DIRECTORY / "pixels.txt").read_text())
    return all(set(pixels[x : x + 16 * width]) == {f"00{bank}1"} for x, bank in ((1, 1), (401, 3)))


def measure_line_limit_row() -> Row:
    roms = {"palette": [f"{n:x}" for n in range(256)], "sprites": ["1111"] * 32768}
    blank_depths = {
        "tiles": 1024,
        "text_rows": 160,
        "text_codes": 4096,
        "text_font": 4096,
        "text_inks": 32,
    }
    (WORK_DIRECTORY / "stub_game").mkdir(exist_ok=True)
    for name, words in (
        roms | {name: ["0"] * depth for name, depth in blank_depths.items()}
    ).items():
        (WORK_DIRECTORY / "stub_game" / f"{name}.hex").write_text("\n".join(words) + "\n")

    def find_limit(width: int) -> int:
        return 1 + bisect_left(range(2, 257), True, key=lambda n: not fits_on_line(n, width))

    limits = ", ".join(f"{find_limit(width)} of {16 * width} pixels" for width in (1, 2, 4, 8))
    return Row("Sprites on one line at 640x480, by their width", limits)


def measure_rows() -> Rows:
    roms = "flappy/text_codes", "flappy/text_font", "swarm/palette"
    build_files(TESTBENCH, *(f"roms/{name}.hex" for name in roms))
    WORK_DIRECTORY.mkdir(parents=True, exist_ok=True)
    yield from measure_size_rows()
    yield measure_line_limit_row()
