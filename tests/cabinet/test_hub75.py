"""The HUB75 driver's gamma, refresh rate and duty cycle."""

from pathlib import Path

import numpy as np
import pytest
from hub75_model import decode_refreshes
from icarus import simulate

TEST_DIRECTORY = Path(__file__).parent


def display_image(directory, image, clock_hz, brightness=None):
    """Returns the first complete refresh."""
    (directory / "image.hex").write_text("".join(f"{rgb:03x}\n" for rgb in image.flat))
    flags = [f"-DBRIGHTNESS={brightness}"] if brightness else []
    parameters = {
        "CLK_HZ": clock_hz,
        "PANELS": image.shape[1] // 64,
        "CLOCK_COUNT": clock_hz // 230,
    }
    output = simulate(TEST_DIRECTORY / "hub75_tb.v", directory, *flags, **parameters)
    times, pins = np.array([line.split() for line in output.splitlines() if " " in line], int).T
    return decode_refreshes(times / 2 / clock_hz, pins, image.shape[1])[0]


@pytest.mark.parametrize(
    ("clock_hz", "panels", "brightness", "duty_range"),
    [
        (12_000_000, 1, None, (0.15, 0.25)),
        (25_000_000, 2, None, (0.20, 0.25)),
        (12_000_000, 1, 100, (0.45, 1)),
    ],
)
def test_pixels_follow_gamma_within_the_duty_cycle_limit(
    tmp_path, clock_hz, panels, brightness, duty_range
):
    image = np.random.default_rng(1).integers(4096, size=(64, 64 * panels))
    refresh = display_image(tmp_path, image, clock_hz, brightness)
    white_on_time = refresh.on_time.max()
    levels = np.stack([image >> 8, image >> 4 & 15, image & 15], -1)

    assert abs(refresh.on_time / white_on_time - (levels / 15) ** 2.2).max() <= 0.5 / 255
    assert (refresh.decode_rgb444(white_on_time) == image).all()
    assert 1 / refresh.seconds >= 240
    assert duty_range[0] <= 32 * white_on_time / refresh.seconds <= duty_range[1]
