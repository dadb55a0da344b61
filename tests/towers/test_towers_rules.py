"""One test per rule, mostly with CSV parameters that make its effect easy to count."""

import itertools

import numpy as np
import pytest
from simulator import run, sound
from towers_assets import (
    CANNON,
    GLUE,
    GUN,
    MAP_NUMBERS,
    MUTE_BUTTON,
    PLAY_BUTTON,
    SPEED_BUTTON,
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
    sell_tower,
    upgrade_tower,
)

TOWER_CELL = (4, 3)  # in map 1, just below the path's first straight section
SAMPLES_PER_FRAME = 400
STATE_KEYS = ("phase", "money", "score", "lives", "wave", "monsters", "towers", "shots", "hatched",
              "fired", "leader_x", "leader_y")  # fmt: skip


def create_one_tower_script(cell, family, frame_count):
    """Returns a script: one tower on map 1, then `frame_count` frames of the first wave."""
    setup = select_map(1) + build_tower(cell, family)
    return setup + PRESS_START + f"{WAVE_DELAY_TICKS + frame_count}\n"


def get_state(frame):
    return [frame[name] for name in STATE_KEYS]


def get_states(frames):
    return [get_state(frame) for frame in frames]


def find_frame(frames, condition):
    return next(frame for frame in frames if condition(frame))


def test_start_in_the_first_frame_begins_the_waves():
    frames = run("towers", PRESS_START + f"{WAVE_DELAY_TICKS + 10}")
    assert {frame.phase for frame in frames} == {"play"}
    assert (frames[0].money, frames[0].lives, frames[0].wave) == (load_map(1).start_money, 9, 1)
    assert frames[-1].monsters == 1


@pytest.mark.parametrize("map_number", MAP_NUMBERS)
def test_monsters_follow_the_path_to_the_cat(map_number, tmp_path):
    program, _ = create_variant(tmp_path, monsters={"speed": 240}, waves=[(1, "bat", 1, 1, 1)])
    frames = run(program, select_map(map_number) + PRESS_START + "900")
    points = [(frame.leader_x, frame.leader_y) for frame in frames if frame.monsters]
    cells = [cell for cell, _ in itertools.groupby((x // 32, (y - 48) // 32) for x, y in points)]
    assert cells == load_map(map_number).path
    steps_px = {abs(x - u) + abs(y - v) for (x, y), (u, v) in itertools.pairwise(points)}
    assert steps_px <= {2, 3, 4, 5, 6}
    assert (frames[-1].phase, frames[-1].lives) == ("won", 8)


def test_pause_freezes_the_state_but_allows_building():
    with ScriptPlayer() as player:
        player.run_script(select_map(1) + build_tower(TOWER_CELL, GUN) + click_cell(PLAY_BUTTON))
        player.run_script(f"{WAVE_DELAY_TICKS + 100}\n")
        before = player.run_script(click_cell(PLAY_BUTTON))
        assert before.phase == "paused" and before.fired
        assert get_state(player.run_script("50\n")) == get_state(before)
        after = player.run_script(build_tower((5, 3), GLUE))
        price = load_map(1).towers[GLUE][0]["price"]
        assert (after.towers, after.money) == (2, before.money - price)
        assert player.run_script(PRESS_START).phase == "play"
        assert player.run_script("1 difficulty=0\n").phase == "paused"


@pytest.mark.parametrize("map_number", MAP_NUMBERS)
def test_card_hit_area_matches_its_bounds(map_number):
    def get_selected_map(x, y):
        script = f"1\n1 mouse_x={x} mouse_y={y} mouse_left=1\n1 mouse_left=0\n"
        last = run("towers", script + click_cell((1, 1)))[-1]
        return last.level if last.menu else None

    left, top = 160 * map_number - 64, 272  # a card is 128x96
    right, bottom = left + 127, top + 95
    assert {get_selected_map(x, y) for x in (left, right) for y in (top, bottom)} == {map_number}
    outside = (left - 1, top), (left, top - 1), (right + 1, bottom), (right, bottom + 1)
    assert {get_selected_map(*point) for point in outside} == {None}


@pytest.mark.parametrize(("bat_count", "phase"), [(1, "won"), (9, "lost")])
def test_shop_is_disabled_after_game_over(bat_count, phase, tmp_path):
    program, _ = create_variant(
        tmp_path, monsters={"speed": 240}, waves=[(1, "bat", bat_count, 0.1, 1)]
    )
    script = select_map(1) + click_cell(TOWER_CELL) + PRESS_START + "900\n"
    frames = run(program, script + build_tower(TOWER_CELL, GUN))
    assert frames[100].menu
    assert {(f.phase, f.menu, f.towers, f.money) for f in frames[-5:]} == {(phase, 0, 0, 999)}


def test_buttons_without_a_mouse_select_build_upgrade_and_sell():
    with ScriptPlayer() as player:
        press_a = "1 a=1\n1 a=0\n"

        def move_pointer(**pixels):
            """A button moves the pointer one pixel per frame for its first four frames."""
            for button, count in pixels.items():
                player.run_script(f"4 {button}=1\n1 {button}=0\n" * (count // 4))

        move_pointer(right=16, down=80)  # from the center to the second card, at cell 10, 8
        assert player.run_script(press_a).level == 2
        move_pointer(down=32)
        player.run_script(press_a)
        move_pointer(left=24, up=24)
        gun = load_map(2).towers[GUN]
        assert player.run_script(press_a).money == load_map(2).start_money - gun[0]["price"]
        move_pointer(right=24, down=24)
        player.run_script(press_a)
        move_pointer(up=32)
        player.run_script(press_a)
        move_pointer(down=64)
        last = player.run_script(press_a)
        net_cost = gun[0]["price"] + gun[1]["price"] - gun[1]["refund"]
        assert (last.towers, last.money) == (0, load_map(2).start_money - net_cost)


@pytest.mark.parametrize("playing", [False, True])
def test_restart_resets_all_game_state(playing):
    script = select_map(2) + build_tower((13, 3), GUN) + build_tower((15, 3), CANNON)
    script += PRESS_START + "500\n"
    previous_game = select_map(1) + build_tower(TOWER_CELL, GUN)
    previous_game += (PRESS_START + "430\n") * playing + "1 restart=1\n1 restart=0\n"
    expected = run("towers", script)
    actual = run("towers", previous_game + script)[-len(expected) :]
    assert expected[-1].score > 0
    assert get_states(actual[2:]) == get_states(expected[2:])


def test_double_speed_equals_every_second_frame_of_normal_speed(tmp_path):
    waves = [(1, "slime", 30, 0.2, 2), (1, "knight", 3, 0.2, 1), (2, "bat", 40, 0.13, 9)]
    program, _ = create_variant(tmp_path, waves=waves)
    setup = select_map(1) + "".join(build_tower((3 + family, 3), family) for family in range(4))
    normal_frames = run(program, setup + "2\n" + PRESS_START + "3598")[-3600:]
    fast_frames = run(program, setup + click_cell(SPEED_BUTTON) + PRESS_START + "1798")[-1800:]
    assert get_states(fast_frames) == get_states(normal_frames[1::2])
    last = normal_frames[-1]
    assert last.wave == 2 and last.lives < 9 and last.score > 200


@pytest.mark.parametrize(
    ("armor", "difficulty", "hit_count"),
    [(0, 2, 10), (5, 2, 20), (50, 2, 100), (0, 1, 8), (0, 7, 20)],
)
def test_hit_count_to_kill_depends_on_armor_and_difficulty(armor, difficulty, hit_count, tmp_path):
    program, _ = create_variant(
        tmp_path,
        towers={"damage": 10, "range": 240, "reload": 0.13},
        monsters={"health": 100, "armour": armor, "speed": 8},
        waves=[(1, "knight", 1, 1, 1)],
    )
    script = f"1 difficulty={difficulty}\n" + create_one_tower_script(
        TOWER_CELL, GUN, 8 * hit_count + 40
    )
    kill_frame = find_frame(run(program, script), lambda frame: frame.slain_2)
    assert kill_frame.fired - kill_frame.shots == hit_count


def test_difficulty_increases_monster_speed():
    leader_xs = [
        run("towers", f"1 difficulty={n}\n{PRESS_START}{WAVE_DELAY_TICKS + 180}")[-1].leader_x
        for n in range(1, 8)
    ]
    assert leader_xs == sorted(leader_xs) and leader_xs[0] < leader_xs[1] < leader_xs[-1]


def test_glue_halves_the_speed_until_it_expires(tmp_path):
    program, _ = create_variant(
        tmp_path,
        towers={"glue": 0.8, "reload": 2.1, "range": 240},
        monsters={"speed": 60},
        waves=[(1, "ogre", 1, 1, 1)],
    )
    frames = run(program, create_one_tower_script(TOWER_CELL, GLUE, 120))
    hit_frame = find_frame(frames, lambda frame: frame.fired == 1 and frame.leader_x > 48).frame
    x = [frame.leader_x for frame in frames[hit_frame:]]
    displacements = [after - before for before, after in zip(x, x[2:], strict=False)]
    slow_count = displacements.count(1)
    assert set(displacements) == {1, 2} and 32 <= slow_count <= 49
    assert displacements[-20:] == [2] * 20


@pytest.mark.parametrize(("splash", "kill_count"), [(0, 1), (48, 2), (80, 3)])
def test_splash_damages_monsters_within_its_radius(splash, kill_count, tmp_path):
    program, _ = create_variant(
        tmp_path,
        towers={"damage": 400, "splash": splash, "range": 48, "speed": 480},
        monsters={"speed": 60},
        waves=[(1, "slime", 6, 0.53, 1)],  # 32 pixels apart
    )
    frames = run(program, create_one_tower_script((8, 2), CANNON, 240))
    assert find_frame(frames, lambda frame: frame.slain_0).slain_0 == kill_count


def test_tower_fires_at_its_range_and_the_shot_has_a_flight_time():
    cell, gun = (8, 2), load_map(1).towers[GUN][0]
    frames = run("towers", create_one_tower_script(cell, GUN, 260))
    fire_frame = find_frame(frames, lambda frame: frame.fired)
    assert abs(get_cell_center(cell)[0] - fire_frame.leader_x - gun["range"]) <= 12
    impact_frame = find_frame(frames[fire_frame.frame :], lambda frame: not frame.shots)
    assert 5 <= impact_frame.frame - fire_frame.frame <= 60 * gun["range"] / gun["speed"]


def test_upgrades_stop_at_level_3(tmp_path):
    program, map_data = create_variant(tmp_path)
    script = select_map(1) + build_tower(TOWER_CELL, CANNON) + upgrade_tower(TOWER_CELL) * 4
    total_price = sum(row["price"] for row in map_data.towers[CANNON])
    assert run(program, script)[-1].money == 999 - total_price
    refund = map_data.towers[CANNON][2]["refund"]
    assert run(program, script + sell_tower(TOWER_CELL))[-1].money == 999 - total_price + refund


def test_the_mute_button_silences_the_game():
    script = select_map(1) + "10\n" + (click_cell(MUTE_BUTTON) + "20\n") * 2
    is_audible = sound("towers", script)[: 55 * SAMPLES_PER_FRAME].reshape(55, -1).any(axis=1)
    assert is_audible[5:12].all() and not is_audible[16:34].any() and is_audible[38:].all()


def test_shot_sound_is_mixed_with_the_music():
    def capture_audio(cell):
        return sound("towers", create_one_tower_script(cell, GUN, 80)).astype(int)

    difference = capture_audio(TOWER_CELL) - capture_audio((14, 1))
    assert not difference[: WAVE_DELAY_TICKS * SAMPLES_PER_FRAME].any()
    assert np.abs(difference).max() > 500


def test_double_speed_halves_sound_duration(tmp_path):
    program, _ = create_variant(tmp_path, monsters={"speed": 240}, waves=[(1, "bat", 1, 0.1, 1)])

    def measure_fanfare_frames(double_speed):
        setup = select_map(1) + click_cell(SPEED_BUTTON) * double_speed
        script = setup + PRESS_START + f"{900 // (1 + double_speed)}"
        win_frame = find_frame(run(program, script), lambda frame: frame.phase == "won").frame
        return np.flatnonzero(sound(program, script))[-1] / SAMPLES_PER_FRAME - win_frame

    ratio = measure_fanfare_frames(False) / measure_fanfare_frames(True)
    assert ratio == pytest.approx(2, rel=0.05)
