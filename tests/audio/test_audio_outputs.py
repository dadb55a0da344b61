"""The audio output modules: the sigma-delta DAC and the I2S transmitter."""

from pathlib import Path

import pytest
from icarus import simulate

TEST_DIRECTORY = Path(__file__).parent


@pytest.mark.parametrize("bits", [1, 4])
def test_sigma_delta_averages_to_the_sample(tmp_path, bits):
    simulate(TEST_DIRECTORY / "sigma_delta_tb.v", tmp_path, BITS=bits)


@pytest.mark.parametrize("clk_hz", [12_000_000, 25_000_000])
def test_i2s_sends_whole_words_near_48_khz(tmp_path, clk_hz):
    simulate(TEST_DIRECTORY / "i2s_out_tb.v", tmp_path, CLK_HZ=clk_hz)
