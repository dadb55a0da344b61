"""Ball motion in Bricks: its angles and speeds, and its agreement with the reference model."""

import math
import random

import pytest
from bricks_bot import Bot, Landing, clamp_to_screen, predict_landing, run_bot
from bricks_model import LEVEL_FILES, ReferenceModel
from simulator import Player

SEED_COUNT = 2
TIMEOUT_FRAMES = 1000


def choose_erratic_controls(frame, bot, generator):
    """The bot's controls, but the paddle often jumps just as a ball lands, and sometimes stops."""
    if frame.phase in ("lost", "won"):
        return {"restart": 1, "a": 0}
    controls = {**bot.choose_controls(frame), "restart": 0}
    landing = predict_landing(frame) or Landing(0, frame.ball_x)
    if landing.frames_left < 2 and generator.random() < 0.15:
        controls["mouse_x"] = clamp_to_screen(landing.screen_x + generator.randint(-200, 200))
    if frame.frame % 2500 > 2430:  # long enough to miss a ball
        del controls["mouse_x"]
    return controls


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_balls_match_the_reference_model_at_maximum_speed(seed, soak):
    generator, bot = random.Random(seed), Bot(seed)
    with Player("bricks") as player:
        model = ReferenceModel(player.step(1 + seed, difficulty=7))
        for _ in range((1_000_000 if soak else 16_000) // SEED_COUNT):
            model.check_frame(player.step(**choose_erratic_controls(player.frame, bot, generator)))

    print(dict(model.coverage))
    expected_events = {"x", "y", "simultaneous contacts", "deflection", "lost"}
    expected_events |= {"paddle top", "paddle end", "fast paddle"}
    if soak:
        expected_events |= {"outer corner", "fireball hit"}
    assert expected_events <= set(+model.coverage)


def test_bot_clears_every_level():
    with Player("bricks") as player:
        model = ReferenceModel(player.step(difficulty=7))
        cleared_levels = set()
        for frame in run_bot(player, Bot(1), 200_000):
            model.check_frame(frame)
            if frame.bricks_left == 0:
                cleared_levels.add(frame.level)
        assert frame.phase == "won"
        assert cleared_levels == set(range(1, len(LEVEL_FILES) + 1)) and len(cleared_levels) >= 10
        assert model.coverage["outer corner"] and model.coverage["fireball hit"]

        title = player.step(start=1, a=0)
        assert (title.phase, title.level, title.score, title.lives) == ("ready", 1, 0, 3)
        assert title.high == frame.score > 1000


def step_until(player, condition):
    for _ in range(TIMEOUT_FRAMES):
        if condition(player.step()):
            return
    pytest.fail(f"timeout after {TIMEOUT_FRAMES} frames, at {player.frame}")


def measure_rebound(offset_px, frame_count, **controls):
    """Lets a served ball land `offset_px` right of the paddle's center. Returns its speed in pixels
    per frame and its angle from the vertical in degrees, over the next `frame_count` frames."""
    with Player("bricks") as player:
        player.step(a=1, mouse_x=400, difficulty=2, **controls)
        step_until(player, lambda frame: frame.ball_y >= 400 and predict_landing(frame))
        player.step(mouse_x=predict_landing(player.frame).screen_x - offset_px)
        step_until(player, lambda frame: not predict_landing(frame))
        first, *_, last = player.steps(frame_count + 1)
    dx, dy = last.ball_x - first.ball_x, first.ball_y - last.ball_y
    return math.hypot(dx, dy) / frame_count, math.degrees(math.atan2(dx, dy))


@pytest.mark.parametrize(
    "offset_px, expected_degrees", [(-43, -59), (-20, -32), (-4, -12), (4, 12), (28, 43)]
)
def test_rebound_angle_grows_with_the_distance_from_the_paddle_center(offset_px, expected_degrees):
    _, degrees = measure_rebound(offset_px, 11)
    assert degrees == pytest.approx(expected_degrees, abs=2)


@pytest.mark.parametrize("angle, expected_degrees", [*enumerate([12, 22, 32, 43, 52, 59, 63, 68])])
def test_ball_speed_is_equal_at_all_eight_angles(angle, expected_degrees):
    # The last two angles are beyond the normal paddle's end, but with `developer` it never misses.
    speed, degrees = measure_rebound(8 * angle + 4, 32, developer=1)
    assert degrees == pytest.approx(expected_degrees, abs=1)
    assert speed == pytest.approx(4.5, rel=0.03)
