"""Each tool's CPU time and peak memory on a small input, a typical one and one ten times that.

Each prepare_<tool> function writes an input of a given size into a directory,
and returns the arguments.
"""

import cmath
import random
import shutil
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path

from images import generate_art, generate_photo, save_image
from measure import BUILD, ROOT, Row, Rows, build_files, measure_cpu_ms, measure_peak_megabytes

MAX_GROWTH = 12  # in time and in memory, for ten times the input

Arguments = list[object]


def write_lines(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def prepare_img2rom(directory: Path, rows: int) -> Arguments:
    return [save_image(generate_art((640, rows)), directory, "art"), "--bpp", 4]


def prepare_wav2rom(directory: Path, ms: int) -> Arguments:
    with wave.open(str(directory / "noise.wav"), "wb") as sound:
        sound.setparams((1, 2, 44100, 0, "NONE", ""))
        sound.writeframes(random.Random(1).randbytes(2 * (44100 * ms // 1000)))
    return ["noise.wav", "--rate", 8000]


def prepare_trigrom(_: Path, entries: int) -> Arguments:
    return ["sin", "--entries", entries, "--bits", 16]


def prepare_homography(directory: Path, count: int) -> Arguments:
    generator, lines = random.Random(2), []
    for _ in range(count):
        x, y = generator.uniform(0, 640), generator.uniform(0, 480)
        u, v = (part / (1 + y / 900) + generator.gauss(0, 0.3) for part in (x + y / 5, y))
        lines.append(f"{x},{y},{u},{v}")
    return [write_lines(directory / "points.csv", lines)]


def prepare_roadrom(directory: Path, rows: int) -> Arguments:
    points = [cmath.rect(800 / cmath.tau, cmath.tau * (n % rows) / rows) for n in range(rows + 1)]
    lines = [f"{point.real:.4f},{point.imag:.4f},10" for point in points]
    return [write_lines(directory / "circle.csv", lines), "--ground-out", "ground.hex"]


def prepare_levelrom(_: Path, count: int) -> Arguments:
    levels = sorted(ROOT.glob("assets/bricks/levels/*.txt"))
    return [levels[n % len(levels)] for n in range(count)]


def prepare_textrom(directory: Path, count: int) -> Arguments:
    lines = ["ink white FFFFFF"]
    for n in range(count):
        lines += [f"page {n % 16}", f'{n // 16} centre "LINE {n}"']
    return [write_lines(directory / "text.txt", lines), "--rows-out", "rows.hex"]


def prepare_tunerom(directory: Path, notes: int) -> Arguments:
    part = " ".join(f"{200 + 3 * n}Hz" for n in range(notes))
    lines = ["instrument bell sine decay=300", "music tune", f"part bell {part}"]
    return [write_lines(directory / "sounds.txt", lines)]


def prepare_towerrom(directory: Path, groups: int) -> Arguments:
    shutil.copytree(ROOT / "assets/towers", directory / "towers", dirs_exist_ok=True)
    for path in directory.glob("towers/map*/waves.csv"):
        header = path.read_text().splitlines()[0]
        write_lines(path, [header, *(f"{1 + n // 10},slime,2,1,1" for n in range(groups))])
    return ["towers", "."]


def prepare_cardimage(directory: Path, count: int) -> Arguments:
    return [
        "--game",
        "bricks",
        *[save_image(generate_photo((64, 64)), directory, "photo")] * count,
        "-o",
        "card.img",
    ]


# The input generator, the unit of its size, a small size and a typical size.
TOOLS: list[tuple[Callable[[Path, int], Arguments], str, int, int]] = [
    (prepare_img2rom, "rows of 640 pixels", 8, 480),
    (prepare_wav2rom, "ms of sound, resampled", 100, 2000),
    (prepare_trigrom, "entries", 16, 1024),
    (prepare_homography, "points", 4, 100),
    (prepare_roadrom, "rows of a track", 30, 400),
    (prepare_levelrom, "levels", 1, 12),
    (prepare_textrom, "lines", 1, 24),
    (prepare_tunerom, "notes", 8, 96),
    (prepare_towerrom, "groups of monsters a map", 1, 12),
    (prepare_cardimage, "images", 1, 20),
]


def measure_rows() -> Rows:
    for prepare_input, unit, small, typical in TOOLS:
        tool = prepare_input.__name__.removeprefix("prepare_")
        build_files("needs/bench-tools", f"bin/{tool}")
        costs = []
        for size in (small, typical, 10 * typical):
            with tempfile.TemporaryDirectory() as name:
                directory = Path(name)
                command = BUILD / "bin" / tool, *prepare_input(directory, size)
                elapsed_ms = min(measure_cpu_ms(*command, cwd=directory) for _ in range(5))
                costs.append((elapsed_ms, measure_peak_megabytes(*command, cwd=directory)))
        yield Row(
            f"{tool}: {small}, {typical:,} and {10 * typical:,} {unit}",
            "; ".join(f"{ms:.1f} ms, {megabytes:.1f} MB" for ms, megabytes in costs),
            f"linear: the last within {MAX_GROWTH} times the second",
            all(last <= MAX_GROWTH * second for _, second, last in zip(*costs, strict=True)),
        )
