"""A bot that plays Bricks with the mouse."""

import random
from typing import NamedTuple

from bricks_model import (
    BALL_SIZE,
    FIELD_LEFT,
    FIELD_WIDTH,
    PADDLE_TOP_Y,
    PERIODS,
    decode_moving_balls,
)

SCREEN_WIDTH = 640


class Landing(NamedTuple):
    frames_left: float
    screen_x: int


def clamp_to_screen(x):
    return max(0, min(SCREEN_WIDTH - 1, x))


def predict_landing(frame):
    """The next descending ball's arrival at the paddle's height, or None. Ignores bricks."""
    landings = []
    for ball in decode_moving_balls(frame).values():
        period_x, period_y = PERIODS[ball.angle]
        ticks = (PADDLE_TOP_Y - BALL_SIZE - float(ball.y)) * period_y
        if ball.sign_y > 0 and ticks >= 0:
            max_x = FIELD_WIDTH - BALL_SIZE
            x_without_walls = float(ball.x) + ball.sign_x * ticks / period_x
            x = max_x - abs(x_without_walls % (2 * max_x) - max_x)
            landings.append(Landing(ticks / frame.ticks, round(FIELD_LEFT + x + BALL_SIZE / 2)))
    return min(landings, default=None)


class Bot:
    """Returns each ball with a random part of the paddle. Between balls it avoids pots (or
    catches them, with `catch_pots`), and catches falling gnomes and gifts."""

    def __init__(self, seed, catch_pots=False):
        self._generator = random.Random(seed)
        self._catch_pots = catch_pots

    def choose_controls(self, frame):
        return {"a": frame.serving, "mouse_x": clamp_to_screen(self._choose_target_x(frame))}

    def _choose_target_x(self, frame):
        landing = predict_landing(frame)
        if landing and landing.frames_left < 3:
            return landing.screen_x + self._generator.randint(-32, 32)
        if frame.pots and self._catch_pots:
            return frame.pot_x
        if frame.pots and frame.pot_y > frame.paddle_y - 24:
            return frame.pot_x + (120 if frame.pot_x < SCREEN_WIDTH // 2 else -120)
        if frame.fallers and frame.faller_y > frame.paddle_y - 16:
            return frame.faller_x
        if frame.gift:
            return frame.gift_x
        return landing.screen_x if landing else frame.ball_x


def run_bot(player, bot, max_frames):
    """Yields the frames of the bot's play, until the game ends or `max_frames` is reached."""
    for _ in range(max_frames):
        yield player.step(**bot.choose_controls(player.frame))
        if player.frame.phase in ("lost", "won"):
            return
