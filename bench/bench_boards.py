"""Utilization and Fmax of every bitstream, from nextpnr's reports after `make bitstreams`."""

import json
from pathlib import Path

from measure import BUILD, ROOT, Row, Rows

RESOURCE_NAMES = {
    "ICESTORM_LC": "cells",
    "TRELLIS_COMB": "cells",
    "ICESTORM_RAM": "block RAMs",
    "DP16KD": "block RAMs",
    "ICESTORM_SPRAM": "SPRAMs",
}
TIMING_MARGIN, UP5K_MAX_UTILIZATION = 1.1, 0.85


def format_report_row(path: Path) -> Row:
    report = json.loads(path.read_text())
    utilization = report["utilization"]
    resources = [
        f"{utilization[cell_type]['used']} of {utilization[cell_type]['available']} {name}"
        for cell_type, name in RESOURCE_NAMES.items()
        if cell_type in utilization
    ]
    clocks = sorted((clock["constraint"], clock["achieved"]) for clock in report["fmax"].values())
    frequencies = [f"{fmax:.1f}/{constraint:.3g}" for constraint, fmax in clocks]

    target, fits = "10% margin", True
    cells = utilization.get("ICESTORM_LC")
    if cells:
        target = f"{UP5K_MAX_UTILIZATION:.0%} of the cells; {target}"
        fits = cells["used"] <= UP5K_MAX_UTILIZATION * cells["available"]
    meets_timing = all(fmax >= TIMING_MARGIN * constraint for constraint, fmax in clocks)

    game, *variant = path.name.split(".")[:-2]
    path_parts = reversed(path.parent.relative_to(BUILD).parts)
    label = f"{game}, {' '.join([*path_parts, *variant])}"
    return Row(
        label,
        f"{', '.join(resources)}; Fmax/constraint in MHz: {', '.join(frequencies)}",
        target,
        fits and meets_timing,
    )


def measure_rows() -> Rows:
    boards = [path.parent.name for path in ROOT.glob("boards/*/board.mk")]
    directories = [parent / board for parent in (BUILD, BUILD / "cabinet") for board in boards]
    reports = [path for directory in directories for path in directory.glob("*.report.json")]
    if not reports:
        yield Row("Every bitstream", "not measured: run `make bitstreams` first")
    yield from sorted(map(format_report_row, reports))
