"""Runs the Verilog testbenches of this directory."""

from pathlib import Path

import icarus
from project import ROMS, ROOT

GAME_DIRECTORY = ROOT / "rtl/games/bricks"


def run_testbench(module, work_directory, **parameters):
    flags = [f"-I{GAME_DIRECTORY}", f"-y{GAME_DIRECTORY}", f"-I{ROMS}/bricks"]
    flags.append(f'-DROM_FOLDER="{ROMS}/"')
    icarus.simulate(Path(__file__).with_name(f"{module}.v"), work_directory, *flags, **parameters)
