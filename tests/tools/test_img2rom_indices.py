"""Indexed PNG, BMP and GIF files keep their indices and their palette order."""

import os
import struct
from pathlib import Path

import numpy as np
import pytest
from converters import (
    SANITIZERS,
    generate_noise,
    load_image,
    read_header,
    read_hex,
    read_words,
    run_expecting_error,
    run_tool,
)
from PIL import Image
from project import public_data

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

KEY = 0xF0F
COLORS = [0x00F, 0xF00, 0x0F0, 0xF00]  # entries 1 and 3 are equal
SIXTEEN_COLORS = [0x10F + 0x010 * i for i in range(16)]


def create_indexed(indices, colors=COLORS):
    """`colors` are RGB444 words."""
    image = Image.fromarray(np.array(indices, np.uint8))
    image.putpalette([17 * (color >> shift & 15) for color in colors for shift in (8, 4, 0)])
    return image


def save_indexed(indices, colors=COLORS, path="in.png", **options):
    create_indexed(indices, colors).save(path, optimize=False, **options)


def convert_indexed(arguments):
    """Returns the indices, the palette, the header's TRANSPARENT and the warnings."""
    result = run_tool(f"img2rom -q {arguments} -o rom.hex --palette-out colors.hex --header rom.vh")
    transparent_index = read_header("rom.vh")["ROM_TRANSPARENT"]
    return read_hex("rom.hex"), read_hex("colors.hex"), transparent_index, result.stderr


@pytest.mark.parametrize("path", ["in.png", "in.bmp", "in.gif"])
@pytest.mark.parametrize("options", ["--bpp 2", "--bpp 2 --dither", "--palette {}"])
def test_indices_and_duplicate_and_unused_entries_are_kept(path, options):
    save_indexed([[3, 1, 0], [1, 3, 3]], path=path)
    assert convert_indexed(f"{path} {options.format(path)}") == ([3, 1, 0, 1, 3, 3], COLORS, 0, "")


def test_pngsuite_indices_and_palettes_equal_pillows():
    images = [(path, Image.open(path)) for path in public_data("pngsuite").glob("*3p0?.png")]
    assert len(images) > 50
    for path, image in images:
        command = "img2rom --bpp 8 --color rgb888 --palette-out colors.hex"
        assert read_words(command, path, checked=False) == np.ravel(image).tolist(), path
        image.apply_transparency()
        entries = np.reshape(image.getpalette("RGBA"), (-1, 4)).tolist()
        expected = [r << 16 | g << 8 | b if a >= 128 else 0xFF00FF for r, g, b, a in entries]
        assert read_hex("colors.hex") == expected + [0] * (256 - len(expected)), path


@pytest.mark.parametrize("bit_count", [1, 4, 8])
@pytest.mark.parametrize("layout", ["bottom-up", "top-down", "OS/2"])
def test_each_bmp_layout_keeps_its_indices(bit_count, layout):
    indices = generate_noise(3, 11, below=2**bit_count)
    table = generate_noise(2**bit_count, 3, seed=1).astype(np.uint8)
    bits = (indices[..., None] >> np.arange(bit_count)[::-1] & 1).reshape(3, -1)
    rows = np.packbits(np.pad(bits, [(0, 0), (0, -bits.shape[1] % 32)]), axis=1)
    if layout == "OS/2":
        header = struct.pack("<IHHHH", 12, 11, 3, 1, bit_count) + table.tobytes()
    else:
        header = struct.pack("<IiiHH24x", 40, 11, -3 if layout == "top-down" else 3, 1, bit_count)
        header += np.pad(table, [(0, 0), (0, 1)]).tobytes()
    data = (rows if layout == "top-down" else rows[::-1]).tobytes()
    Path("in.bmp").write_bytes(struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + data)
    colors = [int.from_bytes(entry.tobytes(), "little") for entry in table]
    actual = convert_indexed(f"in.bmp --bpp {bit_count} --color rgb888")
    assert actual == (indices.ravel().tolist(), colors, 0, "")


def test_renumber_and_its_variable_compact_in_order_of_appearance():
    save_indexed([[3, 2, 1, 0]])
    assert convert_indexed("in.png --bpp 2 --renumber") == (
        [0, 1, 0, 2],
        [0xF00, 0x0F0, 0x00F, 0],
        0,
        "",
    )
    environment = os.environ | SANITIZERS | {"IMG2ROM_RENUMBER": "1"}
    assert read_words("img2rom in.png --bpp 2", env=environment) == [0, 1, 0, 2]
    assert read_words("img2rom in.png --palette in.png", env=environment) == [0, 1, 0, 3]
    assert read_words("img2rom in.png --bpp 2 --keep-indices", env=environment) == [3, 2, 1, 0]
    assert "exclude" in run_expecting_error(
        "img2rom in.png --bpp 2 --renumber --keep-indices", status=2
    )


@pytest.mark.parametrize("path", ["in.png", "in.gif"])
def test_the_transparent_entry_keeps_its_index_unless_the_option_moves_it(path):
    save_indexed([[3, 2, 1, 0]], path=path, transparency=2)
    Path("list.txt").write_text("00f f00 f0f f00")
    expected = [3, 2, 1, 0], [0x00F, 0xF00, KEY, 0xF00], 2, ""
    for options in (
        "--bpp 2",
        "--bpp 2 --transparent 2",
        f"--palette {path}",
        "--palette list.txt",
    ):
        assert convert_indexed(f"{path} {options}") == expected
    *swapped, warning = convert_indexed(f"{path} --bpp 2 --transparent 0")
    assert swapped == [[3, 0, 1, 2], [KEY, 0xF00, 0x00F, 0xF00], 0]
    assert "opaque index 0 (0000ff) becomes 2" in warning


def test_a_reserved_index_stays_opaque_in_an_image_that_is_its_own_palette():
    save_indexed([[2, 0], [1, 0]], COLORS[:3])
    for options in ("", "--palette in.png"):
        *actual, warning = convert_indexed(f"in.png --bpp 2 --transparent 0 {options}")
        assert actual == [[2, 3, 1, 3], [KEY, 0xF00, 0x0F0, 0x00F], 0] and "becomes 3" in warning


def test_the_key_color_makes_its_entry_transparent():
    save_indexed([[3, 2, 1, 0]], path="in.bmp")
    assert convert_indexed("in.bmp --bpp 2 --transparent 00ff00") == ([3, 2, 1, 0], COLORS, 2, "")


def test_several_transparent_entries_merge_only_on_request():
    save_indexed([[3, 2, 1, 0]], transparency=bytes([255, 0, 100]))
    *kept, warning = convert_indexed("in.png --bpp 2")
    assert kept == [[3, 2, 1, 0], [0x00F, KEY, KEY, 0xF00], 1] and "--transparent 1" in warning
    assert convert_indexed("in.png --bpp 2 --transparent 1")[0] == [3, 1, 1, 0]


def test_a_transparent_index_beyond_the_palette_moves_to_an_unused_one():
    save_indexed([[2, 15, 0]], SIXTEEN_COLORS, transparency=15)
    indices, _, transparent_index, warning = convert_indexed("in.png --bpp 2")
    assert (indices, transparent_index) == ([2, 3, 0], 3) and "index 15 does not fit" in warning


def test_layout_options_keep_indices_and_distinguish_duplicate_entries():
    save_indexed([[3, 3, 1, 1], [0, 2, 0, 2]])
    assert read_words("img2rom in.png --bpp 2 --frames 2x2") == [3, 3, 0, 2, 1, 1, 0, 2]
    assert read_words("img2rom in.png --bpp 2 --tiles 2x1 --map-out map.hex") == [3, 3, 1, 1, 0, 2]
    assert read_hex("map.hex") == [0, 1, 2, 2]
    assert read_words("img2rom in.png in.png --bpp 2 --pack 4 --bank 3") == [0x5F, 0x88, 0] * 2
    assert read_words("img2rom in.png --bpp 2 --resize 4x4") == [3, 3, 1, 1] * 2 + [0, 2, 0, 2] * 2


def test_several_images_share_the_entries_that_each_uses():
    save_indexed([[1, 0]], [0x111, 0x222])
    save_indexed([[3, 1]], [0x999, 0x222, 0x333, 0x444], "b.gif")
    assert convert_indexed("in.png b.gif --bpp 2") == (
        [1, 0, 3, 1],
        [0x111, 0x222, 0x333, 0x444],
        0,
        "",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("high.png --bpp 2", "high.png: index 9 does not fit --bpp 2"),
        ("high.png --bpp 2 --palette high.png", "high.png: index 9 does not fit --bpp 2"),
        ("in.png high.png --bpp 4", "high.png: index 1 has another color"),
        ("in.png rgb.png --bpp 4", "rgb.png: has no indices"),
        ("in.png --bpp 4 --resize 3x1", "--resize blends"),
        ("in.png --bpp 2 --transparent 0", "no index for transparent pixels"),
        ("local.gif --bpp 4", "frames do not share one palette"),
    ],
)
def test_indices_that_cannot_be_kept_are_renumbered_with_a_warning(arguments, cause):
    save_indexed([[3, 2, 1, 0]])
    save_indexed([[9, 1]], SIXTEEN_COLORS, "high.png")
    Image.open("in.png").convert("RGB").save("rgb.png")
    second_frame = create_indexed([[1, 0]], SIXTEEN_COLORS)
    save_indexed([[1, 0]], path="local.gif", save_all=True, append_images=[second_frame])
    *actual, warning = convert_indexed(arguments)
    assert (*actual, "") == convert_indexed(f"{arguments} --renumber") and cause in warning


@pytest.mark.parametrize("path", ["in.gif", "in.png"])
def test_an_animation_with_one_palette_keeps_its_indices(path):
    frames = np.repeat(generate_noise(1, 6, 6, below=16), 3, axis=0)
    frames[1, 2:4, 1:3], frames[2, 5] = 7, 12
    images = [create_indexed(frame, SIXTEEN_COLORS) for frame in frames[1:]]
    save_indexed(frames[0], SIXTEEN_COLORS, path, save_all=True, append_images=images)
    assert convert_indexed(f"{path} --bpp 4") == (frames.ravel().tolist(), SIXTEEN_COLORS, 0, "")


def test_an_indexed_palette_file_gives_its_table_without_the_padding():
    save_indexed([[2, 0], [0, 0]], COLORS + [0] * 252, "colors.bmp")
    create_indexed([[2, 1, 0]]).convert("RGB").save("rgb.png")
    assert convert_indexed("rgb.png --palette colors.bmp") == ([2, 1, 0], COLORS, 0, "")
    save_indexed([[3, 0, 1]], [0x0F0, 0x00F, 0x000, 0xF00])
    assert read_words("img2rom in.png --palette colors.bmp") == [3, 2, 0]


@pytest.mark.soak
def test_the_rom_decodes_to_the_image_with_any_numbering(soak):
    random = np.random.default_rng(2)
    for _ in range(600 if soak else 20):
        paths = [f"{i}.{random.choice(['png', 'gif'])}" for i in range(random.integers(1, 3))]
        colors = random.choice(SIXTEEN_COLORS, 32).tolist()
        for path in paths:
            entries = random.choice(random.choice([16, 20]), 7, replace=False)
            options = {"transparency": int(entries[0])} if random.integers(2) else {}
            save_indexed(random.choice(entries, (4, 4)), colors, path, **options)
        option = random.choice(["", f"--transparent {random.integers(16)}"])
        indices, palette, _, _ = convert_indexed(
            f"{' '.join(paths)} --bpp 4 {option} --preview preview.png"
        )
        expected = np.vstack([load_image(path) for path in paths])
        assert np.array_equal(load_image("preview.png"), expected)
        assert [palette[index] for index in indices] == read_words("img2rom", *paths, checked=False)


def test_the_summary_says_that_words_are_indices_unless_a_palette_is_written():
    save_indexed([[3, 2, 1, 0]])
    for options in ("--bpp 2", "--palette in.png"):
        assert "words are palette indices" in run_tool(f"img2rom in.png {options}").stderr
    for options in ("", "--mask", "--bpp 2 -q", "--bpp 2 --palette-out colors.hex"):
        assert "indices" not in run_tool(f"img2rom in.png {options}").stderr
