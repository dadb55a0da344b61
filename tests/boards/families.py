"""The cell tables and cell models of the FPGA families; see boards/families/README.md."""

import shutil
import tomllib
from pathlib import Path

from project import ROOT

FAMILIES = ROOT / "boards/families"
CELL_TABLES = {
    path.parent.name: tomllib.loads(path.read_text())
    for path in sorted(FAMILIES.glob("*/cells.toml"))
}
CELL_DIRECTORIES = [ROOT / "tests/boards/cells", *sorted(FAMILIES.glob("*/cells"))]


def list_entries(key):
    """The entries under `key` in every family's cell table."""
    return [entry for table in CELL_TABLES.values() for entry in table.get(key, ())]


def get_yosys_library(family):
    """The compiler flags for Yosys's own cell models, and then the path of their file."""
    models = CELL_TABLES[family]["yosys_models"]
    share_directory = Path(shutil.which("yosys")).resolve().parent.parent / "share/yosys"
    return [*models["flags"], share_directory / models["library"]]


def get_netlist_arguments(family, verilog):
    """Verilator's arguments for the netlist in the file `verilog`, with a model of every cell."""
    *flags, library = get_yosys_library(family)
    cell_types = CELL_TABLES[family]["yosys_models"]["replaced"]
    models = [FAMILIES / family / f"cells/{cell_type}.sv" for cell_type in cell_types]
    return [*flags, verilog, *models, "-v", library]
