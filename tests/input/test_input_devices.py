"""Each driver against a strict model of its device, at both limits of the specified timing."""

from pathlib import Path

import pytest
from icarus import simulate

TEST_DIRECTORY = Path(__file__).parent

FASTEST = {"HALF_PERIOD_US": 30, "SETUP_US": 5}
SLOWEST = {"HALF_PERIOD_US": 50, "SETUP_US": 25}
SLOWEST_MOUSE = SLOWEST | {
    "START_DELAY_US": 14_800,
    "RESPONSE_DELAY_US": 20_000,
    "BYTE_GAP_US": 1500,
}
MOUSE_SCENARIOS = ["moves", "faults", "hot_plug", "timeout", "one_packet"]


def simulate_mouse(directory, scenario, **timing):
    simulate(
        TEST_DIRECTORY / "ps2_mouse_tb.v",
        directory,
        SCENARIO=MOUSE_SCENARIOS.index(scenario),
        **timing,
    )


@pytest.mark.parametrize(
    "timing", [FASTEST | {"START_DELAY_US": 30}, SLOWEST_MOUSE], ids=["fast", "slow"]
)
@pytest.mark.parametrize("scenario", MOUSE_SCENARIOS[:3])
def test_mouse_protocol(tmp_path, scenario, timing):
    simulate_mouse(tmp_path, scenario, CLK_HZ=250_000, **timing)


@pytest.mark.soak
def test_mouse_is_reset_after_a_timeout(tmp_path, soak):
    simulate_mouse(tmp_path, "timeout", CLK_HZ=250_000, SELF_TEST_US=2_500_000 if soak else 1000)


@pytest.mark.soak
def test_mouse_at_board_clock_rates(tmp_path, soak):
    for clk_hz in [12_000_000, 25_000_000] if soak else [12_000_000]:
        simulate_mouse(
            tmp_path, "faults" if soak else "one_packet", CLK_HZ=clk_hz, SELF_TEST_US=100, **FASTEST
        )


@pytest.mark.parametrize("timing", [FASTEST, SLOWEST | {"BYTE_GAP_US": 1500}], ids=["fast", "slow"])
def test_keyboard_protocol(tmp_path, timing):
    simulate(TEST_DIRECTORY / "ps2_keyboard_tb.v", tmp_path, **timing)


@pytest.mark.parametrize("delay_us", [0, 3])
def test_snes_pad_protocol(tmp_path, delay_us):
    simulate(TEST_DIRECTORY / "snes_pad_tb.v", tmp_path, DELAY_US=delay_us)


@pytest.mark.parametrize("clk_hz", [12_000_000, 25_000_000])
def test_snes_pad_at_board_clock_rates(tmp_path, clk_hz):
    simulate(TEST_DIRECTORY / "snes_pad_tb.v", tmp_path, CLK_HZ=clk_hz, DELAY_US=5, POLL_COUNT=1)


@pytest.mark.parametrize("local_mouse", [0, 1])
def test_input_mux_merging_rules(tmp_path, local_mouse):
    simulate(TEST_DIRECTORY / "input_mux_tb.v", tmp_path, LOCAL_MOUSE=local_mouse)
