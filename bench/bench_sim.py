"""The simulator: every game's frame rate, headless and in the window, and its memory.

A frame's time is the interval between two trace lines. Every frame is rendered, with audio.
"""

import json
import os
import subprocess
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean

from measure import BUILD, ROOT, Row, Rows, build_files, list_arcade_games, run, start_display
from scenes import Scene, list_arcade_scenes, list_scenes, load_demo_scene

MODES = ["640x480", "800x600"]
HEADLESS_TARGETS = [120, 60]  # frames/s
YARDSTICK_TARGET = 0.85
HEADLESS_FRAMES, WINDOW_FRAMES, WARMUP_FRAMES = 100, 40, 6  # of each scene
LATE_SECONDS = 1.5 / 60  # after the previous frame, which a monitor would then show twice
LOCK_STEP_FRAMES, LONG_FRAMES = 3_000, 100_000


def measure_intervals(command: list[str], scene: Scene, mode: int, frame_count: int) -> list[float]:
    """The seconds between the scene's last `frame_count` frames.

    Earlier frames are not rendered, and run at 640x480, which the scripts' mouse positions assume.
    """
    first_rendered = len(scene.frames) - frame_count - WARMUP_FRAMES
    with tempfile.NamedTemporaryFile("w") as script:
        script.write("0 draw=0\n")
        for number, settings in enumerate(scene.frames):
            if number == first_rendered:
                script.write(f"0 draw=1 resolution={mode}\n")
            script.write(f"1 {settings}\n")
        script.flush()
        command = [*command, "--input", script.name, "--trace", "-"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as simulator:
            assert simulator.stdout
            times = [time.perf_counter() for _ in simulator.stdout]
    if simulator.returncode or len(times) != len(scene.frames):
        raise SystemExit(f"{' '.join(command)} failed")
    return [end - start for start, end in pairwise(times[-frame_count - 1 :])]


def measure_headless_intervals(
    program: str, scene: Scene, mode: int, threads: int = 2
) -> list[float]:
    """Two threads finish their frames in pairs, so each interval is the mean of two."""
    command = [str(scene.install_root / "sim" / program), "--headless", "--threads", str(threads)]
    command += ["--wav", str(BUILD / "bench.wav")]  # otherwise the mixer does not run
    return [
        mean(pair)
        for pair in pairwise(measure_intervals(command, scene, mode, HEADLESS_FRAMES + 1))
    ]


def format_rates(scenes: list[Scene], intervals_by_scene: list[list[float]]) -> str:
    rates = (
        f"{scene.name} {1 / mean(intervals):.0f}"
        for scene, intervals in zip(scenes, intervals_by_scene, strict=True)
    )
    sorted_intervals = sorted(
        interval for intervals in intervals_by_scene for interval in intervals
    )
    slowest = sorted_intervals[-max(1, round(len(sorted_intervals) / 100)) :]
    return f"{', '.join(rates)} frames/s; slowest 1%: {1 / mean(slowest):.0f}"


def benchmark_game(name: str, program: str, scenes: list[Scene], display_prefix: list[str]) -> Rows:
    for mode, target in enumerate(HEADLESS_TARGETS):
        intervals_by_scene = [measure_headless_intervals(program, scene, mode) for scene in scenes]
        met = all(1 / mean(intervals) >= target for intervals in intervals_by_scene)
        yield Row(
            f"{name}, {MODES[mode]}, headless",
            format_rates(scenes, intervals_by_scene),
            f"{target} in each",
            met,
        )

    for mode in range(len(MODES)):
        intervals_by_scene = []
        for scene in scenes:
            command = [*display_prefix, str(scene.install_root / "sim" / program), "--scale", "1"]
            intervals_by_scene.append(measure_intervals(command, scene, mode, WINDOW_FRAMES))
        late_count = sum(
            interval > LATE_SECONDS for intervals in intervals_by_scene for interval in intervals
        )
        rates = format_rates(scenes, intervals_by_scene)
        measured = f"{rates}; {late_count} of {WINDOW_FRAMES * len(scenes)} late"
        yield Row(f"{name}, {MODES[mode]}, window", measured, "none late", late_count == 0)


def benchmark_yardstick() -> Rows:
    yardstick = float(run(ROOT / "bench/yardstick/run"))
    yield Row("The yardstick: an empty 640x480 design on one core", f"{yardstick:.0f} frames/s")
    one_thread_rate, two_thread_rate = (
        1 / mean(measure_headless_intervals("flappy", load_demo_scene("flappy"), 0, n))
        for n in (1, 2)
    )
    yield Row(
        "flappy, 640x480, headless, as a share of it",
        f"{two_thread_rate / yardstick:.2f} on two cores, {one_thread_rate / yardstick:.2f} on one",
        f"{YARDSTICK_TARGET} on two",
        two_thread_rate / yardstick >= YARDSTICK_TARGET,
    )


class LockStepPlayer:
    """Plays a game's demo in a loop, and reads each trace line before it writes the next input."""

    def __init__(self, game: str, *options: str) -> None:
        command = [str(BUILD / "sim" / game), "--no-picture", "--input", "-", "--trace", "-"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*command, *options], stdin=pipe, stdout=pipe)
        self.frames = [*load_demo_scene(game).frames, "restart=1", "restart=0"]

    def run_frames(self, frame_indices: range, render_interval: int = 0) -> None:
        assert self.process.stdin and self.process.stdout
        for n in frame_indices:
            draw = int(render_interval > 0 and (n < 8 or n % render_interval == 0))
            line = f"1 {self.frames[n % len(self.frames)]} draw={draw}\n"
            os.write(self.process.stdin.fileno(), line.encode())
            json.loads(self.process.stdout.readline())

    def read_peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure_lock_step_rate(game: str) -> float:
    player = LockStepPlayer(game)
    player.run_frames(range(1))
    start = time.perf_counter()
    player.run_frames(range(1, 1 + LOCK_STEP_FRAMES))
    rate = LOCK_STEP_FRAMES / (time.perf_counter() - start)
    player.process.communicate()
    return rate


def benchmark_memory() -> Row:
    player, peaks = LockStepPlayer("flappy", "--threads", "2"), []
    for frame_indices in (range(1000), range(1000, LONG_FRAMES)):
        player.run_frames(frame_indices, render_interval=999)
        peaks.append(f"{player.read_peak_megabytes():.1f} MB after {frame_indices.stop:,} frames")
    player.process.communicate()
    return Row("flappy, peak memory; one frame in 999 drawn", ", ".join(peaks))


def measure_rows() -> Rows:
    games = list_arcade_games()
    build_files(*(f"sim/{game}" for game in [*games, "arcade", "swarm"]))
    yield from benchmark_yardstick()
    with start_display() as display_prefix:
        for game in games:
            yield from benchmark_game(game, game, list_scenes(game), display_prefix)
            yield from benchmark_game(
                f"{game} in the arcade", "arcade", list_arcade_scenes(game), display_prefix
            )
        yield from benchmark_game(
            "The arcade's menu", "arcade", list_scenes("arcade")[:1], display_prefix
        )
        yield from benchmark_game(
            "swarm, 256 sprites", "swarm", [load_demo_scene("swarm")], display_prefix
        )
    rates = ", ".join(f"{game} {measure_lock_step_rate(game):,.0f}" for game in games)
    yield Row("`--no-picture`, in lock step", f"{rates} frames/s")
    yield benchmark_memory()
