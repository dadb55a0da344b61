"""Bots for Road. Each maps a frame's trace keys to the controls for the next frames."""

from road_model import get_position, load_track

TRACK_COUNT = 3


def start_race(player, level=1, **controls):
    """Selects track `level` and starts the race.

    Returns the translation from get_position() to the coordinates of the track's CSV file."""
    for _ in range(TRACK_COUNT):
        if player.step(right=0).level == level:
            break
        player.step(right=1)
    assert player.frame.level == level
    to_csv = load_track(level).centerline[0] - get_position(player.frame)
    player.step(start=1, **controls)
    assert player.step(start=0).phase == "play"
    return to_csv


def compute_wheel(frame, target_offset=0):
    """A proportional controller on `heading_error` and `offset`."""
    wheel = round(-0.8 * frame.heading_error - 0.4 * (frame.offset - target_offset))
    return max(-127, min(127, wheel))


def steer_with_wheel(frame):
    return {"wheel": compute_wheel(frame), "gas": 255}


def steer_with_buttons(frame):
    """Limits the speed to 80 km/h, and holds the button that reduces the steering error."""
    steering_error = compute_wheel(frame) - frame.steering
    return {"left": steering_error < -1, "right": steering_error > 1, "up": frame.speed < 80}


def run_bot(player, bot, until=lambda frame: False, interval_frames=2, timeout_frames=9000):
    """Calls `bot` every `interval_frames` until the race ends or `until(frame)` is true.

    Returns the frames."""
    frames = [player.frame]
    while frames[-1].phase == "play" and not until(frames[-1]):
        assert len(frames) < timeout_frames, frames[-1]
        frames += player.steps(interval_frames, **bot(frames[-1]))
    return frames
