"""A reference model of the balls of Bricks: boxes, straight lines and times of impact, in exact
fractions. It shares no algorithm with the circuit. Positions are field pixels; times are ticks.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from project import ROOT

FIELD_LEFT = 64  # on the screen, at 640x480
FIELD_WIDTH, FIELD_HEIGHT, CELL_WIDTH, CELL_HEIGHT = 512, 448, 32, 16
BALL_SIZE, PADDLE_TOP_Y, PADDLE_THICKNESS = 12, 412, 8
BOUNCES_PER_DEFLECTION, MAX_DEFLECTIONS = 8, 7
CELL_SYMBOLS = ".roygbp?123x"
LEVEL_FILES = sorted((ROOT / "assets/bricks/levels").glob("*.txt"))

# Ticks per pixel in x and y, for each angle.
PERIODS = [(77, 16), (43, 17), (30, 19), (24, 22), (20, 26), (19, 32), (18, 36), (17, 43)]
MIN_PERIOD = min(map(min, PERIODS))

# A box is (left, right, top, bottom).
EXTENT = 1000
WALL_BOXES = [
    (-EXTENT, 0, -EXTENT, EXTENT),
    (FIELD_WIDTH, EXTENT, -EXTENT, EXTENT),
    (-EXTENT, EXTENT, -EXTENT, 0),
]


def read_level(level):
    """{(row, column): symbol} for the occupied cells of a built-in level, numbered from 1."""
    lines = LEVEL_FILES[level - 1].read_text().splitlines()
    rows = [line for line in lines if not line.startswith("#")]
    return {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "."}


def get_cell_box(row, column):
    left, top = column * CELL_WIDTH, row * CELL_HEIGHT
    return left, left + CELL_WIDTH, top, top + CELL_HEIGHT


def round_to_pixel(position, sign):
    """The pixel that contains `position`; on a boundary, the one in direction `sign`."""
    return floor(position) if sign > 0 else ceil(position) - 1


@dataclass
class Ball:
    x: Fraction  # of its top left corner
    y: Fraction
    sign_x: int
    sign_y: int
    angle: int
    bounces_without_hit: int

    @property
    def is_trapped(self):
        return self.bounces_without_hit >= BOUNCES_PER_DEFLECTION * MAX_DEFLECTIONS

    def advance_ticks(self, ticks):
        period_x, period_y = PERIODS[self.angle]
        self.x += Fraction(self.sign_x * ticks, period_x)
        self.y += Fraction(self.sign_y * ticks, period_y)

    def set_direction(self, angle, sign_x):
        """The new path starts at the trailing corner of the ball's current pixel."""
        self.x = Fraction(round_to_pixel(self.x, self.sign_x) + (sign_x < 0))
        self.y = Fraction(round_to_pixel(self.y, self.sign_y) + (self.sign_y < 0))
        self.angle, self.sign_x = angle, sign_x

    def find_impact(self, box):
        """(time, face) of the first contact with `box`, or None. `face` is x, y or corner."""
        left, right, top, bottom = box
        period_x, period_y = PERIODS[self.angle]
        x_entry, x_exit = sorted(
            (edge - self.x) * self.sign_x * period_x for edge in (left - BALL_SIZE, right)
        )
        y_entry, y_exit = sorted(
            (edge - self.y) * self.sign_y * period_y for edge in (top - BALL_SIZE, bottom)
        )
        entry_time, exit_time = max(x_entry, y_entry), min(x_exit, y_exit)
        assert not entry_time < 0 < exit_time, f"{self} is inside {box}"
        if 0 < entry_time <= exit_time:
            return entry_time, "corner" if x_entry == y_entry else "x" if x_entry > y_entry else "y"
        return None


def split_fields(word, *widths):
    """The bit fields of `word` with these widths, most significant first."""
    return [word >> sum(widths[i + 1 :]) & (1 << width) - 1 for i, width in enumerate(widths)]


def decode_moving_balls(frame):
    """{ball index: Ball} for the moving balls. bricks_ball.vh gives the layout of the probes."""
    balls = {}
    for index in range(3):
        position, motion = frame[f"ball_{index}_where"], frame[f"ball_{index}_course"]
        if not position:
            continue
        is_moving, pixel_x, pixel_y = split_fields(position, 1, 9, 9)
        if is_moving:
            fields = split_fields(motion, 1, 1, 3, 7, 6, 3, 3)
            rightward, downward, angle, subpixel_x, subpixel_y, deflections, bounces = fields
            period_x, period_y = PERIODS[angle]
            x_ticks = pixel_x * period_x + (subpixel_x if rightward else period_x - subpixel_x)
            y_ticks = pixel_y * period_y + (subpixel_y if downward else period_y - subpixel_y)
            balls[index] = Ball(
                x=Fraction(x_ticks, period_x),
                y=Fraction(y_ticks, period_y),
                sign_x=1 if rightward else -1,
                sign_y=1 if downward else -1,
                angle=angle,
                bounces_without_hit=deflections * BOUNCES_PER_DEFLECTION + bounces,
            )
    return balls


class ReferenceModel:
    """Predicts each frame's balls and brick count from the previous frame, and asserts that the
    game agrees. `coverage` counts the kinds of event that occurred."""

    def __init__(self, frame):
        self.coverage = Counter()
        self._previous_frame, self._balls = frame, decode_moving_balls(frame)
        self._load_level(frame.level)

    def _load_level(self, level):
        self._cells = read_level(level)
        self._bricks_left = sum(symbol != "x" for symbol in self._cells.values())

    def check_frame(self, frame):
        previous, self._previous_frame = self._previous_frame, frame
        actual_balls = decode_moving_balls(frame)
        if frame.phase == "ready" or frame.level != previous.level:
            self._load_level(frame.level)
        elif frame.phase == "play" and previous.bricks_left > 0:
            for index, ball in self._balls.items():
                self._move_ball(ball, frame, previous.paddle_x - FIELD_LEFT)
                is_lost = round_to_pixel(ball.y, ball.sign_y) >= FIELD_HEIGHT
                self.coverage.update(["lost"] * is_lost + ["trapped"] * ball.is_trapped)
                expected = None if is_lost or ball.is_trapped else ball
                assert actual_balls.get(index) == expected, f"frame {frame.frame}, ball {index}"
        assert frame.bricks_left == self._bricks_left, f"frame {frame.frame}"
        self._balls = actual_balls

    def _move_ball(self, ball, frame, paddle_start_x):
        tick = 0
        for _ in range(frame.ticks):  # far more than the events of one frame
            duration, contacts = self._find_next_contacts(ball, frame.ticks - tick)
            last_tick = tick + duration - bool(contacts)
            if paddle_hit := self._find_paddle_hit(ball, frame, paddle_start_x, tick, last_tick):
                delay, offset = paddle_hit
                ball.advance_ticks(delay)
                ball.y, ball.sign_y = Fraction(PADDLE_TOP_Y - BALL_SIZE), -1
                ball.set_direction(floor(abs(offset) / 8), 1 if offset > 0 else -1)
                ball.bounces_without_hit %= BOUNCES_PER_DEFLECTION
                tick += delay
                continue
            ball.advance_ticks(duration)
            tick += duration
            if not contacts:
                return
            self._resolve_contacts(ball, contacts, frame)
        raise AssertionError(f"frame {frame.frame}: {ball} makes no progress at tick {tick}")

    def _find_next_contacts(self, ball, max_ticks):
        """(ticks to the next contacts, [(face, cell or None for a wall)]), or (max_ticks, [])."""
        x, y, margin = int(ball.x), int(ball.y), max_ticks // MIN_PERIOD + 2
        rows = range((y - margin) // CELL_HEIGHT, (y + BALL_SIZE + margin) // CELL_HEIGHT + 1)
        columns = range((x - margin) // CELL_WIDTH, (x + BALL_SIZE + margin) // CELL_WIDTH + 1)
        candidates = [
            (get_cell_box(row, column), (row, column))
            for row in rows
            for column in columns
            if (row, column) in self._cells
        ]
        if min(x, y, FIELD_WIDTH - BALL_SIZE - x) <= margin:
            candidates += [(box, None) for box in WALL_BOXES]
        impacts = [
            (*impact, cell)
            for box, cell in candidates
            if (impact := ball.find_impact(box)) and impact[0] <= max_ticks
        ]
        if not impacts:
            return max_ticks, []
        first_time = min(time for time, _, _ in impacts)
        assert first_time.denominator == 1
        return int(first_time), [(face, cell) for time, face, cell in impacts if time == first_time]

    def _find_paddle_hit(self, ball, frame, paddle_start_x, tick, last_tick):
        """(ticks after `tick`, offset from the paddle center) of a hit by `last_tick`, or None."""
        if ball.sign_y < 0 or int(ball.y) < PADDLE_TOP_Y - 3 * BALL_SIZE:
            return None
        period_x, period_y = PERIODS[ball.angle]
        travel = frame.paddle_x - FIELD_LEFT - paddle_start_x
        sign = 1 if travel > 0 else -1

        def interpolate_paddle_x(time):
            return paddle_start_x + sign * (abs(travel) * min(time, frame.ticks) // frame.ticks)

        entry_delay = int((PADDLE_TOP_Y - BALL_SIZE - ball.y) * period_y)
        exit_delay = int((PADDLE_TOP_Y + PADDLE_THICKNESS - ball.y) * period_y)
        for delay in range(max(entry_delay, 0), min(exit_delay, last_tick - tick + 1)):
            left = round_to_pixel(ball.x + Fraction(ball.sign_x * delay, period_x), ball.sign_x)
            first_x, last_x = (interpolate_paddle_x(tick + delay + n) for n in (0, 1))
            for paddle_x in range(first_x, last_x + sign, sign):
                offset = left + BALL_SIZE / 2 + 0.5 - paddle_x  # halves are exact in a float
                if abs(offset) < (frame.paddle_width + BALL_SIZE) / 2:
                    hits_top = delay == entry_delay and paddle_x == first_x
                    self.coverage["paddle top" if hits_top else "paddle end"] += 1
                    self.coverage["fast paddle"] += abs(travel) > frame.paddle_width
                    return delay, offset
        return None

    def _resolve_contacts(self, ball, contacts, frame):
        blocked_axes = {
            face
            for face, cell in contacts
            if face != "corner" and self._hit_cell(ball, cell, frame)
        }
        for face, cell in contacts:
            if face == "corner" and not blocked_axes and self._hit_cell(ball, cell, frame):
                blocked_axes = {"x", "y"}
                self.coverage["outer corner"] += 1
        self.coverage["simultaneous contacts"] += len(contacts) > 1
        if not blocked_axes:
            return
        self.coverage.update(blocked_axes)
        ball.sign_x *= -1 if "x" in blocked_axes else 1
        ball.sign_y *= -1 if "y" in blocked_axes else 1
        if ball.bounces_without_hit % BOUNCES_PER_DEFLECTION == BOUNCES_PER_DEFLECTION - 1:
            ball.set_direction(frame.gust, ball.sign_x)  # that probe is the random angle
            self.coverage["deflection"] += 1
        ball.bounces_without_hit += not ball.is_trapped

    def _hit_cell(self, ball, cell, frame):
        """Hits `cell` (None is a wall), and returns whether it blocks the ball."""
        if cell is None or self._cells[cell] == "x":
            return True
        ball.bounces_without_hit = 0
        self.coverage["fireball hit"] += frame.burning
        if self._cells[cell] in "23" and not frame.burning:
            self._cells[cell] = str(int(self._cells[cell]) - 1)
        else:
            del self._cells[cell]
            self._bricks_left -= 1
        return not frame.burning
