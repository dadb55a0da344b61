"""Flappy's rules, played through the simulator."""

import random
from itertools import pairwise

import numpy as np
import pytest
from flappy_model import (
    BIRD_X,
    GROUND_Y,
    TUBE_WIDTH,
    count_overlaps,
    get_bird_image,
    play_to_score,
    should_flap,
)
from simulator import Player, run


def run_flappy(script):
    return run("flappy", script.replace(";", "\n"))


def get_positions(frames):
    return {(frame.bird_y, frame.gap_x) for frame in frames}


def fall_until_lost(player, max_frame_count=200):
    for _ in range(max_frame_count):
        if player.step(a=0).phase == "lost":
            return
    pytest.fail(f"phase is {player.frame.phase} after {max_frame_count} frames without a flap")


@pytest.fixture
def player():
    with Player("flappy") as player:
        player.step(a=1)
        yield player


@pytest.mark.parametrize("resolution", [0, 1])
def test_ready_phase_is_static_with_the_tubes_off_screen(resolution):
    frames = run_flappy(f"300 resolution={resolution}")
    assert {frame.phase for frame in frames} == {"ready"}
    assert len(get_positions(frames)) == 1 and frames[0].gap_x >= frames[0].width


@pytest.mark.parametrize("script", ["5; 1 a=1", "5; 1 start=1", "5 difficulty=0; 1 difficulty=4"])
def test_game_begins(script):
    assert [frame.phase for frame in run_flappy(script)] == ["ready"] * 5 + ["play"]


def test_game_does_not_begin_at_difficulty_0():
    assert run_flappy("2 difficulty=0; 2 a=1; 2 start=1")[-1].phase == "ready"


@pytest.mark.parametrize(
    "pause, resume",
    [("difficulty=0", "difficulty=2"), ("start=1; 1 start=0", "start=1")],
)
def test_pause_freezes_the_game(pause, resume):
    frames = run_flappy(f"5 a=1; 1 a=0 {pause}; 30 a=1; 1 {resume}")
    assert {frame.phase for frame in frames[5:-1]} == {"paused"}
    assert len(get_positions(frames[4:-1])) == 1
    assert frames[-1].phase == "play" and frames[-1].gap_x < frames[-2].gap_x


def test_one_flap_follows_a_parabola():
    heights = [frame.bird_y for frame in run_flappy("1; 1 a=1; 34 a=0")]
    expected = [int(200 - 5.5 * n + 0.375 * n * (n - 1) / 2) for n in range(36)]
    assert heights == expected


def test_held_flap_climbs_to_the_top_and_hits_the_tube():
    frames = run_flappy("400 a=1")
    assert all(0 < a.bird_y - b.bird_y <= 6 for a, b in pairwise(frames[:30]))
    hit = next(frame for frame in frames if frame.phase == "lost")
    assert (hit.bird_y, hit.score) == (0, 0) and hit.gap_x < BIRD_X + 32


def test_bird_flaps_and_tilts():
    assert {frame.bird_frame for frame in run_flappy("20 a=1")} == {0, 1, 2}
    tilts = [frame.bird_frame // 3 for frame in run_flappy("1 a=1; 45 a=0")]
    assert tilts == sorted(tilts) and set(tilts) == {0, 1, 2, 3}


def test_bird_falls_at_constant_speed_after_a_collision_for_any_input():
    frames = run_flappy("183 a=1; 9 a=0; 9 a=1 difficulty=0; 9 difficulty=7; 90 a=0")
    lost = [frame for frame in frames if frame.phase == "lost"]
    assert lost[0].frame < 190 and lost[-1] is frames[-1]
    assert len({(frame.gap_x, frame.distance) for frame in lost}) == 1
    drops = [b.bird_y - a.bird_y for a, b in pairwise(lost)]
    assert drops[:50] == [8] * 50 and set(drops[50:]) == {0}


@pytest.mark.parametrize("difficulty", range(1, 8))
def test_difficulty_sets_speed_and_gap(difficulty):
    frames = run_flappy(f"3 difficulty=0; 21 a=1 difficulty={difficulty}")[3:]
    assert frames[0].gap_x - frames[20].gap_x == 10 * (difficulty + 3)
    assert frames[0].gap_bottom - frames[0].gap_top == 184 - 8 * difficulty


@pytest.mark.soak
@pytest.mark.parametrize("resolution", [0, 1])
@pytest.mark.parametrize("difficulty", range(1, 8))
def test_bot_scores(difficulty, resolution, soak):
    target_score = 1000 if soak and difficulty == 7 else 200
    with Player("flappy") as player:
        player.step(1 + 7 * difficulty + resolution, difficulty=difficulty, resolution=resolution)
        player.step(a=1)
        frames = play_to_score(player, target_score)

    offsets = []
    for before, after in pairwise(frames):
        passed = after.gap_x > before.gap_x
        assert after.score - before.score == passed and after.high == after.score
        if passed:
            offsets.append((after.gap_top - before.gap_top) * 480 / after.height)
            assert 0 < before.gap_x * 480 / after.height + TUBE_WIDTH - BIRD_X <= 6
    # The offsets between consecutive gaps approach both limits, and exceed neither.
    assert -96 <= min(offsets) <= -80 and 80 <= max(offsets) <= 96


@pytest.mark.soak
def test_game_ends_exactly_when_opaque_pixels_overlap(soak):
    generator = random.Random(2)
    graze_count = near_miss_count = landing_count = 0
    with Player("flappy") as player:
        for _ in range(1500 if soak else 60):
            player.step(generator.randint(1, 9), restart=1, a=0, difficulty=generator.randint(3, 7))
            frame = player.step(restart=0, a=1)
            margin_px = generator.choice([-150, 200, 300, *range(-6, 8), *range(55, 80, 4)])
            deadline = frame.frame + 1000
            while frame.phase == "play" and frame.score < 4:
                assert frame.frame < deadline, frame
                frame = player.step(a=should_flap(frame, margin_px))
                tube_count, ground_count = count_overlaps(frame)
                assert (frame.phase == "lost") == (tube_count + ground_count > 0), frame
                graze_count += 0 < tube_count <= 6
                landing_count += ground_count > 0
                near_miss_count += not tube_count and count_overlaps(frame, gap_inset_px=1)[0] > 0
    assert graze_count and near_miss_count and landing_count


def test_one_row_of_the_bird_in_the_ground_is_a_collision():
    """The climb's duration varies, so that the falls end at different depths."""
    lowest_rows = set()
    for climb in range(1, 17):
        for frame in run_flappy(f"{climb} a=1; 90 a=0"):
            lowest = frame.bird_y + np.nonzero(get_bird_image(frame)[..., 3] >= 128)[0].max()
            lowest_rows.add(lowest)
            assert (frame.phase == "lost") == (lowest >= GROUND_Y), frame
            if frame.phase == "lost":
                break
    assert {GROUND_Y - 1, GROUND_Y} <= lowest_rows


def test_restart_keeps_the_high_score_until_it_is_beaten(player):
    play_to_score(player, 3)
    fall_until_lost(player)
    frame = player.step(restart=1)
    assert (frame.phase, frame.score, frame.high, frame.gap_x) == ("ready", 0, 3, 640)
    player.step(restart=0, a=1)
    for frame in play_to_score(player, 5):
        assert frame.high == max(3, frame.score)


def test_start_leaves_the_end_screen(player):
    fall_until_lost(player)
    assert player.step(start=1).phase == "ready"


def test_developer_passes_tubes_and_sets_no_high_score():
    frame = run_flappy("600 a=1 developer=1")[-1]
    assert (frame.phase, frame.score, frame.high) == ("play", 4, 0)


def test_developer_disables_the_high_score_for_that_game_only(player):
    player.step(developer=1)
    player.step(developer=0)
    assert play_to_score(player, 2)[-1].high == 0
    player.step(restart=1, a=0)
    player.step(restart=0, a=1)
    assert play_to_score(player, 1)[-1].high == 1


def test_mode_changes_affect_only_the_scale(player):
    played = play_to_score(player, 6)
    presses = [1, 1] + [int(should_flap(frame)) for frame in played[:-1]]
    presses[1] = 0  # the bird starts well above the bottom of the first gap
    generator = random.Random(5)
    switched = run_flappy(
        ";".join(f"1 a={a} resolution={generator.randint(0, 1)}" for a in presses)
    )
    assert {frame.height for frame in switched} == {480, 600}
    for expected, frame in zip(played, switched[1:], strict=True):
        assert (frame.phase, frame.score) == (expected.phase, expected.score)
        for probe in ("bird_x", "bird_y", "bird_h", "gap_x", "gap_top", "gap_bottom"):
            assert 0 <= frame[probe] - expected[probe] * frame.height / 480 < 1
