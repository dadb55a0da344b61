"""Generated test images. PHOTO=FILE in the environment replaces the generated photo."""

import os
from pathlib import Path

import numpy as np
from measure import ROOT
from numpy.typing import NDArray
from PIL import Image


def generate_fractal_noise(
    random: np.random.Generator, size: tuple[int, int]
) -> NDArray[np.float64]:
    """Noise whose amplitude falls with frequency, as in a natural scene; mean 0, deviation 1."""
    total = np.zeros(size[::-1])
    for octave in range(9):
        grid = random.normal(size=(3 << octave, 4 << octave)).astype(np.float32)
        layer = Image.fromarray(grid).resize(size, Image.Resampling.BICUBIC)
        total += np.asarray(layer) * 0.6**octave
    return np.asarray((total - total.mean()) / total.std())


def generate_photo(size: tuple[int, int]) -> Image.Image:
    if "PHOTO" in os.environ:
        user_photo = Image.open(ROOT / os.environ["PHOTO"]).convert("RGB")
        return user_photo.resize(size, Image.Resampling.LANCZOS)
    random = np.random.default_rng(1)
    light, warmth, tint = (generate_fractal_noise(random, size)[..., None] for _ in range(3))
    pixels = 120 + 50 * light + warmth * [28, 2, -30] + tint * [-8, 10, -6]
    pixels += random.normal(0, 1.5, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def generate_art(size: tuple[int, int]) -> Image.Image:
    """A level of 64 distinct 8x8 tiles, in 15 colors and transparent, as RGBA."""
    random = np.random.default_rng(2)
    colors = np.column_stack([random.integers(0, 16, (16, 3)) * 17, [0] + [255] * 15])
    tiles = random.integers(0, 16, (64, 8, 4)).repeat(2, axis=2)
    level = tiles[random.integers(0, 64, (size[1] // 8, size[0] // 8))]
    return Image.fromarray(colors[level.swapaxes(1, 2).reshape(size[::-1])].astype(np.uint8))


def save_image(image: Image.Image, directory: Path, name: str, extension: str = "png") -> Path:
    path = directory / f"{name} {image.width}x{image.height}.{extension}"
    image.save(path, quality=90)
    return path
