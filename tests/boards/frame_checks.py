"""Checks on the frames that the monitor model has decoded."""

import numpy as np
import simulator

INDICATORS = [
    "up",
    "down",
    "left",
    "right",
    "a",
    "b",
    "start",
    "restart",
    "difficulty1",
    "difficulty2",
    "difficulty4",
    "developer",
    "view",
    "click_left",
    "click_middle",
    "click_right",
]
INDICATOR_OFF, INDICATOR_ON = 0x334, 0xD30


def assert_matches_simulator(images, game, script):
    """`images` has one for each frame of `script`, or None where a frame is incomplete."""
    frames = simulator.play(game, script, draw=True)
    for number, (actual, frame) in enumerate(zip(images, frames, strict=True), start=1):
        if actual is not None:
            assert actual.shape == frame.picture.shape, f"frame {number}"
            mismatches = np.argwhere((actual != frame.picture).any(axis=-1))
            assert not len(mismatches), (
                f"frame {number}: {len(mismatches)} pixels differ, from y, x {mismatches[0]}"
            )


def read_indicators(image):
    """The test card's indicators that are on, and those that have ever been on."""
    height, width, _ = image.shape
    colors = simulator.rgb444(image)[(height - 480) // 2 :, (width - 640) // 2 :]
    actual = {
        name: colors[205 + n % 8 * 32, 330 + n // 8 * 128] for n, name in enumerate(INDICATORS)
    }
    lit = {name for name, color in actual.items() if color == INDICATOR_ON}
    return lit, {name for name, color in actual.items() if color != INDICATOR_OFF}


def read_crosshair(image):
    """The position of the test card's pointer."""
    colors = simulator.rgb444(image)
    (x,), (y,) = (np.flatnonzero(edge[1:-1] & 0x800) + 1 for edge in (colors[1], colors[:, 1]))
    return x, y
