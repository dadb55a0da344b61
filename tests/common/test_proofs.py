"""Proves, by induction, the `ifdef FORMAL` properties of every module that has any."""

import re

import pytest
from project import ROOT, RTL_DIRECTORIES, run

FORMAL_SOURCES = [
    path for path in sorted(ROOT.glob("rtl/**/*.v")) if "`ifdef FORMAL" in path.read_text()
]
INDUCTION_DEPTH = 6

# (original, mutated) source text. Each proof must fail on its mutant, or it would be vacuous.
MUTATIONS = {
    "bcd_counter": ("count_stb && !(&is_nine)", "count_stb"),
    "cdc_pulse_synchronizer": ("stages[2] != stages[1]", "stages[2] < stages[1]"),
    "video_timing": ("-VGA_H_BACK_PORCH;", "-VGA_H_BACK_PORCH + 1;"),
}


def prove_properties(source, directory):
    """True if the base case and the induction step both hold."""
    model = directory / "model.smt2"
    clocks = set(re.findall(r"posedge (\w+)", source.read_text()))
    script = [
        f"read_verilog -formal -I{ROOT}/rtl {source}",
        f"hierarchy -top {source.stem} " + " ".join(f"-libdir {path}" for path in RTL_DIRECTORIES),
        f"prep -flatten -top {source.stem}",
        "clk2fflogic" if len(clocks) > 1 else "async2sync; dffunmap",
        f"write_smt2 {model}",
    ]
    run("yosys", "-q", "-p", "; ".join(script))
    solver_command = ("yosys-smtbmc", "-s", "z3", "--unroll", "-t", INDUCTION_DEPTH)
    for mode in ("--presat", "-i"):
        output = run(*solver_command, mode, model, status=None).stdout
        result = re.search(r"Status: (PASSED|FAILED)", output)
        assert result, output
        if result[1] == "FAILED":
            print(output)
            return False
    return True


@pytest.mark.parametrize("source", FORMAL_SOURCES, ids=lambda path: path.stem)
def test_properties_hold(source, tmp_path):
    assert prove_properties(source, tmp_path)


@pytest.mark.parametrize("module", MUTATIONS)
def test_proof_fails_on_a_mutant(module, tmp_path):
    (source,) = (path for path in FORMAL_SOURCES if path.stem == module)
    original, mutated = MUTATIONS[module]
    assert original in source.read_text()
    mutant = tmp_path / source.name
    mutant.write_text(source.read_text().replace(original, mutated))
    assert not prove_properties(mutant, tmp_path)
