"""Runs the self-checking testbenches of this directory."""

from pathlib import Path

import pytest
from icarus import simulate

TEST_DIRECTORY = Path(__file__).parent


@pytest.mark.parametrize("testbench", ["counters_tb", "button_sampler_tb"])
def test_testbench_passes(testbench, tmp_path):
    simulate(TEST_DIRECTORY / f"{testbench}.v", tmp_path)


@pytest.mark.parametrize("wide", [0, 1])
def test_stretched_raster_is_four_fifths(wide, tmp_path):
    simulate(TEST_DIRECTORY / "stretch_tb.v", tmp_path, WIDE=wide)
