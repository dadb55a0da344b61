"""The rules of Bricks, checked through the simulator's controls and trace."""

from itertools import groupby, pairwise

import pytest
import simulator
from bricks_bot import Bot, run_bot
from bricks_model import read_level
from simulator import Player

GIFT_WIDE, GIFT_MULTIBALL, GIFT_SLOW, GIFT_FIRE, GIFT_LIFE = range(1, 6)


def run_script(script):
    return simulator.run("bricks", script)


def trace_paddle_x(script):
    return [frame.paddle_x for frame in run_script(script)]


@pytest.fixture(scope="module")
def bot_frames():
    """The frames of the bot's play through several levels, at difficulty 6."""
    with Player("bricks") as player:
        player.step(difficulty=6)
        return list(run_bot(player, Bot(2), 12_000))


def test_demo_breaks_bricks_and_loses_no_ball():
    last = run_script(simulator.demo("bricks"))[-1]
    assert (last.phase, last.lives) == ("play", 3) and last.score > 0


@pytest.mark.parametrize("button", ["a", "mouse_left"])
def test_ball_follows_the_paddle_until_it_is_served(button):
    frames = run_script(f"5 mouse_x=320\n1 start=1\n30 start=0 left=1\n1 left=0 {button}=1\n10")
    for frame in frames[5:36]:
        assert (frame.phase, frame.ball_x, frame.ball_y) == ("play", frame.paddle_x, 437)
    assert frames[35].paddle_x < 200
    assert frames[-1].ball_y < 400


@pytest.mark.parametrize("difficulty", range(1, 8))
def test_difficulty_sets_the_ball_speed(difficulty):
    frames = run_script(f"1 difficulty={difficulty}\n1 a=1\n16")
    dx, dy = (frames[-1][key] - frames[1][key] for key in ("ball_x", "ball_y"))
    assert abs(complex(dx, dy)) / 16 == pytest.approx(1.5 * (difficulty + 1), rel=0.04)


@pytest.mark.parametrize(
    "pause, resume", [("start=1", "start=1"), ("difficulty=0", "difficulty=2")]
)
def test_pause_preserves_the_whole_game_state(pause, resume):
    prefix = "300\n1 a=1\n150 a=0\n"
    frames = run_script(f"{prefix}1 {pause}\n50 start=0 left=1\n1 left=0\n1 {resume}\n99 start=0")
    assert {frame.phase for frame in frames[451:503]} == {"paused"}
    assert frames[-1] | {"frame": 0} == run_script(prefix + "100")[-1] | {"frame": 0}


def test_three_misses_end_the_game_and_the_high_score_is_kept():
    frames = run_script("1 a=1 difficulty=7\n3000 left=1\n1 start=1 a=0")
    assert [lives for lives, _ in groupby(frame.lives for frame in frames[:-1])] == [3, 2, 1, 0]
    game_over, title = frames[-2:]
    assert game_over.phase == "lost" and game_over.high == game_over.score > 0
    assert (title.phase, title.score, title.high, title.lives) == ("ready", 0, game_over.high, 3)
    assert title.bricks_left == frames[0].bricks_left


def test_developer_mode_never_misses_skips_levels_and_sets_no_high_score():
    last = run_script("1 a=1 difficulty=7 developer=1\n1000 left=1\n1 b=1\n130 b=0")[-1]
    assert last.lives >= 3 and last.score > 0 and (last.level, last.high) == (2, 0)


# ---- The paddle ----


@pytest.mark.parametrize("resolution, field_left", [(0, 64), (1, 144)])
def test_mouse_positions_the_paddle_in_one_frame(resolution, field_left):
    moves = "".join(f"1 mouse_x={field_left + x}\n" for x in [100, 471, 40, 257, 0, 511])
    positions = trace_paddle_x(f"1 resolution={resolution}\n{moves}")[1:]
    assert [x - field_left for x in positions] == [100, 471, 40, 257, 40, 472]


def test_each_value_of_a_five_bit_tilt_maps_to_a_distinct_position():
    moves = "".join(f"1 tilt={round(value * 127 / 31)}\n" for value in range(-31, 32))
    positions = trace_paddle_x(f"20 tilt=-127\n{moves}")[20:]
    assert positions == sorted(set(positions)) and len(positions) == 63
    assert (positions[0], positions[31], positions[-1]) == (104, 320, 536)


def test_tilt_moves_the_paddle_at_constant_speed_up_to_the_wall():
    positions = trace_paddle_x("20 tilt=-127\n20 tilt=127")[19:]
    assert [b - a for a, b in pairwise(positions)] == [24] * 18 + [0] * 2


def test_buttons_accelerate_and_the_last_device_used_controls_the_paddle():
    positions = trace_paddle_x("5 right=1\n2 right=0\n1 mouse_x=200\n9 tilt=40\n1 left=1\n5 left=0")
    assert positions[:8] == [323, 326, 335, 344, 353, 353, 353, 200]
    assert positions[16:] == [389] + [386] * 6


# ---- Gifts and gnomes ----


def find_catches(frames, gift):
    """(previous frame, frame) for each frame in which a gift of type `gift` reaches the paddle."""
    return [
        (previous, frame)
        for previous, frame in pairwise(frames)
        if previous.gift == gift
        and previous.gift_y in (448, 449)
        and abs(previous.gift_x - frame.paddle_x) < 40
        and previous.bricks_left > 0
        and previous.level == frame.level
    ]


@pytest.mark.parametrize(
    "gift, has_effect",
    [
        (GIFT_WIDE, lambda previous, frame: frame.paddle_width == 112),
        (GIFT_MULTIBALL, lambda previous, frame: frame.balls == 3),
        (GIFT_SLOW, lambda previous, frame: frame.ticks == 84),
        (GIFT_FIRE, lambda previous, frame: frame.burning),
        (GIFT_LIFE, lambda previous, frame: frame.lives == min(previous.lives + 1, 9)),
    ],
)
def test_caught_gift_has_its_effect(bot_frames, gift, has_effect):
    catches = find_catches(bot_frames, gift)
    assert catches and all(has_effect(*pair) for pair in catches)


@pytest.mark.parametrize(
    "is_active, seconds",
    [
        (lambda frame: frame.paddle_width > 80, 15),
        (lambda frame: frame.ticks < 168, 9),
        (lambda frame: frame.burning, 7),
    ],
)
def test_effect_expires(bot_frames, is_active, seconds):
    intervals = [list(frames) for active, frames in groupby(bot_frames, is_active) if active]
    durations = [len(interval) for interval in intervals[:-1] if interval[-1].bricks_left]
    assert any(abs(frame_count - 60 * seconds) <= 64 for frame_count in durations)


def test_effect_does_not_expire_during_a_pause():
    with Player("bricks") as player:
        player.step(difficulty=6)
        assert any(frame.paddle_width > 80 for frame in run_bot(player, Bot(2), 12_000))
        paused = player.step(20 * 60, start=1)
        assert (paused.phase, paused.paddle_width) == ("paused", 112)


def test_lives_saturate_at_nine():
    with Player("bricks") as player:
        player.step(difficulty=6, developer=1)
        for pair in pairwise(run_bot(player, Bot(2), 60_000)):
            if pair[0].lives == 9 and find_catches(pair, GIFT_LIFE):
                break
        assert find_catches(pair, GIFT_LIFE) and pair[1].lives == 9


def test_pot_stuns_the_paddle_for_forty_frames():
    with Player("bricks") as player:
        player.step(developer=1)
        hit = next(f for f in run_bot(player, Bot(1, catch_pots=True), 5000) if f.stunned)
        assert hit.paddle_y <= hit.pot_y <= hit.paddle_y + 12 and hit.pots == 0
        frames = player.steps(41, mouse_x=110 if hit.paddle_x > 320 else 530)
        assert [frame.paddle_x == hit.paddle_x for frame in frames] == [True] * 40 + [False]


def test_gnomes_stand_on_uncovered_bricks():
    bricks = read_level(1)
    frames = [frame for frame in run_script("6000") if frame.gnomes]
    cells = {((frame.gnome_y - 32) / 16, (frame.gnome_x - 80) / 32) for frame in frames}
    assert len(cells) >= 3
    for row, column in cells:
        assert (row, column) in bricks and (row - 1, column) not in bricks


def test_gnome_falls_when_his_brick_breaks_and_each_bounce_scores_more(bot_frames):
    falls = [(a, b) for a, b in pairwise(bot_frames) if b.fallers > a.fallers]
    assert falls and all(b.gnomes < a.gnomes for a, b in falls)

    bounce_series = []  # for each fall, the tens of points of each bounce
    for falling_count, pairs in groupby(pairwise(bot_frames), lambda pair: pair[0].fallers):
        if falling_count == 1:
            gains = [b.score - a.score for a, b in pairs]
            bounce_series.append([gain // 10 for gain in gains if gain >= 10])
    assert [1, 2, 3, 4, 5] in bounce_series
