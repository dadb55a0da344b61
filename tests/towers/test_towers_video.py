"""The rendered frames contain the PNG files' pixels, at the positions that the rules give."""

import math

import numpy as np
import pytest
from PIL import Image
from simulator import picture, run
from towers_assets import (
    ASSETS,
    BOW,
    BUILD_BUTTON_OFFSETS,
    CANNON,
    GLUE,
    GUN,
    MAP_NUMBERS,
    WAVE_DELAY_TICKS,
    create_variant,
    get_cell_center,
    load_map,
)
from towers_bots import (
    PRESS_START,
    ScriptPlayer,
    build_tower,
    click_cell,
    select_map,
    upgrade_tower,
)

MOVE_POINTER_AWAY = "1 mouse_x=480 mouse_y=0\n"
FORBIDDEN_ICON = 5  # its column in menu.png


def load_sprite(name, column=0, row=0, size=(32, 32)):
    """Returns one frame of a PNG file as RGBA, scaled by 2."""
    (width, height), image = size, np.array(Image.open(ASSETS / name).convert("RGBA"))
    frame = image[row * height : (row + 1) * height, column * width : (column + 1) * width]
    return frame.repeat(2, axis=0).repeat(2, axis=1)


def measure_match(screen, frame, point):
    """Returns the fraction of the opaque pixels of `frame`, centered on `point`, that match."""
    y, x = np.nonzero(frame[..., 3])
    actual = screen[y + point[1] - frame.shape[0] // 2, x + point[0] - frame.shape[1] // 2]
    return (actual == frame[y, x, :3]).all(axis=1).mean()


def measure_slime_match(screen, point):
    frames = [load_sprite("monsters.png", column, 0, (32, 48)) for column in range(4)]
    return max(
        measure_match(screen, variant, point)
        for frame in frames
        for variant in (frame, frame[:, ::-1])
    )


@pytest.mark.parametrize("map_number", MAP_NUMBERS)
def test_map_is_identical_in_both_modes_with_a_border_in_800x600(map_number):
    screen_640 = picture("towers", select_map(map_number) + MOVE_POINTER_AWAY)
    screen_800 = picture("towers", select_map(map_number, wide=True) + "1 mouse_x=560 mouse_y=60\n")
    assert (screen_800[60:540, 80:720] == screen_640).all()

    border = load_sprite("frame.png", size=(416, 304))
    assert (screen_800[12:590, :80] == border[:578, 16:96, :3]).all()
    assert (screen_800[12:44] == border[:32, 16:816, :3]).all()

    map_data = load_map(map_number)
    ground_tiles = [load_sprite(f"map{map_number}/terrain.png", i, 2, (16, 16)) for i in range(4)]
    is_plain = [
        any(measure_match(screen_640, tile, get_cell_center(cell)) == 1 for tile in ground_tiles)
        for cell in map_data.free_cells
    ]
    assert is_plain.count(False) <= 14  # the gate and the cat overlap neighboring cells
    cat_center = get_cell_center(map_data.path[-1])
    assert measure_match(screen_640, load_sprite("cat.png"), cat_center) > 0.8


def test_shipped_maps_have_no_free_ground_on_the_outer_ring():
    for map_number in MAP_NUMBERS:
        assert all(1 <= x <= 18 and 1 <= y <= 11 for x, y in load_map(map_number).free_cells)


def test_each_tower_type_matches_only_its_own_sprite(tmp_path):
    program, _ = create_variant(tmp_path, towers={"price": 1, "refund": 0})
    free_cells = [
        cell for cell in load_map(1).free_cells if cell[1] in (3, 6, 8) and 1 < cell[0] < 16
    ][::2]
    tower_cells = dict(enumerate(free_cells[:12]))
    script = "".join(
        build_tower(cell, row // 3) + upgrade_tower(cell) * (row % 3)
        for row, cell in tower_cells.items()
    )
    screen = picture(program, select_map(1) + script + MOVE_POINTER_AWAY)
    assert len(tower_cells) == 12
    for row, cell in tower_cells.items():
        assert [
            measure_match(screen, load_sprite("turrets.png", 0, other), get_cell_center(cell)) == 1
            for other in tower_cells
        ] == [other == row for other in tower_cells]


def test_a_turret_faces_the_monster_that_is_furthest_along(tmp_path):
    program, _ = create_variant(
        tmp_path,
        towers={"range": 240, "damage": 0, "reload": 2.1},
        monsters={"speed": 120},
        waves=[(1, "ogre", 1, 0.5, 1), (1, "slime", 3, 0.5, 1)],
    )
    turret_center, directions = get_cell_center((5, 8)), set()
    with ScriptPlayer(program) as player:
        player.run_script(
            select_map(1) + build_tower((5, 8), BOW) + MOVE_POINTER_AWAY + PRESS_START + "340\n"
        )
        for _ in range(22):
            player.run_script("15\n")
            frame = player.look()
            matches = [
                measure_match(frame.picture, load_sprite("turrets.png", d, 3 * BOW), turret_center)
                for d in range(16)
            ]
            dx, dy = frame.leader_x - turret_center[0], frame.leader_y - turret_center[1]
            expected_direction = math.atan2(dy, dx) * 8 / math.pi  # in sixteenths of a turn
            assert abs((np.argmax(matches) - expected_direction + 8) % 16 - 8) <= 1.3, frame
            directions.add(np.argmax(matches))
    assert len(directions) >= 10


@pytest.mark.parametrize(("map_number", "ticks", "going_down"), [(1, 300, True), (3, 200, False)])
def test_the_lower_monster_is_in_front(map_number, ticks, going_down, tmp_path):
    program, _ = create_variant(tmp_path, waves=[(1, "slime", 2, 0.27, 1)])
    script = select_map(map_number) + MOVE_POINTER_AWAY + PRESS_START
    last = run(program, script + f"{WAVE_DELAY_TICKS + ticks}\n1 draw=1")[-1]
    leader = last.leader_x, last.leader_y
    follower = last.leader_x, last.leader_y + (-12 if going_down else 12)
    lower, upper = (leader, follower) if going_down else (follower, leader)
    assert measure_slime_match(last.picture, lower) == 1
    assert 0.2 < measure_slime_match(last.picture, upper) < 0.8


def test_monster_shows_glue_tint_health_bar_and_explosion(tmp_path):
    program, _ = create_variant(
        tmp_path,
        towers={"damage": 13, "range": 240, "reload": 2.1, "glue": 1, "splash": 0},
        waves=[(1, "slime", 1, 4, 1)],
    )
    with ScriptPlayer(program) as player:
        player.run_script(
            select_map(1) + build_tower((5, 3), GLUE) + MOVE_POINTER_AWAY + PRESS_START + "300\n"
        )
        glued = player.look()
        x, y = glued.leader_x, glued.leader_y
        red, green, blue = glued.picture[y : y + 8, x - 6 : x + 6].mean(axis=(0, 1))
        assert green > red > blue

        player.run_script("70\n")
        damaged = player.look()
        x, y = damaged.leader_x, damaged.leader_y
        assert measure_slime_match(damaged.picture, (x, y)) == 1
        bar = load_sprite("bars.png", 0, 16 * 7 // 20, (16, 4))
        assert any(measure_match(damaged.picture, bar, (x, y - dy)) == 1 for dy in range(10, 30))

        for _ in range(600):
            x, y = player.frame.leader_x, player.frame.leader_y
            if not player.run_script("1\n").monsters:
                break
        assert player.frame.slain_0 == 1
        player.run_script("8\n")
        screen = player.look().picture
        assert any(
            measure_match(screen, load_sprite("puff.png", i), (x + dx, y)) == 1
            for i in range(6)
            for dx in (0, 1)
        )


def test_unaffordable_towers_are_gray():
    map_data, cell = load_map(1), (13, 8)
    script = (
        select_map(1)
        + build_tower((4, 3), GUN)
        + build_tower((5, 3), CANNON)
        + click_cell(cell)
        + MOVE_POINTER_AWAY
    )
    last = run("towers", script + "1 draw=1")[-1]
    is_gray = []
    for dx, dy in BUILD_BUTTON_OFFSETS:
        x, y = get_cell_center(cell)[0] + 28 * dx, get_cell_center(cell)[1] + 28 * dy
        is_gray.append(not np.ptp(last.picture[y - 12 : y + 12, x - 12 : x + 12], axis=2).any())
    assert is_gray == [family[0]["price"] > last.money for family in map_data.towers]
    assert any(is_gray) and not all(is_gray)


@pytest.mark.parametrize(
    "cell", [(7, 4), (3, 4), (13, 6), (6, 7)], ids=["path", "rock", "water", "tree"]
)
def test_a_click_on_the_path_or_an_obstacle_is_forbidden(cell):
    x, y = get_cell_center(cell)
    screen = picture(
        "towers", select_map(1) + click_cell(cell) + f"1 mouse_x={x + 15} mouse_y={y + 15}"
    )
    assert measure_match(screen, load_sprite("menu.png", FORBIDDEN_ICON), (x, y)) == 1


def test_selected_tower_shows_its_range():
    cell = (9, 6)
    script = select_map(1) + build_tower(cell, BOW)
    unselected, selected = (
        picture("towers", script + action + MOVE_POINTER_AWAY)
        for action in ("2\n", click_cell(cell))
    )
    y, x = np.nonzero((unselected != selected).any(axis=2))
    dx, dy = x - get_cell_center(cell)[0], y - get_cell_center(cell)[1]
    distance = np.hypot(dx, dy)
    is_ring = distance > 72  # beyond the buttons
    assert np.abs(distance[is_ring] - load_map(1).towers[BOW][0]["range"]).max() < 6
    assert len(set(np.round(np.arctan2(dy, dx)[is_ring] * 8 / math.pi) % 16)) == 16
