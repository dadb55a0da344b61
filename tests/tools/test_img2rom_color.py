"""img2rom: from pixels to color words, palettes and indices."""

import os
from pathlib import Path

import numpy as np
import pytest
from converters import (
    TRANSPARENT,
    compute_psnr,
    generate_art,
    generate_noise,
    generate_photo,
    load_image,
    read_hex,
    read_words,
    run_expecting_error,
    run_tool,
    save_image,
)
from PIL import Image
from project import public_data

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
MAGENTA, BLACK = (255, 0, 255, 255), (0, 0, 0, 255)
FIELDS = {"rgb444": (4, 4, 4), "rgb332": (3, 3, 2), "rgb565": (5, 6, 5), "rgb888": (8, 8, 8)}


def find_nearest_level(samples, bits):
    levels = np.linspace(0, 255, 2**bits)
    return np.abs(samples[..., None] - levels).argmin(-1)


@pytest.mark.parametrize("color", FIELDS)
def test_every_sample_goes_to_the_nearest_level_with_red_highest(color):
    pixels = np.stack([np.random.default_rng(i).permutation(256) for i in range(3)], -1)
    save_image([pixels])
    expected = 0
    for channel, bits in enumerate(FIELDS[color]):
        expected = expected << bits | find_nearest_level(pixels[:, channel], bits)
    assert read_words(f"img2rom in.png --color {color}") == expected.tolist()


@pytest.mark.parametrize(("color", "bits"), [("gray4", 4), ("gray8", 8), ("mono", 1)])
def test_gray_is_the_nearest_level_to_luma(color, bits):
    pixels = np.concatenate([generate_noise(200, 3), np.arange(256).repeat(3).reshape(-1, 3)])
    save_image([pixels])
    expected = find_nearest_level(pixels @ [0.299, 0.587, 0.114], bits)
    assert read_words(f"img2rom in.png --color {color}") == expected.tolist()


def test_alpha_under_128_gets_the_key_and_no_opaque_pixel_does():
    save_image(
        [[(9, 9, 9, 127), (9, 9, 9, 128), (250, 0, 255, 255), (255, 7, 255, 255), BLACK, GREEN]]
    )
    assert read_words("img2rom in.png") == [0xF0F, 0x111, 0xE0F, 0xF1F, 0x000, 0x0F0]
    assert read_words("img2rom in.png --color gray4") == [0, 1, 6, 6, 1, 9]
    assert (
        read_words("img2rom in.png --color mono")
        == read_words("img2rom in.png --mask")
        == [0] + [1] * 5
    )
    assert read_words("img2rom in.png --transparent 00ff00") == [
        0x0F0,
        0x111,
        0xF0F,
        0xF0F,
        0,
        0x1F0,
    ]
    assert read_words("img2rom in.png --color rgba8888")[:2] == [0x0909097F, 0x09090980]


def test_without_alpha_the_key_is_an_ordinary_color_unless_the_option_names_it():
    save_image([[RED, MAGENTA, (254, 0, 255, 255)]])
    assert read_words("img2rom in.png") == [0xF00, 0xF0F, 0xF0F]
    assert read_words("img2rom in.png --transparent #FF00FF") == [0xF00, 0xF0F, 0xE0F]
    assert read_words("img2rom in.png --transparent ff00ff --bpp 2") == [1, 0, 2]


@pytest.mark.parametrize(
    ("pixels", "options", "indices", "palette"),
    [
        ([BLUE, RED, BLUE, GREEN], "", [0, 1, 0, 2], [0x00F, 0xF00, 0x0F0, 0]),
        ([BLUE, TRANSPARENT, RED, (1, 2, 3, 99)], "", [1, 0, 2, 0], [0xF0F, 0x00F, 0xF00, 0]),
        ([BLUE, RED], "--transparent 0", [1, 2], [0xF0F, 0x00F, 0xF00, 0]),
        ([BLUE, TRANSPARENT, RED], "--transparent 1", [0, 1, 2], [0x00F, 0xF0F, 0xF00, 0]),
        ([TRANSPARENT, RED], "--transparent 3", [3, 0], [0xF00, 0, 0, 0xF0F]),
        ([RED, (250, 3, 0, 255), BLUE], "", [0, 0, 1], [0xF00, 0x00F, 0, 0]),
        ([TRANSPARENT, MAGENTA], "", [0, 1], [0xF0F, 0xF0F, 0, 0]),
        ([TRANSPARENT], "", [0], [0xF0F, 0, 0, 0]),
    ],
)
def test_the_palette_is_in_order_of_appearance(pixels, options, indices, palette):
    save_image([pixels])
    assert read_words(f"img2rom in.png --bpp 2 --palette-out colors.hex {options}") == indices
    assert read_hex("colors.hex") == palette


@pytest.mark.parametrize("bpp", [1, 2, 4, 8])
def test_colors_that_exactly_fit_are_lossless_and_one_more_is_reported(bpp):
    pixels = generate_art(64, 64, colors=2**bpp - 1)
    save_image(pixels)
    command = f"img2rom in.png -q --bpp {bpp} --transparent {2**bpp - 1} --preview preview.png"
    assert run_tool(command).stderr == ""
    assert np.array_equal(load_image("preview.png"), pixels)
    save_image(generate_art(64, 64, colors=2**bpp))
    assert f"quantized to {2**bpp - 1}" in run_tool(command).stderr


@pytest.mark.parametrize(
    ("color", "bpp"),
    [("rgb444", 1), ("rgb444", 4), ("rgb444", 8), ("rgb332", 4), ("rgb565", 8), ("rgb888", 8)]
    + [("rgba8888", 4), ("gray4", 2), ("gray8", 4)],
)
def test_quantization_uses_every_entry(color, bpp):
    pixels = np.dstack([generate_photo(), generate_noise(96, 128)])
    save_image(pixels)
    indices = read_words(f"img2rom in.png --color {color} --bpp {bpp} --palette-out colors.hex")
    assert len(set(indices)) == 2**bpp
    assert len(set(read_hex("colors.hex")[1:])) == 2**bpp - 1
    min_alpha = 1 if color == "rgba8888" else 128
    assert np.array_equal(np.array(indices) == 0, pixels[..., 3].ravel() < min_alpha)


@pytest.mark.parametrize(("bpp", "spread"), [(4, 6), (8, 20)])
def test_a_low_contrast_image_still_fills_the_palette(bpp, spread):
    save_image(np.random.default_rng(1).normal(119, spread, (96, 128, 3)).clip(0, 255))
    indices = read_words(f"img2rom in.png --bpp {bpp} --palette-out colors.hex")
    assert len(set(indices)) == len(set(read_hex("colors.hex"))) == 2**bpp


@pytest.mark.parametrize("bpp", [4, 8])
def test_quantization_beats_median_cut_and_is_deterministic(bpp):
    pixels = generate_photo()
    save_image(pixels)
    command = f"img2rom in.png --bpp {bpp} --preview preview.png"
    roms = [run_tool(command, env=os.environ | {"OMP_NUM_THREADS": n}, checked=False) for n in "13"]
    assert roms[0].stdout == roms[1].stdout
    reference = np.asarray(Image.open("in.png").quantize(2**bpp).convert("RGB"))
    assert (
        compute_psnr(pixels, load_image("preview.png"))
        > compute_psnr(pixels, np.round(reference / 17) * 17) + 0.5
    )


@pytest.mark.parametrize("options", ["", "--color mono", "--color rgb332", "--palette grays.txt"])
def test_dither_keeps_the_mean_that_rounding_loses(options):
    save_image(np.full((64, 64), 59))
    Path("grays.txt").write_text("000\n888\nfff\n")
    errors = []
    for dither in ("", "--dither"):
        run_tool(f"img2rom in.png --preview preview.png {options} {dither}")
        errors.append(np.abs(load_image("preview.png")[..., :3].mean((0, 1)) - 59).max())
    assert errors[1] < 1.5 and errors[0] > 7


@pytest.mark.parametrize("options", ["", "--bpp 4"])
def test_dither_leaves_exact_colors_unchanged(options):
    save_image(generate_art(16, 16))
    assert read_words(f"img2rom in.png {options} --dither") == read_words(
        f"img2rom in.png {options}"
    )


@pytest.mark.parametrize(
    "content",
    [
        "000000\n0000ff\n00ff00\nff0000",
        "\ufeff#000000\r\n\r\n#0000FF\r\n#00FF00\r\n#FF0000\r\n",
        "# sky and grass\n000, 0x0000ff, '#0f0';\"#ff0000ff\" // the last\n",
        "#sunset\n000000\r0000ff\r00ff00\rff0000\r",
        ";paint.net Palette File\n;Colors: 4\nFF000000\nFF0000ff\nFF00ff00\nFFff0000\n",
        "GIMP Palette\nName: A\nColumns: 4\n#\n  0   0   0\tBlack\n0 0 255\n0 255 0 A b\n255 0 0\n",
        "GIMP Palette\nChannels: RGBA\n0 0 0 255\n0 0 255 255\n0 255 0 255\n255 0 0 255\n",
        [[BLACK, BLUE, GREEN, RED]],
        np.repeat(np.repeat([[BLACK, BLUE], [GREEN, RED]], 8, 0), 8, 1),
    ],
    ids=["plain", "windows", "mixed", "comment", "paint", "gimp", "aseprite", "swatch", "image"],
)
def test_a_palette_file_fixes_colors_and_order(content):
    if isinstance(content, str):
        Path("fixed").write_bytes(content.encode())
    else:
        save_image(content, "fixed", format="png")
    for pixels, indices in [
        ([RED, BLACK, BLUE], [3, 0, 1]),
        ([RED, TRANSPARENT, GREEN], [3, 0, 2]),
    ]:
        save_image([pixels])
        assert read_words("img2rom in.png --palette fixed --palette-out colors.hex") == indices
        assert read_hex("colors.hex") == [0x000, 0x00F, 0x0F0, 0xF00]


def test_a_fixed_palette_reports_missing_colors_and_keeps_similar_entries_distinct():
    Path("fixed").write_text("000000 fe0000 ff0000 0000ff")
    save_image([[RED, (254, 0, 0, 255), (0, 40, 200, 255)]])
    result = run_tool("img2rom in.png --palette fixed")
    assert result.stdout.split() == ["2", "1", "3"] and "0028c8 is not in" in result.stderr
    save_image([[TRANSPARENT, BLACK]])
    result = run_tool("img2rom in.png --palette fixed")
    assert result.stdout.split() == ["0", "1"] and "at the transparent index" in result.stderr
    assert read_words("img2rom in.png --palette fixed --transparent 255") == [255, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ff0000\n\nff00\n", "fixed:3: 'ff00' is not a color"),
        ("#ff0000\n#ff00zz\n", "fixed:2: '#ff00zz' is not a color"),
        ("ff0000\n#gg0000\n", "fixed:2: '#gg0000' is not a color"),
        ("ff0000\n255 128 100\n", "fixed:2: '255 128 100' looks decimal"),
        ("ffff0000\n", "alpha first or last"),
        ("GIMP Palette\n1 2 256\n", "fixed:2: expected 3 numbers"),
        ("// nothing\n", "no color"),
        ("000 111 222 333 44a\n", "5 entries, but --bpp 2"),
        ("abc\n" * 257, "fixed:257: more than 256"),
        ("a\0b\0c\0", "UTF-8"),
    ],
    ids=range(10),
)
def test_a_bad_palette_file_is_rejected(content, cause):
    save_image([[RED]])
    Path("fixed").write_text(content)
    assert cause in run_expecting_error("img2rom in.png --bpp 2 --palette fixed")


def test_swatches_make_one_color_table_and_serve_as_palettes():
    table = []
    for name, bpp in (("ship", 4), ("rock", 2)):
        save_image(generate_art(8, 8, colors=2**bpp - 2, seed=bpp))
        indices = read_words(f"img2rom in.png --bpp {bpp} --palette-out {name}.png")
        assert read_words(f"img2rom in.png --palette {name}.png") == indices
        table.append((indices, read_words("img2rom in.png")))
    colors = read_words("img2rom ship.png rock.png --bank 16")
    assert len(colors) == 32
    for bank, (indices, direct) in enumerate(table):
        assert [colors[16 * bank + index] for index in indices] == direct


def test_real_art_is_lossless_and_real_photos_stay_close():
    directory = public_data("real")
    for name in ("tiny_dungeon", "tiny_creatures", "grassland_terrain", "grassland_entities"):
        options = "--color rgb888 --bpp 8 --tiles 16x16 --flips --map-out map.hex --pack 3"
        run_tool(f"img2rom {options} -o rom.hex --preview preview.png", directory / f"{name}.png")
        assert np.array_equal(load_image("preview.png"), load_image(directory / f"{name}.png"))
    for name in ("coffee_640x480.png", "rocket.jpg"):
        run_tool(
            "img2rom --bpp 8 -o rom.hex --preview preview.png", directory / name, checked=False
        )
        pixels = load_image(directory / name)
        assert (
            compute_psnr(pixels, load_image("preview.png"))
            > compute_psnr(pixels, np.round(pixels / 17) * 17) - 0.5
        )
    for name in ("topdown_tiles.png", "topdown_characters.png"):
        run_tool(
            "img2rom --bpp 4 -o rom.hex --preview preview.png", directory / name, checked=False
        )
        assert np.array_equal(
            load_image("preview.png")[..., 3] > 0, load_image(directory / name)[..., 3] >= 128
        )
