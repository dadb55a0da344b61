"""The ADC and parallel drivers for a wheel and pedals."""

from pathlib import Path

import numpy as np
import pytest
from icarus import simulate

TEST_DIRECTORY = Path(__file__).parent
NEUTRAL = (0.5, 0, 0)


def parse_rows(output):
    return np.array([line.split() for line in output.splitlines() if " " in line[:5]], int)


def read_adc(directory, positions, **parameters):
    """(wheel, gas, brake) for each triple of potentiometer positions, each from 0 to 1."""
    codes = np.rint(np.array(positions) * 4095).astype(int)
    (directory / "voltages.hex").write_text(
        "".join(f"{b:03x}{g:03x}{w:03x}\n" for w, g, b in codes)
    )
    return parse_rows(
        simulate(
            TEST_DIRECTORY / "adc_wheel_tb.v", directory, VECTOR_COUNT=len(codes), **parameters
        )
    )


@pytest.mark.parametrize(("clock_hz", "latency_frames"), [(12_000_000, 1), (25_000_000, 2)])
def test_potentiometers_have_dead_zones_and_saturate(tmp_path, clock_hz, latency_frames):
    wheel_positions = np.array([0, 0.025, 0.1, 0.3, 0.487, 0.513, 0.53, 0.7, 0.9, 0.975, 1])
    pedal_positions = np.array([0, 0.045, 0.07, 0.2, 0.4, 0.5, 0.6, 0.8, 0.9, 0.95, 1])
    positions = [
        NEUTRAL,
        NEUTRAL,
        *zip(wheel_positions, pedal_positions, pedal_positions[::-1], strict=True),
    ]
    wheel, gas, brake = read_adc(
        tmp_path, positions, CLK_HZ=clock_hz, LATENCY_FRAMES=latency_frames
    )[2:].T

    assert list(wheel[[0, 1, 4, 5, -2, -1]]) == [-127, -127, 0, 0, 127, 127]
    assert list(gas[[0, 1, -2, -1]]) == [0, 0, 255, 255]
    assert list(brake) == list(gas[::-1])
    assert (
        abs(wheel - np.interp(wheel_positions, [0.04, 0.485, 0.515, 0.96], [-127, 0, 0, 127])).max()
        < 2
    )
    assert abs(gas - np.interp(pedal_positions, [0.05, 0.94], [0, 255])).max() < 2


def test_floating_inputs_give_zero_controls(tmp_path):
    floating = [(0.3, 0.3, 0.3), (0, 0, 0), (1, 1, 1), (0.5, 0.5, 0.5), (0.5, 0, 0.4)]
    outputs = read_adc(tmp_path, [*floating, NEUTRAL, (1, 1, 1)])
    assert not outputs[:-1].any()
    assert list(outputs[-1]) == [127, 255, 255]


def test_parallel_input_ignores_partial_writes(tmp_path):
    pins, wheel, gas, brake = parse_rows(
        simulate(TEST_DIRECTORY / "parallel_wheel_tb.v", tmp_path)
    ).T
    assert (gas == np.rint((pins >> 3 & 7) * 255 / 7)).all()
    assert (brake == np.rint((pins & 7) * 255 / 7)).all()

    position = ((pins >> 6) ^ 8) - 8
    magnitudes = np.array([0, 5, 11, 19, 31, 50, 80, 127, 127])
    assert len(set(position)) == 16
    assert (wheel == np.sign(position) * magnitudes[abs(position)]).all()
