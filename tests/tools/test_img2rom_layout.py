"""img2rom: frames, tiles, packing, scaling, and the summary."""

import numpy as np
import pytest
from converters import (
    TRANSPARENT,
    generate_art,
    generate_noise,
    generate_photo,
    load_image,
    measure_peak_memory,
    read_header,
    read_hex,
    read_words,
    run_expecting_error,
    run_tool,
    save_image,
)

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

GRAY = "img2rom in.png --color gray8"


def slice_cells(pixels, width, height):
    return [
        pixels[y : y + height, x : x + width]
        for y in range(0, pixels.shape[0], height)
        for x in range(0, pixels.shape[1], width)
    ]


def list_mirrored_tiles(tile):
    return [tile, tile[:, ::-1], tile[::-1], tile[::-1, ::-1]]


def test_frames_are_consecutive():
    pixels = generate_noise(6, 15)
    save_image(pixels)
    assert read_words(f"{GRAY} --frames 5x2") == np.ravel(slice_cells(pixels, 5, 2)).tolist()


def test_pack_puts_the_first_pixel_lowest_and_pads_the_last_word():
    save_image([[1, 2, 3, 4, 5]])
    assert run_tool(f"{GRAY} --pack 3").stdout == "030201\n000504\n"
    assert "136 bits; the limit is 128" in run_expecting_error(f"{GRAY} --pack 17", status=2)


def test_a_mask_combines_with_frames_and_pack():
    save_image(np.dstack([np.zeros((2, 4)), [[255, 0, 0, 128], [255, 255, 127, 0]]]))
    assert read_words("img2rom in.png --mask --frames 2x2 --pack 2") == [0b01, 0b11, 0b10, 0b00]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--frames 4x4", "in.png: 10x8 does not divide into frames of 4x4"),
        ("--tiles 5x3 --map-out map.hex", "in.png: 10x8 does not divide into tiles of 5x3"),
        ("--frames 5x8 --tiles 2x2 --map-out map.hex", "5x8 does not divide into tiles of 2x2"),
        ("--size 8x10", "in.png: the image is 10x8, and must be 8x10"),
        ("--tiles 2x2 --map-out map.hex --map-bits 4", "20 distinct tiles, but --map-bits 4"),
        ("--resize 16384x16384", "64 megapixels"),
    ],
)
def test_a_size_mismatch_is_rejected_with_both_sizes(options, cause):
    save_image(generate_noise(8, 10))
    assert cause in run_expecting_error(f"{GRAY} -o rom.hex {options}")


@pytest.mark.parametrize("flips", ["", "--flips"])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 2), (3, 2), (1, 5)])
def test_the_map_rebuilds_the_image_from_tiles_that_are_all_distinct(width, height, flips):
    pixels = generate_noise(12 * height, 14 * width, below=2)
    save_image(pixels)
    command = f"{GRAY} --tiles {width}x{height} {flips} --map-out map.hex --header t.vh"
    tiles = np.reshape(read_words(command), (-1, height, width))

    distinct_tiles = []
    for cell in slice_cells(pixels, width, height):
        if not any(
            variant.tolist() in distinct_tiles
            for variant in list_mirrored_tiles(cell)[: 4 if flips else 1]
        ):
            distinct_tiles.append(cell.tolist())
    assert tiles.tolist() == distinct_tiles

    sizes = read_header("t.vh")
    bits = sizes["T_TILE_NUMBER_BITS"]
    assert bits == (len(tiles) - 1).bit_length() == sizes["T_MAP_WIDTH"] - (2 if flips else 0)
    assert (sizes["T_TILES"], sizes["T_MAP_COLUMNS"], sizes["T_MAP_ROWS"]) == (len(tiles), 14, 12)
    rebuilt = [
        list_mirrored_tiles(tiles[word % 2**bits])[word >> bits] for word in read_hex("map.hex")
    ]
    assert np.array_equal(rebuilt, slice_cells(pixels, width, height))


def test_map_bits_sets_the_position_of_the_mirror_bits():
    save_image([[1, 2, 2, 1]])
    run_tool(f"{GRAY} --tiles 2x1 --flips --map-bits 8 --map-out map.hex")
    assert read_hex("map.hex") == [0x000, 0x100]


def test_several_images_start_on_new_words_and_share_a_palette():
    save_image([[10, 20, 10]], "a.png")
    save_image([[30], [20]], "b.png")
    command = "img2rom a.png b.png --color gray8 --bpp 4 --pack 2 --header all.vh"
    assert read_words(command) == [0x10, 0x00, 0x12]
    assert read_words(f"{command} --bank 4") == [0x10, 0, 0, 0, 0x12, 0, 0, 0]
    assert read_header("all.vh")["ALL_B_OFFSET"] == 4


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--pack 7 --bank 5",
        "--bpp 4 --frames 4x6 --pack 32",
        "--bpp 8 --transparent 255 --tiles 2x1 --flips --map-out map.hex --pack 5",
        "--color rgba8888 --frames 4x6 --tiles 2x3 --map-out map.hex --pack 3",
    ],
)
def test_the_preview_undoes_every_layout(options):
    wide, narrow = generate_art(12, 16, colors=3), generate_art(6, 8, colors=3, seed=1)
    save_image(wide, "wide.png")
    save_image(narrow, "narrow.png")
    run_tool(f"img2rom narrow.png wide.png --preview preview.png {options}")
    expected = np.concatenate([np.pad(narrow, ((0, 0), (0, 8), (0, 0))), wide])
    assert np.array_equal(load_image("preview.png"), expected)


def test_the_preview_shows_the_rounding():
    pixels = generate_noise(8, 8, 3)
    save_image(pixels)
    run_tool("img2rom in.png --preview preview.png")
    assert np.array_equal(load_image("preview.png")[..., :3], np.round(pixels / 17) * 17)


def test_an_integer_scale_of_pixel_art_makes_no_new_color():
    small = generate_art(4, 6)
    large = small.repeat(3, 0).repeat(2, 1)
    for source, expected in ((small, large), (large, small)):
        save_image(source)
        run_tool(
            f"img2rom in.png --resize {expected.shape[1]}x{expected.shape[0]} --preview preview.png"
        )
        assert np.array_equal(load_image("preview.png"), expected)


def test_shrinking_averages_light_and_ignores_transparent_color():
    save_image(np.indices((32, 32)).sum(0) % 2 * 255)
    assert all(abs(gray - 188) <= 2 for gray in read_words(f"{GRAY} --resize 4x4"))
    save_image([[(0, 255, 0, 255)] * 9 + [(255, 0, 0, 0)] * 7] * 16)
    run_tool("img2rom in.png --resize 4x4 --preview preview.png")
    assert set(map(tuple, load_image("preview.png").reshape(-1, 4))) == {
        TRANSPARENT,
        (0, 255, 0, 255),
    }


def test_the_summary_is_one_line_and_the_header_does_not_depend_on_the_colors():
    headers = []
    for colors in (9, 5):
        save_image(generate_art(32, 64, colors))
        message = run_tool("img2rom in.png --bpp 4 --frames 16x16 --header ship.vh").stderr
        headers.append(read_header("ship.vh"))
    assert message == (
        "img2rom: in.png: 64x32, 8 frames, 6 colors, 2048 words of 4 = 8192 bits, "
        "block RAMs: 2 iCE40, 1 ECP5"
        "; the words are palette indices, and no --palette-out was given\n"
    )
    assert headers[0] == headers[1]
    assert (headers[0]["SHIP_FRAMES"], headers[0]["SHIP_FRAME_WIDTH"]) == (8, 16)


@pytest.mark.parametrize("color", ["rgb332", "rgb565", "rgb888", "rgba8888"])
def test_the_summary_counts_the_colors(color):
    save_image(generate_noise(40, 40, 3))
    result = run_tool(f"img2rom in.png --color {color}")
    assert f" {len(set(result.stdout.split()))} colors" in result.stderr


@pytest.mark.parametrize(
    "options", ["--bpp 8 --preview preview.png", "--color rgb888 --tiles 1x1 --map-out map.bin"]
)
def test_memory_stays_within_16_bytes_per_pixel(options):
    side = 1500  # just over 2^21 distinct pixels, where a table that doubles is at its worst
    save_image(
        generate_noise(side, side, 3) if "--tiles" in options else generate_photo(side, side),
        "in.bmp",
    )
    assert measure_peak_memory(f"img2rom in.bmp -o rom.bin {options}")[0] <= 16 * side**2 + 10e6
