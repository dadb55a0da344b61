"""What the benchmarks share: building, running and timing, and the rows that they give."""

import os
import resource
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BUILD_NAME = os.environ.get("BUILD", "build")
BUILD = ROOT / BUILD_NAME


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


Rows = Iterator[Row]


def run(*command: object, cwd: Path = ROOT, script: str = "") -> str:
    """What a command prints, given `script` as its input. A failure ends the benchmark."""
    words = list(map(str, command))
    result = subprocess.run(words, cwd=cwd, input=script, capture_output=True, text=True)
    if result.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{result.stderr}")
    return result.stdout


def build_files(*files: str) -> None:
    """Makes these files, named from the build directory."""
    run("make", f"BUILD={BUILD_NAME}", *(f"{BUILD_NAME}/{name}" for name in files))


def list_arcade_games() -> list[str]:
    """In the order of the menu."""
    build_files("roms/arcade/list.txt")
    return (BUILD / "roms/arcade/list.txt").read_text().split()


def measure_seconds(*command: object, cwd: Path = ROOT) -> float:
    start = time.perf_counter()
    run(*command, cwd=cwd)
    return time.perf_counter() - start


def measure_cpu_ms(*command: object, cwd: Path) -> float:
    """User and system time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command, cwd=cwd)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure_peak_megabytes(*command: object, cwd: Path) -> float:
    run("/usr/bin/time", "-f", "%M", "-o", "peak.txt", *command, cwd=cwd)
    return int((cwd / "peak.txt").read_text()) * 1024 / 1e6


@contextmanager
def start_display() -> Iterator[list[str]]:
    """A private X display with no sound card. Gives the words that put a command on it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            number = int(server.stdout.readline())
            yield ["env", f"DISPLAY=:{number}", "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy"]
        finally:
            server.terminate()
