"""The balance of the shipped maps: a greedy bot wins, and random layouts lose."""

import pytest
from simulator import demo, run
from towers_assets import MAP_NUMBERS, load_map
from towers_bots import create_greedy_plan, create_random_plan, play_plan


@pytest.mark.parametrize("map_number", MAP_NUMBERS)
def test_greedy_bot_wins_with_mouse_input_only(map_number):
    map_data = load_map(map_number)
    frames = play_plan(map_data, create_greedy_plan(map_data)).frames
    last = frames[-1]
    assert (last.phase, last.level, last.wave, last.monsters) == (
        "won",
        map_number,
        map_data.wave_count,
        0,
    )
    assert map_data.wave_count >= 12
    assert sorted({frame.wave for frame in frames}) == list(range(1, map_data.wave_count + 1))

    # Every monster spawned, and either cost a life or paid its bounty once.
    kill_counts = [last[f"slain_{kind}"] for kind in range(4)]
    assert (
        last.hatched
        == sum(group["count"] for group in map_data.groups)
        == sum(kill_counts) + 9 - last.lives
    )
    bounties = [monster["bounty"] for monster in map_data.monsters]
    assert (
        last.high
        == last.score
        == sum(count * bounty for count, bounty in zip(kill_counts, bounties, strict=True))
    )
    if map_number == 3:
        assert max(frame.monsters for frame in frames) == 64


@pytest.mark.parametrize("map_number", MAP_NUMBERS)
def test_game_without_towers_is_lost(map_number):
    last = play_plan(load_map(map_number), []).frame
    assert (last.phase, last.lives, last.score, last.hatched - last.monsters) == ("lost", 0, 0, 9)


@pytest.mark.soak
@pytest.mark.parametrize("map_number", MAP_NUMBERS)
def test_random_layouts_lose(map_number, soak):
    map_data = load_map(map_number)
    seed_count, min_loss_count = (20, 16) if soak else (1, 1)
    last_frames = [
        play_plan(map_data, create_random_plan(map_data, seed + 1)).frame
        for seed in range(seed_count)
    ]
    print("waves reached:", [last.wave if last.phase == "lost" else "won" for last in last_frames])
    assert all(last.towers for last in last_frames)
    assert sum(last.phase == "lost" for last in last_frames) >= min_loss_count


def test_demo_script_ends_during_a_wave():
    last = run("towers", demo("towers"))[-1]
    assert last.phase == "play" and last.towers >= 4 and last.monsters >= 4 and last.score > 0
