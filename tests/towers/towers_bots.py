"""Input scripts for Towers, and bots that use only the mouse and read only the money."""

import math
import random

from simulator import Player
from towers_assets import (
    BOW,
    BUILD_BUTTON_OFFSETS,
    CANNON,
    GLUE,
    GUN,
    PLAY_BUTTON,
    SPEED_BUTTON,
    get_card_cell,
    get_cell_center,
)

PRESS_START = "1 start=1\n1 start=0\n"
MAX_GAME_FRAMES = 60_000

# ---- Each of these returns lines of an input script ----


def click_cell(cell, wide=False):
    x, y = get_cell_center(cell, wide)
    return f"1 mouse_x={x} mouse_y={y} mouse_left=1\n1 mouse_left=0\n"


def build_tower(cell, family, wide=False):
    dx, dy = BUILD_BUTTON_OFFSETS[family]
    return click_cell(cell, wide) + click_cell((cell[0] + dx, cell[1] + dy), wide)


def upgrade_tower(cell, wide=False):
    close_menu = "1 mouse_right=1\n1 mouse_right=0\n"
    return click_cell(cell, wide) + click_cell((cell[0], cell[1] - 1), wide) + close_menu


def sell_tower(cell, wide=False):
    return click_cell(cell, wide) + click_cell((cell[0], cell[1] + 1), wide)


def select_map(map_number, wide=False):
    return f"1 resolution={int(wide)}\n" + click_cell(get_card_cell(map_number), wide)


# ---- Bots ----


class ScriptPlayer(Player):
    """Runs scripts in lock step, and records them in `script` and their frames in `frames`."""

    def __init__(self, program="towers"):
        super().__init__(program)
        self.script, self.frames = "", []

    def run_script(self, script):
        """Returns the last frame."""
        self.script += script
        for line in script.splitlines():
            count, *settings = line.split()
            self.frames += self.steps(int(count), **dict(word.split("=") for word in settings))
        return self.frame


def play_plan(map_data, plan):
    """Plays a whole game, and buys each (cell, family) of `plan` as soon as it is affordable.

    A repeated cell is an upgrade.
    """
    with ScriptPlayer() as player:
        player.run_script(
            select_map(map_data.number) + click_cell(SPEED_BUTTON) + click_cell(PLAY_BUTTON)
        )
        levels, purchases = {}, list(plan)
        while player.frame.phase == "play":
            assert len(player.frames) < MAX_GAME_FRAMES, f"timeout: {player.frame}"
            cell, family = purchases[0] if purchases else (None, 0)
            level = levels.get(cell, 0)
            if cell and player.frame.money >= map_data.towers[family][level]["price"]:
                player.run_script(upgrade_tower(cell) if level else build_tower(cell, family))
                levels[cell] = level + 1
                purchases.pop(0)
            else:
                player.run_script("30\n")
        return player


def create_random_plan(map_data, seed):
    """Random families on random free cells. On average, every second purchase is an upgrade."""
    rng = random.Random(seed)
    towers = [(cell, rng.randrange(4)) for cell in rng.sample(map_data.free_cells, 32)]
    plan, upgrades = [], []
    for _ in range(3 * len(towers)):
        if towers and (not upgrades or rng.random() < 0.5):
            plan.append(towers.pop())
            upgrades += [plan[-1]] * 2
        else:
            plan.append(upgrades.pop(rng.randrange(len(upgrades))))
    return plan


def create_greedy_plan(map_data):
    """Mixed families, each on the free cell that covers the most path, and upgraded early."""
    plan, free_cells = [], list(map_data.free_cells)

    def take_best_cell(family):
        range_cells = map_data.towers[family][1]["range"] / 32

        def count_covered_cells(cell):
            return sum(math.dist(cell, path_cell) <= range_cells for path_cell in map_data.path)

        best_cell = max(free_cells, key=count_covered_cells)
        free_cells.remove(best_cell)
        return best_cell, family

    first_towers = [take_best_cell(family) for family in (GUN, GUN, CANNON, BOW)]
    plan += [first_towers[i] for i in (0, 1, 0, 2, 0, 2, 3, 2, 3, 3, 1, 1)]
    for family in (GLUE, CANNON, BOW, CANNON, GUN, BOW, CANNON, GLUE, BOW, GUN, BOW, CANNON):
        plan += [take_best_cell(family)] * 3
    return plan
