"""dsp_timing adds the delays inside an SB_MAC16, which nextpnr leaves out, to each path."""

import json

import pytest
from project import BUILD, run

DSP_TIMING = BUILD / "checked/ice40/dsp_timing"

# In picoseconds. The DSP's delays are those of IceStorm's timings_up5k.txt.
BEFORE_DSP = 1390 + 2000 + 874 + 3000  # a register, a net, a LUT and a net
AFTER_DSP = 5000 + 1234  # a net and a setup time
MULTIPLY, MULTIPLY_8X8, MULTIPLY_ADD, ADD, OUTPUT_MUX = 9050, 5959, 11232, 5263, 1737
DSP_SETUP, DSP_CLOCK_TO_OUTPUT = 291, 2120

PARTIAL_PRODUCT_REGISTERS = dict.fromkeys(
    ["TOP_8x8_MULT_REG", "BOT_8x8_MULT_REG", "PIPELINE_16x16_MULT_REG1"], 1
)


def format_delay(ps):
    return f"({ps}:{ps}:{ps}) ({ps}:{ps}:{ps})"


def format_cell(cell_type, instance, *statements):
    return "\n".join([f'(CELLTYPE "{cell_type}")', f"(INSTANCE {instance})", *statements, ""])


def write_netlist(directory, dsps):
    """Takes the parameters of each SB_MAC16, by name."""
    cells = {name: {"type": "SB_MAC16", "parameters": values} for name, values in dsps.items()}
    (directory / "netlist.json").write_text(json.dumps({"modules": {"top": {"cells": cells}}}))


def write_design(directory, output_select, sink_clock="fast", sink_edge="posedge", **parameters):
    """A register, a LUT, a DSP and a register in a row, in the formats of nextpnr and Yosys."""
    dsp = r"game.product\[0\]_DSP"
    nets = [
        ("fast/OUT", "source/CLK", 927),
        ("fast/OUT", f"{dsp}/CLK", 927),
        ("fast/OUT", "other/CLK", 927),
        (f"{sink_clock}/OUT", "sink/CLK", 927),
        ("source/O", "lut/I3", 2000),
        ("source/O", "other/I0", 90000),  # not through the DSP
        ("lut/O", f"{dsp}/A_3", 3000),
        (f"{dsp}/O_17", "sink/I0", 5000),
    ]
    setup = "(SETUPHOLD (posedge I0) ({} CLK) (1234:1234:1234) (0:0:0))".format
    (directory / "design.sdf").write_text(
        format_cell("top", "", *(f"(INTERCONNECT {a} {b} {format_delay(ps)})" for a, b, ps in nets))
        + format_cell("ICESTORM_LC", "source", f"(IOPATH CLK O {format_delay(1390)})")
        + format_cell("ICESTORM_LC", "lut", f"(IOPATH I3 O {format_delay(874)})")
        + format_cell("ICESTORM_DSP", dsp, f"(IOPATH CLK O_17 {format_delay(100)})")
        + format_cell("ICESTORM_LC", "sink", setup(sink_edge))
        + format_cell("ICESTORM_LC", "other", setup("posedge"))
    )
    for half in ("TOP", "BOT"):
        parameters |= {f"{half}OUTPUT_SELECT": output_select, f"{half}ADDSUB_LOWERINPUT": 2}
    bit_strings = {name: f"{value:02b}" for name, value in parameters.items()}
    write_netlist(directory, {"game.product[0]": bit_strings})


def run_dsp_timing(directory, required_mhz, status=0, driver="fast"):
    arguments = ("netlist.json", "design.sdf", "clk", driver, required_mhz)
    return run(DSP_TIMING, *arguments, cwd=directory, status=status, timeout=60)


@pytest.mark.parametrize(
    "output_select, options, expected_ps",
    [
        (3, {}, BEFORE_DSP + MULTIPLY + AFTER_DSP),
        (2, {}, BEFORE_DSP + MULTIPLY_8X8 + AFTER_DSP),
        (0, {}, BEFORE_DSP + MULTIPLY_ADD + OUTPUT_MUX + AFTER_DSP),
        (1, {}, BEFORE_DSP + MULTIPLY_ADD + DSP_SETUP),
        (3, {"A_REG": 1}, DSP_CLOCK_TO_OUTPUT + MULTIPLY + AFTER_DSP),
        (3, {"PIPELINE_16x16_MULT_REG2": 1}, BEFORE_DSP + MULTIPLY + DSP_SETUP),
        (3, PARTIAL_PRODUCT_REGISTERS, DSP_CLOCK_TO_OUTPUT + ADD + AFTER_DSP),
        (3, {"sink_edge": "negedge"}, 2 * (BEFORE_DSP + MULTIPLY + AFTER_DSP)),
    ],
)
def test_period_follows_the_dsp_configuration(tmp_path, output_select, options, expected_ps):
    write_design(tmp_path, output_select, **options)
    expected_mhz = 1e6 / expected_ps
    assert f" {expected_mhz:.2f} MHz (PASS" in run_dsp_timing(tmp_path, expected_mhz - 0.01).stdout
    report = run_dsp_timing(tmp_path, expected_mhz + 0.01, status=1).stdout
    assert report.startswith("ERROR: Max frequency") and "game.product[0]" in report


def test_path_between_two_clocks_is_not_timed(tmp_path):
    write_design(tmp_path, 3, sink_clock="slow")
    assert run_dsp_timing(tmp_path, 1000).stdout == ""


def test_files_that_do_not_match_are_an_error(tmp_path):
    write_design(tmp_path, 3)
    assert '"missing"' in run_dsp_timing(tmp_path, 1, status=1, driver="missing").stderr
    write_netlist(tmp_path, {"renamed": {}})
    assert "no cell renamed_DSP" in run_dsp_timing(tmp_path, 1, status=1).stderr
    write_netlist(tmp_path, {})
    assert "has 0 DSP cells, but design.sdf has 1" in run_dsp_timing(tmp_path, 1, status=1).stderr
