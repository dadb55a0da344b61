"""An independent reader of Towers' CSV files, the screen layout, and modified copies of the game.

A cell is (column, row) of map.csv, and a point is (x, y) in screen pixels.
"""

import csv
import shutil
from functools import cache
from pathlib import Path

from project import BUILD, ROMS, ROOT, run

ASSETS = ROOT / "assets" / "towers"
MAP_NUMBERS = (1, 2, 3)
GUN, BOW, CANNON, GLUE = range(4)
PLAY_BUTTON, SPEED_BUTTON, MUTE_BUTTON = (16, -1), (17, -1), (18, -1)
BUILD_BUTTON_OFFSETS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]  # in cells, by family
WAVE_DELAY_TICKS = 256


def read_csv(path):
    """Returns the rows as dicts, with units removed from the keys and numbers as floats."""
    with open(path, newline="") as file:
        return [
            {
                name.split(" (")[0]: float(text) if text[0].isdigit() else text
                for name, text in row.items()
            }
            for row in csv.DictReader(file)
        ]


def write_csv(path, rows):
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def get_cell_center(cell, wide=False):
    return 32 * cell[0] + 16 + 80 * wide, 32 * cell[1] + 64 + 60 * wide


def get_card_cell(map_number):
    """Returns a cell inside the map's card on the selection screen."""
    return 5 * map_number - 1, 8


class MapData:
    """One map's grid and waves, with the tower and monster parameters."""

    def __init__(self, number, directory=ASSETS):
        self.number = number
        towers = read_csv(directory / "towers.csv")
        self.towers = [towers[start : start + 3] for start in range(0, 12, 3)]
        self.monsters = read_csv(directory / "monsters.csv")
        self.start_money = read_csv(directory / "maps.csv")[number - 1]["money"]
        self.groups = read_csv(directory / f"map{number}" / "waves.csv")
        self.wave_count = int(self.groups[-1]["wave"])
        grid = read_csv(directory / f"map{number}" / "map.csv")
        self.cells = {
            (x, y): letter for y, row in enumerate(grid) for x, letter in enumerate(row.values())
        }
        self.free_cells = [cell for cell, letter in self.cells.items() if letter == "."]
        self.path = trace_path(self.cells)


def trace_path(cells):
    path = [cell for cell, letter in cells.items() if letter == "S"]
    for _ in cells:
        x, y = path[-1]
        if cells[x, y] == "C":
            return path
        neighbors = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - set(path)
        path += [cell for cell in neighbors if cells.get(cell) in ("P", "C")]
    raise AssertionError(f"the path ends at {path[-1]}, before it reaches the cat")


load_map = cache(MapData)


def create_variant(directory, towers=None, monsters=None, waves=None):
    """Copies the simulator into `directory`, with modified ROMs. Returns its path, and map 1.

    `towers` and `monsters` override columns in every row; `waves` replaces every map's waves.
    The starting money is 999.
    """
    assets = shutil.copytree(ASSETS, directory / "assets")
    for name, overrides in ("towers.csv", towers), ("monsters.csv", monsters):
        write_csv(assets / name, [row | (overrides or {}) for row in read_csv(ASSETS / name)])
    write_csv(assets / "maps.csv", [{"map": number, "money": 999} for number in MAP_NUMBERS])
    if waves:
        columns = ("wave", "monster", "count", "gap", "strength")
        rows = [dict(zip(columns, row, strict=True)) for row in waves]
        for number in MAP_NUMBERS:
            write_csv(assets / f"map{number}" / "waves.csv", rows)

    roms = shutil.copytree(ROMS / "towers", directory / "roms" / "towers")
    run(BUILD / "bin" / "towerrom", assets, roms)
    (directory / "sim").mkdir()
    return Path(shutil.copy(BUILD / "sim" / "towers", directory / "sim")), MapData(1, assets)
