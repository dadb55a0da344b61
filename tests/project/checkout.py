"""A copy of the project to change and build in, as a user would."""

import os
import shutil
import sys
from pathlib import Path

from project import BUILD, ROOT, run

# What has been compiled already and no game changes.
CACHED_PATTERNS = ["bin", "needs", "runner", "records/*.record", "obj/lib", "obj/tools", "obj/rtl"]
CACHED_PATTERNS += ["obj/sim/core", "obj/sim/sdl", "obj/sim/runtime", "obj/sim/analysis"]
# Left by a user who followed the guides in this checkout.
IGNORED_NAMES = shutil.ignore_patterns("stars", "my_board", "__pycache__")
NOT_INHERITED = ("BUILD", "MAKEFLAGS", "MAKELEVEL", "DISPLAY", "WAYLAND_DISPLAY", "PYTEST")
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
ENVIRONMENT["CXXFLAGS"] = "-O0"  # these simulators run for less time than they take to compile


def copy_path(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=IGNORED_NAMES)
    else:
        shutil.copy2(source, target)


def copy_project(directory):
    for part in ROOT.iterdir():
        if part.name not in (".git", "build") and part not in (BUILD, *BUILD.parents):
            copy_path(part, directory / part.name)
    return directory


def copy_build_cache(directory):
    """Saves a copy from building the tools again, and from installing Python packages."""
    for pattern in CACHED_PATTERNS:
        for path in BUILD.glob(pattern):
            copy_path(path, directory / "build" / path.relative_to(BUILD))
    for name in ("test", "ecp5"):
        venv = directory / "build/venv" / name
        programs = Path(sys.executable).parent if name == "test" else BUILD / "venv/ecp5/bin"
        if programs.is_dir():
            venv.mkdir(parents=True)
            (venv / "bin").symlink_to(programs)
            (venv / "installed").touch()
    return directory


def run_in_project(directory, *command, **options):
    return run(*command, **{"cwd": directory, "env": ENVIRONMENT, **options})


def read_tree(directory):
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}
