"""A Flappy bot that reads only the probes, and a reference renderer that reads only the PNGs."""

import numpy as np
from PIL import Image
from project import ROOT

BIRD_X, GROUND_Y, TUBE_WIDTH = 160, 432, 64


def should_flap(frame, margin_px=10):
    """True if the bird is within margin_px field pixels of the next gap's bottom, or below it."""
    return frame.bird_y + frame.bird_h > frame.gap_bottom - margin_px * frame.height / 480


def play_to_score(player, score, max_frame_count=60_000):
    """Runs the bot until it has `score` points, and returns the frames."""
    frames = []
    while player.frame.score != score:
        assert player.frame.phase == "play" and len(frames) < max_frame_count, player.frame
        frames.append(player.step(a=should_flap(player.frame)))
    return frames


def load_art(path):
    """Returns the PNG as RGBA, at its displayed scale of 2."""
    return np.array(Image.open(path).convert("RGBA")).repeat(2, 0).repeat(2, 1)


ART = {path.stem: load_art(path) for path in (ROOT / "assets/flappy").glob("*.png")}


def get_bird_image(frame):
    row, column = divmod(frame.bird_frame, 3)
    return ART["bird"][32 * row : 32 * row + 32, 32 * column : 32 * column + 32]


def render_tube(gap_top, gap_bottom):
    """Returns both parts of a tube, at the full height of the field."""
    lower_part = np.concatenate([ART["tube_head"]] + [ART["tube_body"]] * 15)
    image = np.zeros((480, TUBE_WIDTH, 4), np.uint8)
    image[:gap_top] = lower_part[:gap_top][::-1]
    image[gap_bottom:] = lower_part[: 480 - gap_bottom]
    return image


def blit_image(screen, image, left, top):
    rows, columns = np.nonzero(image[..., 3] >= 128)
    visible = (columns + left >= 0) & (columns + left < 640) & (rows + top < 480)
    rows, columns = rows[visible], columns[visible]
    screen[rows + top, columns + left] = image[rows, columns, :3]


def render_frame(frame, tubes):
    """Returns the 640x480 image without its text. `tubes` holds (x, gap_top, gap_bottom)."""
    screen = np.zeros((480, 640, 3), np.uint8)

    def blit_layer(name, top, scroll_divisor):
        columns = (np.arange(640) + frame.distance // scroll_divisor + 1) % ART[name].shape[1]
        blit_image(screen, ART[name][:, columns], 0, top)

    blit_image(screen, np.tile(ART["sky"], (1, 160, 1)), 0, 0)
    blit_layer("clouds", 64, 8)
    blit_layer("mountains", 272, 4)
    blit_layer("trees", 368, 2)
    for x, gap_top, gap_bottom in tubes:
        blit_image(screen, render_tube(gap_top, gap_bottom), x, 0)
    blit_layer("ground", GROUND_Y, 1)
    if frame.phase == "ready":
        blit_image(screen, ART["logo"], 192, 64)
    blit_image(screen, get_bird_image(frame), frame.bird_x, frame.bird_y)
    return screen


def count_overlaps(frame, gap_inset_px=0):
    """Returns the numbers of opaque bird pixels on a tube and in the ground.

    gap_inset_px narrows the gap at both its top and its bottom.
    """
    rows, columns = np.nonzero(get_bird_image(frame)[..., 3] >= 128)
    y, x = rows + frame.bird_y, columns + frame.bird_x - frame.gap_x
    in_tube_columns = (x >= 0) & (x < TUBE_WIDTH)
    tube_count = 0
    if in_tube_columns.any():
        tube = render_tube(frame.gap_top + gap_inset_px, frame.gap_bottom - gap_inset_px)
        tube_count = np.count_nonzero(tube[y[in_tube_columns], x[in_tube_columns], 3] >= 128)
    return tube_count, np.count_nonzero(y >= GROUND_Y)
