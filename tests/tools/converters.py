"""Runs the converters in a test's temporary directory, and generates and reads their files."""

import os
import re
from pathlib import Path

import numpy as np
from PIL import Image
from project import BUILD, run

# A sanitizer's own status is 1, which would look like a rejected input.
SANITIZERS = {"ASAN_OPTIONS": "exitcode=99:detect_leaks=0", "UBSAN_OPTIONS": "exitcode=99"}
TRANSPARENT = (0, 0, 0, 0)


def get_tool_path(name, checked=True):
    return BUILD / ("checked/bin" if checked else "bin") / name


def run_tool(command, *extra_arguments, checked=True, **options):
    """Runs `command`, split at spaces, under ASan and UBSan unless `checked` is false."""
    name, *arguments = command.split()
    options = {"cwd": Path.cwd(), "env": os.environ | SANITIZERS, **options}
    return run(get_tool_path(name, checked), *arguments, *extra_arguments, **options)


def read_words(command, *extra_arguments, **options):
    return [int(word, 16) for word in run_tool(command, *extra_arguments, **options).stdout.split()]


def run_expecting_error(command, *extra_arguments, status=1):
    """Returns stderr of a run that must exit with `status` and change no file."""
    mtimes_before = {path: path.stat().st_mtime_ns for path in Path.cwd().iterdir()}
    result = run_tool(command, *extra_arguments, status=status)
    assert result.stdout == ""
    assert {path: path.stat().st_mtime_ns for path in Path.cwd().iterdir()} == mtimes_before
    return result.stderr


def measure_peak_memory(command, status=0):
    """Returns the peak RSS in bytes of the build without sanitizers, and its stderr."""
    name, *arguments = command.split()
    timed_command = "/usr/bin/time", "-f", "%M", get_tool_path(name, checked=False), *arguments
    message = run(*timed_command, cwd=Path.cwd(), status=status).stderr
    return 1024 * int(message.split()[-1]), message


def read_hex(path):
    return [int(word, 16) for word in Path(path).read_text().split()]


def read_header(path):
    matches = re.findall(
        r"^localparam (\w+) = (?:'d)?(\d+);$", Path(path).read_text(), re.MULTILINE
    )
    return {name: int(value) for name, value in matches}


def to_signed(values, bits):
    return [value - (value >> (bits - 1) << bits) for value in values]


def save_image(pixels, path="in.png", **options):
    """Rows of gray, RGB or RGBA pixels."""
    Image.fromarray(np.array(pixels, np.uint8)).save(path, **options)


def load_image(path):
    """As RGBA, with every fully transparent pixel zeroed."""
    pixels = np.array(Image.open(path).convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


def generate_noise(*shape, seed=0, below=256):
    return np.random.default_rng(seed).integers(0, below, shape)


def generate_art(height, width, colors=15, seed=0):
    """Random RGBA pixels: transparent, or one of some colors that are exact in RGB444."""
    color_words = np.random.default_rng(seed).permutation(0xF00)[:colors]
    palette = [TRANSPARENT] + [
        ((c >> 8) * 17, (c >> 4 & 15) * 17, (c & 15) * 17, 255) for c in color_words
    ]
    return np.array(palette)[generate_noise(height, width, seed=seed, below=colors + 1)]


def generate_photo(height=96, width=128):
    """Smooth RGB with a little noise."""
    smooth = Image.fromarray(generate_noise(6, 8, 3).astype(np.uint8)).resize((width, height))
    return (np.asarray(smooth) + generate_noise(height, width, 3, below=7) - 3).clip(0, 255)


def compute_psnr(expected, shown):
    return 10 * np.log10(255**2 / np.mean((expected[..., :3] - shown[..., :3].astype(float)) ** 2))
