"""img2rom against stbi_load and pngquant, its tile search, and its memory, on one thread."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from images import generate_art, generate_photo, save_image
from measure import BUILD, Row, Rows, build_files, measure_cpu_ms, measure_peak_megabytes, run
from PIL import Image

SIZES = [(640, 480), (1920, 1080)]

Command = Sequence[object]


def build_command(image: Path, options: str) -> Command:
    return [BUILD / "bin/img2rom", image, "-o", "rom.hex", *options.split()]


def format_label(image: Path, options: str) -> str:
    return f"{image.name} `{options}`" if options else image.name


def measure_interleaved(directory: Path, *commands: Command, rounds: int) -> list[float]:
    """Each command's minimum CPU time in ms. Interleaving spreads load changes over all of them."""
    best = [float("inf")] * len(commands)
    for _ in range(rounds):
        for i, command in enumerate(commands):
            (directory / "rom.hex").unlink(missing_ok=True)
            best[i] = min(best[i], measure_cpu_ms(*command, cwd=directory))
    return best


def compare_with_stbi_load(image: Path, options: str) -> Row:
    reference_command = [BUILD / "bench/stbi_load", image]
    img2rom_ms, load_ms = measure_interleaved(
        image.parent, build_command(image, options), reference_command, rounds=10
    )
    measured = f"{img2rom_ms:.1f} ms, {img2rom_ms / load_ms:.2f} times `stbi_load` alone"
    return Row(format_label(image, options), measured, "2 times", img2rom_ms <= 2 * load_ms)


def compute_rgb444_psnr(original: Path, result: Path) -> float:
    expected, actual = (np.asarray(Image.open(p).convert("RGB"), float) for p in (original, result))
    return float(10 * np.log10(255**2 / np.mean((expected - np.round(actual / 17) * 17) ** 2)))


def compare_with_pngquant(image: Path, bpp: int) -> Row:
    directory = image.parent
    reference_command = ["pngquant", "--nofs", "-f", "-o", "theirs.png", 2**bpp, image]
    img2rom_ms, pngquant_ms = measure_interleaved(
        directory, build_command(image, f"--bpp {bpp}"), reference_command, rounds=2
    )
    run(*build_command(image, f"--bpp {bpp} --preview ours.png"), cwd=directory)
    img2rom_db, pngquant_db = (
        compute_rgb444_psnr(image, directory / f) for f in ("ours.png", "theirs.png")
    )
    return Row(
        f"{image.name} to {2**bpp} colors",
        f"{img2rom_ms:.0f} ms, {pngquant_ms / img2rom_ms:.1f} times as fast as `pngquant --nofs`; "
        f"{img2rom_db:.2f} dB to its {pngquant_db:.2f}",
        "twice as fast; PSNR in RGB444 no lower",
        pngquant_ms >= 2 * img2rom_ms and img2rom_db >= pngquant_db,
    )


def measure_tile_search(directory: Path) -> Row:
    random, us_per_tile = np.random.default_rng(3), {}
    for side in (512, 1024, 2048, 4096):
        noise = Image.fromarray(random.integers(0, 256, (side, side), np.uint8))
        options = "--tiles 8x8 --flips --map-out map.hex"
        (elapsed_ms,) = measure_interleaved(
            directory,
            build_command(save_image(noise, directory, "noise", "tga"), options),
            rounds=2,
        )
        us_per_tile[(side // 8) ** 2] = 1000 * elapsed_ms / (side // 8) ** 2
    return Row(
        "`--tiles 8x8 --flips` on noise, where every tile is distinct",
        "µs a tile: " + ", ".join(f"{us:.2f} of {tiles:,}" for tiles, us in us_per_tile.items()),
        "linear: within twice the least",
        max(us_per_tile.values()) <= 2 * min(us_per_tile.values()),
    )


def measure_memory(image: Path, options: str) -> Row:
    width, height = Image.open(image).size
    peak = measure_peak_megabytes(*build_command(image, options), cwd=image.parent)
    limit = 16 * width * height / 1e6 + 10
    target = f"{limit:.0f} MB: 16 bytes a pixel, plus 10 MB"
    return Row(format_label(image, options), f"{peak:.1f} MB at its peak", target, peak <= limit)


def measure_rows() -> Rows:
    build_files("bin/img2rom", "bench/stbi_load")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        for size in SIZES:
            png, jpeg = (
                save_image(generate_photo(size), directory, "photo", kind)
                for kind in ("png", "jpg")
            )
            yield compare_with_stbi_load(png, "")
            yield compare_with_stbi_load(jpeg, "")
            yield compare_with_stbi_load(jpeg, "--color rgb888")
            yield compare_with_stbi_load(
                save_image(generate_art(size), directory, "art"), "--bpp 4"
            )
            yield compare_with_stbi_load(
                save_image(generate_art(size).quantize(16), directory, "indexed art"), "--bpp 4"
            )
            yield compare_with_pngquant(png, 4)
            yield compare_with_pngquant(png, 8)
            yield measure_memory(png, "--bpp 8 --dither --preview ours.png")
            yield measure_memory(png, "--tiles 8x8 --flips --map-out map.hex")
        yield measure_tile_search(directory)
