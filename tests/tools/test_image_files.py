"""Image decoding: every format, and truncated, damaged or oversized files."""

import csv
import hashlib
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from converters import (
    generate_art,
    generate_noise,
    generate_photo,
    load_image,
    measure_peak_memory,
    read_words,
    run_expecting_error,
    run_tool,
    save_image,
)
from PIL import Image, ImageOps, ImageSequence
from project import public_data

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

FORMATS = {
    "a.png": ("RGBA", {}),
    "a.bmp": ("RGB", {}),
    "indexed.bmp": ("P", {}),
    "a.tga": ("RGBA", {}),
    "gray.tga": ("L", {}),
    "indexed.tga": ("P", {}),
    "packed.tga": ("RGB", {"rle": True}),
    "a.gif": ("P", {}),
    "a.jpg": ("RGB", {"subsampling": 0}),
    "progressive.jpg": ("RGB", {"subsampling": 0, "progressive": True}),
}


def decode_pixels(path, checked=True):
    """RGBA bytes, one pixel a row."""
    text = run_tool("img2rom --color rgba8888", path, checked=checked).stdout
    return np.frombuffer(bytes.fromhex(text), np.uint8).reshape(-1, 4)


def write_sample_file(name):
    mode, options = FORMATS[name]
    Image.fromarray(generate_photo(19, 21).astype(np.uint8)).convert(mode).save(name, **options)


def test_pngsuite_decodes_as_libpng_does():
    directory = public_data("pngsuite")
    rows = list(csv.DictReader((directory / "expected.tsv").open(), delimiter="\t"))
    assert len(rows) == 161
    for row in rows:
        pixels = decode_pixels(directory / row["file"], checked=False)
        assert hashlib.sha256(pixels).hexdigest() == row["rgba8_sha256"], row["file"]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_decodes_as_pillow_does(name):
    write_sample_file(name)
    difference = np.abs(decode_pixels(name).astype(int) - load_image(name).reshape(-1, 4)).max()
    assert difference <= (3 if name.endswith("jpg") else 0)


@pytest.mark.parametrize("name", FORMATS)
def test_a_truncated_file_is_rejected_wherever_it_ends(name):
    write_sample_file(name)
    complete = Path(name).read_bytes()
    if name.endswith("tga"):
        complete = complete[:-26]  # its footer is optional
    for length in {
        *range(20, len(complete), len(complete) // 25),
        *range(len(complete) - 5, len(complete)),
    }:
        Path("cut").write_bytes(complete[:length])
        assert "truncated" in run_tool("img2rom cut", status=1, checked=False).stderr, length
    assert "cut: " in run_expecting_error("img2rom cut -o rom.hex")


def test_a_png_with_a_changed_bit_is_rejected():
    save_image(generate_noise(4, 4, 3), compress_level=0)
    damaged = bytearray(Path("in.png").read_bytes())
    damaged[-25] ^= 1  # in the last pixel
    Path("in.png").write_bytes(damaged)
    assert "IDAT: CRC error" in run_expecting_error("img2rom in.png")


@pytest.mark.soak
@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_never_crashes(name, soak):
    write_sample_file(name)
    random = np.random.default_rng(1)
    for _ in range(400 if soak else 4):
        damaged = bytearray(Path(name).read_bytes())
        damaged[random.integers(len(damaged))] ^= 1 << random.integers(8)
        Path("damaged").write_bytes(damaged)
        assert run_tool("img2rom damaged -o rom.hex", status=None).returncode in (0, 1)


@pytest.mark.parametrize(
    "content", [b"P6\n2 2\n65535\n" + bytes(24), b"8BPS\0\1" + bytes(99), b"a shopping list\n"]
)
def test_other_formats_are_rejected(content):
    Path("other").write_bytes(content)
    assert "not a PNG, JPEG, BMP, TGA or GIF" in run_expecting_error("img2rom other")


def test_a_top_down_bmp_and_a_pipe_are_read():
    head = struct.pack("<2sIIIIiiHH24x", b"BM", 62, 0, 54, 40, 1, -2, 1, 24)
    assert read_words("img2rom -", input=head + b"\0\0\xff\0\xff\0\0\0", text=False) == [
        0xF00,
        0x00F,
    ]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_exif_orientation_applies_to_a_jpeg(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    save_image(generate_photo(16, 24), "a.jpg", exif=exif, subsampling=0)
    run_tool("img2rom a.jpg --color rgb888 --preview preview.png")
    upright = np.asarray(ImageOps.exif_transpose(Image.open("a.jpg")), int)
    assert np.abs(load_image("preview.png")[..., :3] - upright).max() <= 3


def build_gif(width, height, frames):
    """Frames of (left, top, rows, disposal), in colors 1 to 3 and transparent 0."""
    data = b"GIF89a" + struct.pack("<HHBBB", width, height, 0x81, 2, 0)
    data += bytes([9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255])
    for left, top, rows, disposal in frames:
        data += bytes([0x21, 0xF9, 4, disposal << 2 | 1, 0, 0, 0, 0])
        data += struct.pack("<BHHHHB", 0x2C, left, top, len(rows[0]), len(rows), 0)
        codes = bytes([128, *np.ravel(rows), 129])  # clear, literals, end: all 8 bits wide
        data += bytes([7, len(codes)]) + codes + b"\0"
    return data + b";"


def test_gif_frames_are_kept_cleared_or_restored():
    keep, clear, restore = 1, 2, 3
    frames = [
        (0, 0, [[1, 1, 1]], keep),
        (1, 0, [[2, 0, 2]], restore),
        (0, 0, [[3, 0]], clear),
        (3, 0, [[3]], keep),
    ]
    Path("a.gif").write_bytes(build_gif(4, 1, frames))
    none, red, green, blue = 0xF0F, 0xF00, 0x0F0, 0x00F
    assert np.reshape(read_words("img2rom a.gif"), (4, 4)).tolist() == [
        [red, red, red, none],
        [red, green, red, green],
        [blue, red, red, none],
        [none, none, red, blue],
    ]


def test_an_opaque_gif_frame_with_too_few_pixels_is_rejected():
    opaque = build_gif(2, 2, [(0, 0, [[1, 2], [3, 1]], 0)]).replace(b"\xf9\4\1", b"\xf9\4\0")
    Path("a.gif").write_bytes(opaque)
    assert read_words("img2rom a.gif") == [0xF00, 0x0F0, 0x00F, 0xF00]
    Path("a.gif").write_bytes(opaque.replace(b"\6\x80\1\2\3\1", b"\5\x80\1\2\3"))
    assert "a frame lacks pixels" in run_expecting_error("img2rom a.gif")


@pytest.mark.parametrize(
    ("codes", "cause"),
    [(b"\x80\1\2\x84\1", "undefined LZW code 132"), (b"\1\1\2\3\1", "no LZW clear code")],
)
def test_a_gif_with_invalid_lzw_codes_is_rejected(codes, cause):
    valid = build_gif(2, 2, [(0, 0, [[1, 2], [3, 1]], 0)])
    Path("a.gif").write_bytes(valid.replace(b"\x80\1\2\3\1", codes))
    assert cause in run_expecting_error("img2rom a.gif")


def test_an_animation_decodes_as_pillow_does():
    frames = [generate_art(20, 24, seed=1)[..., :3] for _ in range(4)]
    for i, frame in enumerate(frames):
        frame[3 * i : 3 * i + 5, 4:9] = generate_noise(3, seed=i)
    first, *rest = (Image.fromarray(frame.astype(np.uint8)) for frame in frames)
    first.save("a.gif", save_all=True, append_images=rest)
    expected = [np.array(f.convert("RGBA")) for f in ImageSequence.Iterator(Image.open("a.gif"))]
    assert len(expected) == 4 and np.array_equal(
        decode_pixels("a.gif"), np.reshape(expected, (-1, 4))
    )


def build_header(extension, width, height):
    if extension == "png":
        chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
        return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + chunk + struct.pack(">I", zlib.crc32(chunk))
    if extension == "jpg":
        return b"\xff\xd8\xff\xc0" + struct.pack(">HBHHB3B", 11, 8, height, width, 1, 1, 0x11, 0)
    if extension == "bmp":
        return struct.pack("<2sIIIIiiHH24x", b"BM", 0, 0, 54, 40, width, height, 1, 24)
    if extension == "tga":
        return struct.pack("<3B9xHHBB", 0, 0, 2, width, height, 24, 0)
    return build_gif(width, height, [(0, 0, [[1]], 0)])


@pytest.mark.parametrize("extension", ["png", "jpg", "bmp", "tga", "gif"])
def test_an_oversized_image_is_rejected_before_decoding(extension):
    for size, limit in [((16385, 1), "16384 pixels per side"), ((8193, 8192), "64 megapixels")]:
        Path("large").write_bytes(build_header(extension, *size))
        peak, message = measure_peak_memory("img2rom large", status=1)
        assert f"{size[0]}x{size[1]}" in message and limit in message and peak < 20e6


def test_the_pixel_limit_applies_to_all_frames_together():
    Path("a.gif").write_bytes(build_gif(4096, 4096, [(0, 0, [[1]], 0)] * 5))
    peak, message = measure_peak_memory("img2rom a.gif", status=1)
    assert "5 frames of 4096x4096" in message and peak < 20e6


def test_the_maximum_width_is_accepted():
    save_image(np.zeros((1, 16384)))
    assert len(read_words("img2rom in.png")) == 16384
