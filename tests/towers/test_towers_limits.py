"""Full tables, and long runs of random clicks against a reference model of the shop."""

import math
import random
from collections import Counter

import pytest
from simulator import play, run
from towers_assets import (
    ASSETS,
    BUILD_BUTTON_OFFSETS,
    GUN,
    MAP_NUMBERS,
    PLAY_BUTTON,
    SPEED_BUTTON,
    MapData,
    create_variant,
    get_card_cell,
    get_cell_center,
)
from towers_bots import PRESS_START, build_tower, click_cell, select_map

CHEAP_TOWERS = {"price": 2, "refund": 1, "range": 240}


def fill_tower_table(map_data, center_cell, family=None, wide=False):
    """Returns a script that tries to build 33 towers, one over the limit, nearest to a cell."""
    cells = sorted(map_data.free_cells, key=lambda cell: math.dist(cell, center_cell))[:33]
    return "".join(
        build_tower(cell, i % 4 if family is None else family, wide) for i, cell in enumerate(cells)
    )


@pytest.mark.parametrize("wide", [False, True])
def test_full_tables_meet_the_clock_budget_without_sprite_overflow(wide, tmp_path):
    program, map_data = create_variant(
        tmp_path,
        towers=CHEAP_TOWERS | {"reload": 0.13, "speed": 120, "damage": 0, "glue": 0},
        waves=[(1, "slime", 60, 0.27, 1), (1, "bat", 30, 0.13, 1)],
    )
    script = (
        select_map(1, wide)
        + fill_tower_table(map_data, (9, 7), wide=wide)
        + click_cell(SPEED_BUTTON, wide)
        + PRESS_START
        + "650\n"
    )
    script += "1 draw=1\n" + click_cell((9, 7), wide) * 6  # opens a menu, and rewrites the tile map
    frames = run(program, script)  # the simulator fails a step that exceeds 8,000 clocks
    drawn_frames = frames[-12:]
    assert any(
        (f.monsters, f.towers, f.shots, f.sprites) == (64, 32, 64, 255) for f in drawn_frames
    )
    assert not any(frame.overflow for frame in drawn_frames)
    max_money_clocks = 999 + 2 * 250  # the largest price, and the largest bounty in both ticks
    assert max(frame.clocks for frame in frames) + max_money_clocks <= 8000


def test_full_monster_table_delays_spawns_and_drops_none(tmp_path):
    program, _ = create_variant(tmp_path, monsters={"speed": 240}, waves=[(1, "bat", 200, 0.07, 1)])
    frames = run(program, "1 developer=1\n" + PRESS_START + "2000")
    assert max(frame.monsters for frame in frames) == 64
    assert (frames[-1].phase, frames[-1].hatched) == ("won", 200)


def test_full_shot_table_delays_shots_and_drops_none(tmp_path):
    program, map_data = create_variant(
        tmp_path,
        towers=CHEAP_TOWERS | {"reload": 0.53, "speed": 60, "damage": 1},
        monsters={"health": 300, "armour": 0, "speed": 8},
        waves=[(1, "ogre", 1, 1, 1)],
    )
    frames = run(
        program, select_map(1) + fill_tower_table(map_data, (5, 4), GUN) + PRESS_START + "1100"
    )
    alive_frames = [frame for frame in frames if frame.monsters]
    full_frames = alive_frames[[frame.shots for frame in alive_frames].index(64) :]
    assert len(full_frames) > 200
    # Towers stay loaded, so a freed shot row is reused within 8 ticks.
    assert all(
        later.fired >= earlier.fired - earlier.shots + 64
        for earlier, later in zip(full_frames, full_frames[8:], strict=False)
    )
    kill_frame = frames[alive_frames[-1].frame]
    assert (
        alive_frames[-1].fired - alive_frames[-1].shots < 300 <= kill_frame.fired - kill_frame.shots
    )


class ShopModel:
    """The expected effect of clicks on the money and the towers, from README.md and the CSVs."""

    def __init__(self, assets):
        self.maps = {map_number: MapData(map_number, assets) for map_number in MAP_NUMBERS}
        self.map_data, self.selecting_map, self.game_over = self.maps[1], True, False
        self.event_counts = Counter()

    def apply_input(self, point, clicked, canceled, restarted):
        x, y = point
        cell = x // 32, (y - 48) // 32
        if restarted or (self.game_over and clicked and cell[0] == PLAY_BUTTON[0] and y < 48):
            self.selecting_map = True
        elif self.selecting_map:
            for map_number in MAP_NUMBERS:
                if -1 <= cell[0] - get_card_cell(map_number)[0] <= 2 and 7 <= cell[1] <= 9:
                    self.map_data, self.selecting_map = self.maps[map_number], not clicked
        else:
            if canceled or self.game_over:
                self.selected_cell = None
            elif clicked:
                self.apply_click(cell, x, y)
            return
        self.balance, self.towers, self.selected_cell = self.map_data.start_money, {}, None

    def apply_click(self, cell, x, y):
        selected_cell = self.selected_cell
        offset = selected_cell and (cell[0] - selected_cell[0], cell[1] - selected_cell[1])
        if selected_cell in self.towers and offset == (0, -1):
            self.buy_tower(*self.towers[selected_cell])
        elif selected_cell in self.towers and offset == (0, 1):
            family, level = self.towers.pop(selected_cell)
            self.balance += self.map_data.towers[family][level - 1]["refund"]
            self.selected_cell = None
            self.event_counts["sale"] += 1
        elif selected_cell and selected_cell not in self.towers and max(map(abs, offset)) == 1:
            quadrant = tuple(
                1 if a >= b else -1
                for a, b in zip((x, y), get_cell_center(selected_cell), strict=True)
            )
            if self.buy_tower(BUILD_BUTTON_OFFSETS.index(quadrant), 0):
                self.selected_cell = None
        else:
            is_free = self.map_data.cells.get(cell) == "." and len(self.towers) < 32
            self.selected_cell = cell if is_free or cell in self.towers else None
            self.event_counts["path"] += cell in self.map_data.path

    def buy_tower(self, family, level):
        if level == 3 or self.map_data.towers[family][level]["price"] > self.money:
            self.event_counts["refusal"] += 1
            return False
        self.balance -= self.map_data.towers[family][level]["price"]
        self.towers[self.selected_cell] = family, level + 1
        self.event_counts["upgrade" if level else "tower"] += 1
        return True


def generate_random_clicks(seed, frame_count):
    """Returns (point, left, right, restart) per frame. Nearby clicks are common, to hit menus."""
    rng, point, controls = random.Random(seed), (0, 0), []
    while len(controls) < frame_count:
        sample = rng.random()
        if sample < 0.04:
            point = get_cell_center(rng.choice([PLAY_BUTTON, PLAY_BUTTON, SPEED_BUTTON]))
        elif sample < 0.3:
            point = rng.randrange(640), rng.randrange(480)
        else:
            point = tuple(
                min(max(coordinate + rng.randint(-40, 40), 0), limit)
                for coordinate, limit in zip(point, (639, 479), strict=True)
            )
        cancel = rng.random() < 0.05
        controls.append((point, not cancel, cancel, rng.random() < 0.0005))
        controls += [(point, False, False, False)] * rng.choice([1, 1, 2, 20])
    return controls


@pytest.mark.soak
@pytest.mark.parametrize(("seed", "full_tables"), [(8, False), (9, False), (10, False), (8, True)])
def test_random_clicks_match_the_shop_model(seed, full_tables, soak, tmp_path):
    program, assets, frame_count = "towers", ASSETS, 300_000 if soak else 3000
    if full_tables:
        program, _ = create_variant(
            tmp_path,
            towers=CHEAP_TOWERS | {"speed": 120, "reload": 0.27},
            waves=[
                (wave, name, 40, 0.07, 9) for wave in (1, 2) for name in ("slime", "bat", "knight")
            ],
        )
        assets, frame_count = tmp_path / "assets", 100_000 if soak else 3000
    controls = generate_random_clicks(seed, frame_count)
    line_format = (
        "1 mouse_x={0[0]} mouse_y={0[1]} mouse_left={1:d} mouse_right={2:d} restart={3:d}\n"
    )
    model, maxima, previous_wave = ShopModel(assets), Counter(), 0
    bounties = [monster["bounty"] for monster in model.map_data.monsters]

    trace = play(program, "".join(line_format.format(*inputs) for inputs in controls))
    for inputs, frame in zip(controls, trace, strict=True):
        model.apply_input(*inputs)
        model.money, model.game_over = frame["money"], frame["phase"] in ("lost", "won")
        assert 0 <= frame["money"] == model.balance + frame["score"], frame
        assert frame["towers"] == len(model.towers), frame

        # One bounty is paid per tick, so the score may lag, but not past the end of the wave.
        earned = sum(frame[f"slain_{kind}"] * bounty for kind, bounty in enumerate(bounties))
        if frame["wave"] != previous_wave or frame["phase"] == "won":
            assert frame["score"] == earned, frame
        assert frame["score"] <= earned, frame
        maxima |= {name: frame[name] for name in ("monsters", "towers", "shots", "score", "clocks")}
        previous_wave = frame["wave"]

    print(model.event_counts, maxima)
    assert model.event_counts["tower"] and model.event_counts["path"]
    if full_tables:
        assert model.event_counts["upgrade"] and model.event_counts["sale"]
        assert (maxima["monsters"], maxima["towers"], maxima["shots"]) == (64, 32, 64)
    else:
        assert model.event_counts["refusal"] and (maxima["score"] or not soak)
