"""After any edits, option changes and kills, an incremental build equals a clean build."""

import os
import random
import shutil
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass

import pytest
from checkout import ENVIRONMENT, copy_build_cache, copy_project, run_in_project
from mutations import GAME, MUTATIONS, add_logo, hide_input


@dataclass
class Scenario:
    arguments: list[str]
    products: list[str]  # patterns under build/
    options: dict[str, list[str]]
    max_kill_delay_seconds: float
    soak_step_count: int
    quick_step_count: int = 0
    edited_games: tuple[str, ...] = (GAME,)


ARCADE_VERILOG = [
    f"build/roms/arcade/verilog/{name}" for name in ("arcade_instances.vh", "arcade.v", "road.v")
]
SCENARIOS = {
    "roms": Scenario(
        arguments=["roms", "GAME=arcade", *ARCADE_VERILOG],
        products=["roms/**/*.hex", "roms/**/*.v*"],
        options={"ARCADE": ["trial road bricks", "bricks trial road", "road swarm bricks trial"]},
        max_kill_delay_seconds=0.3,
        soak_step_count=150,
        quick_step_count=8,
        edited_games=(GAME, "road", "bricks"),
    ),
    "simulator": Scenario(
        arguments=[f"build/sim/{GAME}"],
        products=["sim/*", "roms/*/*.hex"],
        options={},
        max_kill_delay_seconds=3,
        soak_step_count=16,
    ),
    "icebreaker": Scenario(
        arguments=["bitstream", f"GAME={GAME}", "BOARD=icebreaker", f"{GAME}_ICE40_WIDE=no"],
        products=["icebreaker/*.bin"],
        options={"VIDEO": ["dvi", "vga"], "ATTACH": ["plain", "snes"], "PATCH": ["yes", "no"]},
        max_kill_delay_seconds=20,
        soak_step_count=6,
    ),
    "ulx3s": Scenario(
        arguments=["bitstream", f"GAME={GAME}", "BOARD=ulx3s"],
        products=["ulx3s/*.bit"],
        options={"DEVICE": ["25F", "45F"], "ATTACH": ["keyboard", "mouse"]},
        max_kill_delay_seconds=20,
        soak_step_count=5,
    ),
}


def kill_build(project, command, delay_seconds):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, cwd=project, env=ENVIRONMENT, start_new_session=True, **quiet
    ) as process:
        with suppress(subprocess.TimeoutExpired):
            process.wait(delay_seconds)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def build_products(project, command, patterns):
    """The contents of each product by name, or None if the build fails."""
    if run_in_project(project, *command, status=None, timeout=1800).returncode:
        return None
    paths = (path for pattern in patterns for path in project.glob(f"build/{pattern}"))
    return {str(path.relative_to(project)): path.read_bytes() for path in paths}


def build_clean_products(project, command, patterns):
    """Builds at the same path, so that no product can differ by that."""
    kept = (project / "build").rename(project.parent / "kept")
    products = build_products(copy_build_cache(project), command, patterns)
    shutil.rmtree(project / "build")
    kept.rename(project / "build")
    return products


@pytest.mark.soak
@pytest.mark.parametrize("name", SCENARIOS)
def test_an_incremental_build_equals_a_clean_build(tmp_path, name, soak):
    scenario = SCENARIOS[name]
    step_count = scenario.soak_step_count if soak else scenario.quick_step_count
    if not step_count:
        pytest.skip("compiles, or places and routes; `make soak` runs it")
    generator = random.Random(name)
    project = copy_build_cache(copy_project(tmp_path / "project"))
    run_in_project(project, "make", "new", f"NAME={GAME}")
    add_logo(project)

    options = {variable: values[0] for variable, values in scenario.options.items()}

    def get_command():
        return ["make", *scenario.arguments, *(f"{key}={value}" for key, value in options.items())]

    run_in_project(project, *get_command(), timeout=1800)
    history, compared_count = [], 0
    for step in range(step_count):
        for mutate in generator.sample(MUTATIONS, generator.randint(1, 3)):
            history.append(f"{step}: {mutate.__name__}")
            mutate(project, generator, generator.choice(scenario.edited_games))
        for variable, values in scenario.options.items():
            if generator.random() < 0.4:
                options[variable] = generator.choice(sorted(set(values) - {options[variable]}))
        if generator.random() < 0.4:
            history.append(f"{step}: kill_build")
            delay_seconds = generator.uniform(0.05, scenario.max_kill_delay_seconds)
            kill_build(project, get_command(), delay_seconds)
        restore_input = None
        if generator.random() < 0.25:
            history.append(f"{step}: hide_input")
            restore_input = hide_input(project, generator, generator.choice(scenario.edited_games))

        actual = build_products(project, get_command(), scenario.products)
        expected = build_clean_products(project, get_command(), scenario.products)
        context = f"{get_command()} after {history[-8:]}"
        assert (actual is None) == (expected is None), context
        if expected is not None:
            directories = {os.path.dirname(path) for path in expected}
            paths = {path for path in actual | expected if os.path.dirname(path) in directories}
            assert not [path for path in paths if actual.get(path) != expected.get(path)], context
            compared_count += bool(expected)
        if restore_input:
            restore_input()
    assert compared_count >= step_count / 2
