"""How long `make` takes, from nothing and after an edit. It works in a copy of the project."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from measure import (
    BUILD,
    ROOT,
    Row,
    Rows,
    build_files,
    list_arcade_games,
    measure_seconds,
    run,
    start_display,
)
from PIL import Image

WINDOW_TARGET, BITSTREAM_TARGET = 3, 5  # seconds from a PNG edit
IMAGE_NAMES = ["sprites.png", "bird.png", "monsters.png", "landscape.png", "logo.png"]
BOARDS = sorted(path.parent.name for path in ROOT.glob("boards/*/board.mk"))


def copy_project(directory: Path) -> Path:
    ignored = shutil.ignore_patterns(".*", "build", BUILD.name)
    return Path(shutil.copytree(ROOT, directory / "gatecade", ignore=ignored))


def copy_build_directory(project: Path) -> None:
    shutil.rmtree(project / "build")
    ignored = shutil.ignore_patterns("venv", "harnesses", "tests", "bench", "cabinet", "mypy")
    shutil.copytree(BUILD, project / "build", symlinks=True, ignore=ignored)
    (project / "build/venv").symlink_to(BUILD / "venv")


def edit_image(project: Path, game: str) -> None:
    """Swaps the last two neighbors that are opaque and differ, which adds no color."""
    path = next(path for name in IMAGE_NAMES for path in project.glob(f"assets/{game}/{name}"))
    image = Image.open(path)
    image.load()
    alpha = image.convert("RGBA").getchannel("A")
    for y in reversed(range(image.height)):
        for x in range(image.width - 1):
            left, right = image.crop((x, y, x + 1, y + 1)), image.crop((x + 1, y, x + 2, y + 1))
            is_opaque = alpha.getpixel((x, y)) == alpha.getpixel((x + 1, y)) == 255
            if is_opaque and left.tobytes() != right.tobytes():
                image.paste(right, (x, y))
                image.paste(left, (x + 1, y))
                image.save(path)
                return
    raise SystemExit(f"{path} has nothing to swap")


def edit_verilog(project: Path) -> None:
    """Adds a probe, so that the generated C++ changes too."""
    path = project / "rtl/games/flappy/flappy.v"
    path.write_text(path.read_text().replace("endmodule", "`PROBE(edited, 1)\nendmodule"))


def measure_rebuild_seconds(project: Path, game: str, command: list[str]) -> float:
    def read_roms() -> list[bytes]:
        return [path.read_bytes() for path in sorted(project.glob(f"build/**/{game}/*.hex"))]

    run(*command, cwd=project)
    before = read_roms()
    edit_image(project, game)
    elapsed_seconds = measure_seconds(*command, cwd=project)
    if read_roms() == before:
        raise SystemExit(f"the edit did not reach the ROMs of {game}")
    return elapsed_seconds


def format_edit_row(what: str, elapsed_seconds: dict[str, float], target: int) -> Row:
    if not elapsed_seconds:
        return Row(what, "not measured: run `make bitstreams` first", f"{target} s")
    summary = ", ".join(f"{game} {time:.1f}" for game, time in elapsed_seconds.items())
    return Row(what, f"{summary} s", f"{target} s", max(elapsed_seconds.values()) < target)


def measure_rows() -> Rows:
    games = [*list_arcade_games(), "arcade"]
    build_files(*(f"sim/{game}" for game in games))
    with tempfile.TemporaryDirectory() as directory, start_display() as display_prefix:
        project = copy_project(Path(directory))

        def get_make_command(*words: str) -> list[str]:
            return [*display_prefix, "make", "BUILD=build", "OPTIONS=--frames 1", *words]

        def measure_row(what: str, *words: str) -> Row:
            return Row(what, f"{measure_seconds(*get_make_command(*words), cwd=project):.1f} s")

        yield measure_row("`make play` to the first frame, from nothing", "play")
        build_only = "make", "BUILD=build", "play", "OPTIONS=--help"
        no_op = median(measure_seconds(*build_only, cwd=project) for _ in range(9))
        yield Row("Its build with nothing to do", f"{no_op:.2f} s", "0.3 s", no_op < 0.3)
        edit_verilog(project)
        yield measure_row("`make play` after a Verilog edit", "play")
        yield measure_row("Then `make play GAME=arcade`", "play", "GAME=arcade")
        yield measure_row("Then Flappy's two iCEBreaker images", "bitstream", "BOARD=icebreaker")

        copy_build_directory(project)
        for board in BOARDS:
            elapsed_seconds = {
                game: measure_rebuild_seconds(
                    project, game, get_make_command("bitstream", f"GAME={game}", f"BOARD={board}")
                )
                for game in games
                if (BUILD / board / f"{game}.report.json").exists()
            }
            yield format_edit_row(
                f"A PNG edit to a bitstream, {board}", elapsed_seconds, BITSTREAM_TARGET
            )
        elapsed_seconds = {
            game: measure_rebuild_seconds(project, game, get_make_command("play", f"GAME={game}"))
            for game in games
        }
        yield format_edit_row("A PNG edit to a playing window", elapsed_seconds, WINDOW_TARGET)
