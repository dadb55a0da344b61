"""The iCE40's place_and_route script: its seeds, its DSP check and its advice."""

import os

import pytest
from project import BUILD, ROOT, run

SCRIPT = ROOT / "boards/families/ice40/place_and_route"
DSP_TIMING = BUILD / "checked/ice40/dsp_timing"
OPTIONS = f"--package sg48 --pcf {ROOT}/boards/icebreaker/pins.pcf"
CLOCKS = "pllout_a 12 pllout_b 25.125 39.75"
ADVICE = "pong_ICE40_WIDE := no"

# Two multipliers in series take 18 ns before any routing, and a period of 39.75 MHz is 25 ns.
TWO_MULTIPLIERS = """
module top (input clk_12mhz, button_n, output reg led_red_n, led_green_n);
    wire clk_sys, clk_pix;
    SB_PLL40_2_PAD #(.FEEDBACK_PATH("SIMPLE"), .PLLOUT_SELECT_PORTB("GENCLK"), .DIVF(52), .DIVQ(4))
        pll (.PACKAGEPIN(clk_12mhz), .PLLOUTGLOBALA(clk_sys), .PLLOUTGLOBALB(clk_pix), .RESETB(1));
    reg  [15:0] a;
    wire [31:0] square, cube;
    SB_MAC16 #(.TOPOUTPUT_SELECT(3), .BOTOUTPUT_SELECT(3))
        first (.A(a), .B(a), .O(square)), second (.A(square[31:16]), .B(a), .O(cube));
    always @(posedge clk_pix) {led_red_n, a} <= {cube[31], a[14:0], button_n};
    always @(posedge clk_sys) led_green_n <= !led_green_n;
endmodule
"""


def run_script(directory, mode, seeds, status, **options):
    arguments = (f"pong/{mode}.json", "out.asc", "report.json", DSP_TIMING, OPTIONS, CLOCKS, *seeds)
    return run(SCRIPT, *arguments, cwd=directory, status=status, timeout=300, **options).stderr


def test_path_through_dsps_fails_although_nextpnr_passes_it(tmp_path):
    (tmp_path / "pong").mkdir()
    (tmp_path / "top.v").write_text(TWO_MULTIPLIERS)
    run("yosys", "-q", "-p", "synth_ice40 -json pong/800x600.json", "top.v", cwd=tmp_path)
    errors = run_script(tmp_path, "800x600", [1], status=1)
    (failure,) = (line for line in errors.splitlines() if "FAIL at" in line)
    assert "'clk_pix/SB_MAC16'" in failure and "second_DSP" in errors and ADVICE in errors


def format_failure(clock, achieved_mhz, required_mhz):
    speeds = f"{achieved_mhz:.2f} MHz (FAIL at {required_mhz:.2f} MHz)"
    return f"ERROR: Max frequency for clock '{clock}': {speeds}\n"


def run_with_mock(directory, mode, logs, status):
    """The mock nextpnr writes logs[seed], and fails on an ERROR. Returns stderr and the seeds."""
    (directory / "pong").mkdir()
    (directory / f"pong/{mode}.json").touch()
    for seed, log in enumerate(logs):
        (directory / f"log{seed}").write_text(log)
    mock = directory / "nextpnr-ice40"
    mock.write_text('#!/bin/sh\necho "$3" >>seeds\ncp "log$3" "$6" && ! grep -q ERROR "$6"\n')
    mock.chmod(0o755)
    environment = {**os.environ, "PATH": f"{directory}:{os.environ['PATH']}"}
    errors = run_script(directory, mode, [0, 1], status, env=environment)
    return errors, [int(seed) for seed in (directory / "seeds").read_text().split()]


WIDE_FAILURE = format_failure("clk_pix", 37, 39.76)


@pytest.mark.parametrize(
    "mode, logs, expected_status, expects_advice",
    [
        ("800x600", [WIDE_FAILURE, WIDE_FAILURE], 1, True),
        ("800x600", [WIDE_FAILURE, ""], 0, False),
        ("800x600", [format_failure("clk_pix", 24, 39.76)] * 2, 1, False),
        ("800x600", [WIDE_FAILURE + format_failure("clk_sys", 11, 12)] * 2, 1, False),
        ("640x480", [format_failure("clk_pix", 25.13, 25.14)] * 2, 1, False),
        ("800x600", ["ERROR: Unable to place cell\n"], 1, False),
    ],
)
def test_advice_is_given_if_only_800x600_fails_timing(
    tmp_path, mode, logs, expected_status, expects_advice
):
    errors, seeds = run_with_mock(tmp_path, mode, logs, expected_status)
    assert (ADVICE in errors) == expects_advice
    assert len(seeds) == len(logs)


def format_success(*routed_mhz):
    """Each clock's estimate after placement precedes its routed Fmax."""
    lines = [("clk_sys", 30, 12), ("clk_pix", 60, 40)]
    lines += zip(("clk_pix", "clk_sys"), routed_mhz, (40, 12), strict=False)
    return "".join(
        f"Info: Max frequency for clock '{clock}': {fmax:.2f} MHz (PASS at {constraint:.2f} MHz)\n"
        for clock, fmax, constraint in lines
    )


@pytest.mark.parametrize(
    "logs, expected_seeds",
    [
        ([format_success(44.1), format_success(50)], [0]),
        ([format_success(43.9), format_success(50)], [0, 1]),
        ([format_success(50, 12.5), format_success(50)], [0, 1]),
        ([format_success(41), format_success(43)], [0, 1]),
        ([format_success(43), format_success(41)], [0, 1, 0]),
        ([format_success(40), WIDE_FAILURE], [0, 1, 0]),
    ],
)
def test_the_last_seed_run_has_10_percent_margin_or_the_best(tmp_path, logs, expected_seeds):
    assert run_with_mock(tmp_path, "800x600", logs, 0)[1] == expected_seeds
