"""APNG animations and the eXIf orientation."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from converters import (
    generate_art,
    generate_noise,
    load_image,
    measure_peak_memory,
    read_words,
    run_expecting_error,
    run_tool,
)
from PIL import Image, ImageOps, ImageSequence

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

DISPOSE_NONE, DISPOSE_BACKGROUND, DISPOSE_PREVIOUS = range(3)
BLEND_SOURCE, BLEND_OVER = range(2)


def compress_rows(pixels):
    return zlib.compress(b"".join(b"\0" + row.tobytes() for row in np.array(pixels, np.uint8)))


def build_chunks(width, height, frames, default_image=None, palette=None):
    """An APNG as (type, data) pairs. A frame is (left, top, pixels, dispose_op, blend_op)."""
    color_type = 6 if palette is None else 3
    chunks = [(b"IHDR", struct.pack(">IIBB3x", width, height, 8, color_type))]
    chunks.append((b"acTL", struct.pack(">II", len(frames), 0)))
    if palette is not None:
        entries = palette.astype(np.uint8)
        chunks += [(b"PLTE", entries[:, :3].tobytes()), (b"tRNS", entries[:, 3].tobytes())]
    if default_image is not None:
        chunks.append((b"IDAT", compress_rows(default_image)))
    sequence_numbers = (struct.pack(">I", i) for i in range(3 * len(frames)))
    for index, (left, top, pixels, *operations) in enumerate(frames):
        fields = struct.pack(">4I2H2B", len(pixels[0]), len(pixels), left, top, 1, 10, *operations)
        chunks.append((b"fcTL", next(sequence_numbers) + fields))
        data = compress_rows(pixels)
        for part in (data[:5], data[5:]):
            is_default = index == 0 and default_image is None
            chunks.append(
                (b"IDAT", part) if is_default else (b"fdAT", next(sequence_numbers) + part)
            )
    return [*chunks, (b"IEND", b"")]


def write_png(chunks):
    records = (
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks
    )
    Path("in.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(records))


def generate_frames(seed, generate_pixels):
    """Frames for a canvas of 8x6, with random regions and operations."""
    random = np.random.default_rng(seed)
    frames = []
    for index in range(8):
        left, top = random.integers(4, size=2).tolist() if index else (0, 0)
        shape = (random.integers(1, 7 - top), random.integers(1, 9 - left)) if index else (6, 8)
        pixels = generate_pixels(*shape, seed=100 * seed + index)
        frames.append((left, top, pixels, random.integers(3), random.integers(2)))
    return frames


def compose_frames(frames):
    """The algorithm of the APNG specification, with Pillow's compositing."""
    canvas, results = Image.new("RGBA", (8, 6)), []
    for left, top, pixels, dispose_op, blend_op in frames:
        frame, previous = Image.fromarray(pixels.astype(np.uint8)), canvas.copy()
        (canvas.alpha_composite if blend_op == BLEND_OVER else canvas.paste)(frame, (left, top))
        results.append(np.array(canvas))
        if dispose_op == DISPOSE_BACKGROUND:
            canvas.paste(Image.new("RGBA", frame.size), (left, top))
        elif dispose_op == DISPOSE_PREVIOUS:
            canvas = previous
    return np.vstack(results)


def decode_frames(options=""):
    run_tool(f"img2rom in.png --color rgba8888 --preview preview.png {options}")
    return load_image("preview.png")


def decode_with_pillow():
    frames = ImageSequence.Iterator(Image.open("in.png"))
    return np.vstack([np.array(frame.convert("RGBA")) for frame in frames])


@pytest.mark.parametrize("seed", range(6))
def test_an_apng_decodes_as_pillow_does(seed):
    write_png(build_chunks(8, 6, generate_frames(seed, lambda *s, seed: generate_art(*s, 3, seed))))
    assert np.array_equal(decode_frames(), decode_with_pillow())
    assert np.array_equal(decode_frames("--first-frame"), decode_with_pillow()[:6])


@pytest.mark.parametrize("seed", range(3))
def test_partial_alpha_is_composited_and_a_separate_default_image_is_skipped(seed):
    frames = generate_frames(seed, lambda *s, seed: generate_noise(*s, 4, seed=seed) | 1)
    write_png(build_chunks(8, 6, frames, default_image=generate_noise(6, 8, 4)))
    assert np.abs(decode_frames().astype(int) - compose_frames(frames)).max() <= 1


@pytest.mark.parametrize("seed", range(3))
def test_an_indexed_apng_keeps_its_indices_through_every_operation(seed):
    palette = np.array([(9, 0, 0, 255), (8, 0, 0, 255), (0, 0, 0, 0), (7, 0, 0, 255)])
    frames = generate_frames(seed, lambda *s, seed: generate_noise(*s, seed=seed, below=4))
    write_png(build_chunks(8, 6, frames, palette=palette))
    expected = compose_frames([(*frame[:2], palette[frame[2]], *frame[3:]) for frame in frames])
    assert np.array_equal(palette[read_words("img2rom in.png --bpp 2")], expected.reshape(-1, 4))


@pytest.mark.parametrize("mode", ["L", "LA", "RGB"])
def test_pillows_animations_decode_in_other_color_types(mode):
    images = [
        Image.fromarray(generate_art(5, 7, seed=i).astype(np.uint8)).convert(mode) for i in range(3)
    ]
    images[0].save("in.png", save_all=True, append_images=images[1:])
    assert np.array_equal(decode_frames(), np.vstack([image.convert("RGBA") for image in images]))


def build_two_frames():
    return build_chunks(2, 2, [(0, 0, generate_art(2, 2), DISPOSE_NONE, BLEND_SOURCE)] * 2)


@pytest.mark.parametrize(
    ("chunk_index", "offset", "value", "cause"),
    [
        (1, 3, 3, "acTL declares 3 frames, and the file has 2"),
        (1, 3, 1, "more frames than acTL declares"),
        (1, 3, 0, "declares 0 frames"),
        (5, 3, 9, "out of sequence"),
        (5, 15, 1, "frame 2 is not within the image"),
        (5, 12, 255, "frame 2 is not within the image"),
        (5, 24, 3, "dispose_op"),
    ],
)
def test_an_inconsistent_apng_is_rejected(chunk_index, offset, value, cause):
    chunks = build_two_frames()
    name, data = chunks[chunk_index]
    chunks[chunk_index] = name, data[:offset] + bytes([value]) + data[offset + 1 :]
    write_png(chunks)
    assert cause in run_expecting_error("img2rom in.png")


def test_a_frame_without_data_or_with_a_wrong_checksum_is_rejected():
    chunks = build_two_frames()
    write_png(chunks[:6] + chunks[-1:])
    assert "no pixel data" in run_expecting_error("img2rom in.png")
    write_png(chunks)
    damaged = bytearray(Path("in.png").read_bytes())
    damaged[-17] ^= 1  # in the last fdAT chunk
    Path("in.png").write_bytes(damaged)
    assert "fdAT: CRC error" in run_expecting_error("img2rom in.png")


@pytest.mark.parametrize(
    ("position", "chunk", "cause"),
    [
        (2, (b"tRNS", bytes(3)), "tRNS: invalid"),  # more entries than PLTE has
        (2, (b"NEWc", b"?"), "NEWc: unhandled critical chunk"),
        (0, (b"CgBI", bytes(4)), "CgBI"),
    ],
)
def test_a_chunk_that_would_change_the_pixels_is_not_skipped(position, chunk, cause):
    chunks = [(b"IHDR", struct.pack(">IIBB3x", 2, 1, 8, 3)), (b"PLTE", b"\xff\0\0\0\0\xff")]
    chunks += [(b"gAMA", b"invalid"), (b"IDAT", compress_rows([[0, 1]])), (b"IEND", b"")]
    write_png(chunks)
    assert read_words("img2rom in.png") == [0xF00, 0x00F]
    write_png([*chunks[:position], chunk, *chunks[position:]])
    assert cause in run_expecting_error("img2rom in.png")


def test_a_frame_may_exceed_libpngs_default_chunk_limit():
    pixels = generate_noise(1500, 1500, 4) | 1  # 9 MB, stored below without compression
    rows = b"".join(b"\0" + row.tobytes() for row in pixels.astype(np.uint8))
    blank = np.zeros_like(pixels)
    *chunks, first_fdat, _, end = build_chunks(
        1500, 1500, [(0, 0, blank, DISPOSE_NONE, BLEND_SOURCE)], default_image=blank
    )
    write_png([*chunks, (b"fdAT", first_fdat[1][:4] + zlib.compress(rows, 0)), end])
    run_tool("img2rom in.png --color rgba8888 -o rom.bin", checked=False)
    assert Path("rom.bin").read_bytes() == pixels[..., ::-1].astype(np.uint8).tobytes()


def test_an_oversized_apng_is_rejected_before_decoding():
    write_png(
        build_chunks(4096, 4096, [(0, 0, generate_art(1, 1), DISPOSE_NONE, BLEND_SOURCE)] * 5)
    )
    peak, message = measure_peak_memory("img2rom in.png", status=1)
    assert "5 frames of 4096x4096" in message and peak < 20e6


@pytest.mark.soak
def test_damaged_chunks_with_correct_checksums_never_crash(soak):
    random = np.random.default_rng(3)
    frames = generate_frames(0, lambda *s, seed: generate_noise(*s, seed=seed, below=4))[:3]
    for _ in range(1500 if soak else 10):
        chunks = build_chunks(8, 6, frames, palette=generate_noise(4, 4) // 128 * 255)
        chunks.insert(4, (b"eXIf", create_exif(6).tobytes()[6:]))
        name, data = chunks.pop(index := random.integers(len(chunks) - 1))
        data = bytearray(data)
        data[random.integers(len(data))] = random.choice([0, 1, 2, 3, 255])
        for position in [[index], [index], [], random.integers(9, size=2)][random.integers(4)]:
            chunks.insert(position, (name, bytes(data[: random.choice([3, 999, 999, 999])])))
        write_png(chunks)
        assert run_tool("img2rom in.png --bpp 2", status=None).returncode in (0, 1)


def create_exif(orientation, byte_order=">"):
    exif = Image.Exif()
    exif.endian = byte_order
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_exif_orientation_applies_to_colors_indices_and_frames(orientation):
    exif = create_exif(orientation, "<>"[orientation % 2])

    def apply_orientation(pixels):
        file = io.BytesIO()
        Image.fromarray(pixels.astype(np.uint8)).save(file, "png", exif=exif)
        Path("in.png").write_bytes(file.getvalue())
        return np.array(ImageOps.exif_transpose(Image.open(file)))

    expected = apply_orientation(generate_art(3, 5))
    assert np.array_equal(decode_frames(), expected)

    indices = generate_noise(2, 3, 5, below=16)
    expected = apply_orientation(indices[0]).ravel().tolist()
    still_image = Image.fromarray(indices[0].astype(np.uint8))
    still_image.putpalette(range(48))
    still_image.save("in.png", exif=exif)
    size = "5x3" if orientation < 5 else "3x5"
    assert read_words(f"img2rom in.png --bpp 4 --size {size}") == expected

    expected = np.ravel([apply_orientation(frame) for frame in indices]).tolist()
    frames = [(0, 0, frame, DISPOSE_NONE, BLEND_SOURCE) for frame in indices]
    chunks = build_chunks(5, 3, frames, palette=generate_noise(16, 4) | 255)
    # After the pixel data, and with the JPEG identifier that some encoders leave in.
    write_png([*chunks[:-1], (b"eXIf", exif.tobytes()), chunks[-1]])
    assert read_words("img2rom in.png --bpp 4") == expected
