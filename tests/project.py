"""The project's paths, and functions that run a program."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BUILD", "build")
ROMS = BUILD / "roms"
# The search path for shared Verilog modules and headers.
RTL_DIRECTORIES = [
    ROOT / "rtl",
    *(path for path in sorted(ROOT.glob("rtl/*/")) if path.name != "games"),
]


def public_data(name):
    """A directory of public test files beside the checkout. Skips the test if it is absent."""
    directory = ROOT.parent / "shared" / "data" / name
    if not directory.is_dir():
        pytest.skip(f"the public test files '{name}' are not here")
    return directory


def run(*command, status=0, timeout=600, **options):
    """Runs a command, checks its exit status (None takes any) and returns the result."""
    options = {"cwd": ROOT, "text": True, **options}
    result = subprocess.run(
        list(map(str, command)), capture_output=True, timeout=timeout, **options
    )
    assert status in (None, result.returncode), (
        f"{command[0]} exited {result.returncode}\n{result.stdout[-4000:]}\n{result.stderr[-4000:]}"
    )
    return result


def make(*arguments, **options):
    """Runs make in the project itself. Paths become relative: another spelling would rebuild."""
    words = [str(word).replace(f"{ROOT}/", "") for word in (f"BUILD={BUILD}", *arguments)]
    return run("make", "-s", *words, **options)
