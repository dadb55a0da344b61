"""Benchmark inputs: scripts whose last frames are the scene that is timed."""

import random
import re
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

from measure import BUILD, ROOT, list_arcade_games, run

RECORDING_FRAMES = 500  # at most: enough to be well into every game
RANDOM_FRAMES = 140  # few enough that random input does not lose the game
BUTTONS = ["up", "down", "left", "right", "a", "b", "mouse_left", "mouse_right"]


class Scene(NamedTuple):
    name: str
    frames: list[str]  # the settings of each frame
    install_root: Path = BUILD  # holds sim/ and roms/


def expand_script(game: str, script: str) -> list[str]:
    """The settings of each frame of a script, without `resolution` and `draw`."""
    options = "--no-picture", "--record", "-", "--input", "-"
    recording = run(BUILD / "sim" / game, *options, script=script)
    frames = []
    for line in re.sub(r" (resolution|draw)=\d", "", recording).splitlines()[1:]:
        frame_count, _, settings = line.partition(" ")
        frames += [settings] + [""] * (int(frame_count) - 1)
    return frames


def load_demo_scene(game: str) -> Scene:
    demo = (ROOT / "assets" / game / "demo.txt").read_text()
    return Scene("recording", expand_script(game, demo)[:RECORDING_FRAMES])


def create_random_scene() -> Scene:
    """Unseeded. It never pauses, and never holds `restart`."""
    frames = ["", "start=1", "start=0"]
    while len(frames) < RANDOM_FRAMES:
        settings = {button: int(random.random() < 0.3) for button in BUTTONS}
        settings |= {"mouse_x": random.randrange(640), "mouse_y": random.randrange(480)}
        frames.append(" ".join(f"{name}={value}" for name, value in settings.items()))
        frames += [""] * random.randrange(12)
    return Scene("random", frames)


# ---- Towers' busiest wave, which normal play takes minutes to reach ----

MAP, WAVE = 3, 11  # the wave that fills the table of monsters
SITES = [(x, y) for y in (3, 4, 6) for x in (14, 16)] + [(x, 6) for x in range(7, 14)]
SITES += [(4, 3), (5, 3), (13, 8)]
FILLING_FRAMES = 770  # at double speed


def read_rows(path: Path) -> list[list[str]]:
    return [line.split(",") for line in path.read_text().splitlines()]


def write_rows(path: Path, rows: list[list[str]]) -> None:
    path.write_text("".join(",".join(row) + "\n" for row in rows))


def create_free_towers_install() -> Path:
    """A copy of the simulators in which the game begins with that wave, and towers cost nothing."""
    install_root = BUILD / "bench" / "towers"
    shutil.rmtree(install_root, ignore_errors=True)
    assets = Path(shutil.copytree(ROOT / "assets/towers", install_root / "assets"))
    shutil.copytree(BUILD / "roms", install_root / "roms")
    (install_root / "sim").mkdir()
    for program in ("towers", "arcade"):
        shutil.copy(BUILD / "sim" / program, install_root / "sim")

    waves, towers = assets / f"map{MAP}/waves.csv", assets / "towers.csv"
    header, *rows = read_rows(waves)
    write_rows(waves, [header] + [["1", *row[1:]] for row in rows if row[0] == str(WAVE)])
    header, *rows = read_rows(towers)
    write_rows(towers, [header] + [[*row[:2], "0", "0", *row[4:]] for row in rows])
    run(BUILD / "bin/towerrom", "-q", assets, install_root / "roms/towers")
    return install_root


def create_click_frames(column: int, row: int) -> list[str]:
    return [f"mouse_x={32 * column + 16} mouse_y={32 * row + 64} mouse_left=1", "mouse_left=0"]


def create_busiest_wave_scene() -> Scene:
    """Builds the towers at their second level, and waits for the table to fill."""
    frames = ["", *create_click_frames(5 * MAP - 1, 8)]
    for i, (x, y) in enumerate(SITES):
        frames += create_click_frames(x, y) + create_click_frames(
            x + (1 if i & 1 else -1), y + (1 if i & 2 else -1)
        )
        frames += (
            create_click_frames(x, y)
            + create_click_frames(x, y - 1)
            + ["mouse_right=1", "mouse_right=0"]
        )
    frames += create_click_frames(17, -1) + create_click_frames(16, -1) + [""] * FILLING_FRAMES
    return Scene("64 monsters at double speed", frames, create_free_towers_install())


# ---- The scene lists ----


@cache
def list_scenes(game: str) -> list[Scene]:
    """In ascending order of load. The last is scenes/<game>.txt, whose first line names it."""
    scenes = [Scene("title", [""] * 130), load_demo_scene(game), create_random_scene()]
    for path in ROOT.glob(f"bench/scenes/{game}.txt"):
        script = path.read_text()
        scenes.append(Scene(script.splitlines()[0].lstrip("# "), expand_script(game, script)))
    return scenes + ([create_busiest_wave_scene()] if game == "towers" else [])


def list_arcade_scenes(game: str) -> list[Scene]:
    menu_frames = ["right=1", "right=0"] * list_arcade_games().index(game) + ["a=1", "a=0"]
    return [scene._replace(frames=menu_frames + scene.frames) for scene in list_scenes(game)]
