"""The rules that build a game's ROMs from options.vh and images, and lint of the layers."""

import numpy as np
import pytest
from PIL import Image
from project import BUILD, ROOT, RTL_DIRECTORIES, run

SPRITES = "`define GAME_SPRITES\n"
TILES = """`define GAME_TILES 8  // pixels
`define GAME_MAP_COLUMNS 2
`define GAME_MAP_ROWS 2
`define GAME_MAP_BITS 1
"""
MAP = TILES + "`define GAME_MAP_PICTURE\n"


def make_roms(directory, options, status=0, **images):
    """Builds a game's ROMs from images of red levels, 0-15, of which 0 is transparent."""
    for subdirectory in ("rtl/games/trial", "assets/trial"):
        (directory / subdirectory).mkdir(parents=True)
    (directory / "rtl/games/trial/options.vh").write_text(options.replace("\n", "\r\n"))
    for name, levels in images.items():
        pixels = np.dstack([17 * levels, 0 * levels, 0 * levels, 255 * (levels > 0)])
        Image.fromarray(pixels.astype(np.uint8)).save(directory / "assets/trial" / f"{name}.png")
    (directory / "Makefile").write_text(
        f"GAMES := trial\nROMS := roms\nBUILD := {BUILD}\n"
        f"include {ROOT}/mk/functions.mk {ROOT}/mk/options.mk {ROOT}/mk/video.mk\n"
        ".DELETE_ON_ERROR:\nall: $(trial_ROMS:%=roms/trial/%.hex)\n"
    )
    errors = run("make", "all", cwd=directory, status=status).stderr
    roms = directory.glob("roms/trial/*.hex")
    return {
        rom.stem: np.array([int(w, 16) for w in rom.read_text().split()]) for rom in roms
    }, errors


def decode_red_levels(roms, name, bank):
    indices = (roms[name][:, None] >> np.arange(0, 16, 4) & 15).ravel()
    return np.where(indices, roms["palette"][16 * bank + indices] >> 8, 0)


def make_random_image(height, width):
    return np.random.default_rng(height).integers(16, size=(height, width))


def test_each_image_has_its_palette_bank(tmp_path):
    sprites, tiles, banks = (
        make_random_image(16, 128),
        make_random_image(8, 24),
        make_random_image(2, 16) | 1,
    )
    roms, _ = make_roms(tmp_path, SPRITES + TILES, sprites=sprites, tiles=tiles, banks=banks)
    assert (decode_red_levels(roms, "tiles", 0) == np.ravel(np.hsplit(tiles, 3))).all()
    assert (decode_red_levels(roms, "sprites", 1) == sprites.ravel()).all()
    assert (roms["palette"][32:64] >> 8 == banks.ravel()).all()


def test_palette_image_fixes_the_color_order(tmp_path):
    palette = np.arange(16)[None]
    roms, _ = make_roms(
        tmp_path, SPRITES, sprites=make_random_image(8, 128), sprites_colours=palette
    )
    assert set(roms) == {"sprites", "palette"}
    assert list(roms["palette"][17:32] >> 8) == list(range(1, 16))


@pytest.mark.parametrize(
    ("options", "name", "shape", "message"),
    [
        (SPRITES, "sprites", (8, 256), "must be 128 pixels wide"),
        (SPRITES, "sprites", (1032, 128), "at most 1024 pixels high"),
        (MAP, "map", (16, 24), "16x16"),
        (MAP, "map", (16, 16), "more distinct tiles than GAME_MAP_BITS"),
    ],
)
def test_invalid_image_is_rejected(tmp_path, options, name, shape, message):
    roms, errors = make_roms(tmp_path, options, status=2, **{name: make_random_image(*shape)})
    assert f"assets/trial/{name}.png" in errors and message in errors
    assert "sprites" not in roms and "tiles" not in roms


def test_error_names_the_missing_image(tmp_path):
    _, errors = make_roms(tmp_path, TILES, status=2)
    assert "assets/trial/tiles.png is missing" in errors


@pytest.mark.parametrize(
    "module, parameters",
    [
        ("playfield", {"SHEET_WORDS": 256}),
        ("playfield", {"SHEET_WORDS": 0}),
        ("tile_layer", {"TILE_WORDS": 16, "CELL_BITS": 1}),
        (
            "tile_layer",
            {"TILE_WORDS": 192, "TILE_SIZE": 16, "CELL_BITS": 16, "COLUMNS": 5, "ROWS": 64},
        ),
    ],
)
def test_layers_of_unusual_sizes_pass_lint(module, parameters):
    parameter_flags = [f"-G{name}={value}" for name, value in parameters.items()]
    search_flags = [f"-I{directory}" for directory in RTL_DIRECTORIES]
    run(
        "verilator",
        "--lint-only",
        "-Wall",
        *search_flags,
        *parameter_flags,
        f"rtl/video/{module}.v",
    )
