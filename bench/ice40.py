"""The utilization of a part of the design on an iCE40 UP5K."""

import json
from pathlib import Path

from measure import BUILD, build_files, run

RESOURCE_NAMES = {"LC": "cells", "RAM": "block RAMs", "DSP": "DSPs"}


def measure_utilization(script: str, cwd: Path) -> str:
    """`script` is Yosys commands that read a module `top`; its ROM paths are relative to `cwd`."""
    build_files("needs/yosys", "needs/ice40")
    netlist, report = BUILD / "bench/netlist.json", BUILD / "bench/report.json"
    netlist.parent.mkdir(exist_ok=True)
    run("yosys", "-q", "-p", f"{script}; synth_ice40 -dsp -top top -json {netlist}", cwd=cwd)
    run("nextpnr-ice40", "-q", "--up5k", "--pack-only", "--json", netlist, "--report", report)
    used = json.loads(report.read_text())["utilization"]
    counts = {
        name: used[f"ICESTORM_{cell_type}"]["used"] for cell_type, name in RESOURCE_NAMES.items()
    }
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count)
