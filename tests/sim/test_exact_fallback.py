"""Games that break the optimizations' assumptions still give the result of --every-clock."""

import json
import random

import numpy as np
import pytest
import simulator
from checkout import copy_build_cache, copy_project, run_in_project
from project import ROOT, run
from simulator import Player, rgb444

SYSTEM_CLOCKS_PER_FRAME = 800 * 525 * 12 / 25.175


def run_script(game, script, *options):
    """Returns the trace and the lines of stderr."""
    command = simulator.program(game), "--headless", "--input", "-", "--trace", "-", *options
    result = run(*command, input=script)
    return list(map(json.loads, result.stdout.splitlines())), result.stderr.splitlines()


def create_random_script(seed, control_names, frame_count):
    generator = random.Random(seed)
    return "".join(
        "1" + "".join(f" {name}={generator.randrange(2)}" for name in control_names) + "\n"
        for _ in range(frame_count)
    )


@pytest.mark.parametrize("option", ["--no-picture", "--threads=3"])
def test_divider_that_starts_late_counts_every_clock_and_is_named_once(option):
    trace, messages = run_script("clock_divider", "50 draw=0\n3 a=1\n2 a=0", option)
    assert trace[49]["divider"] == 0
    assert trace[-1]["divider"] == pytest.approx(3 * SYSTEM_CLOCKS_PER_FRAME, abs=1)
    (message,) = messages
    assert "frame 51: clock_divider.divider changes on clk_sys" in message
    assert "slower" in message


def test_timer_that_ends_before_the_deadline_needs_no_fallback():
    trace, messages = run_script("clock_divider", "4 b=1", "--no-picture")
    assert [frame["timeout_count"] for frame in trace] == [1, 2, 3, 4]
    assert messages == []


def test_shot_of_an_unrendered_frame_shows_a_change_in_mid_frame():
    pixels = rgb444(simulator.picture("clock_divider", "2 up=1"))
    # 30,000 clocks of 12 MHz are 78.7 lines, of which 45 are blanking.
    assert np.all(pixels[:33] == 1)
    assert np.all(pixels[34:] == 2)


@pytest.mark.parametrize("option", ["--threads=1", "--threads=4", "--no-picture"])
def test_pixel_state_advances_in_every_frame(option):
    trace, messages = run_script("pixel_counter", "2\n2 a=1 draw=0\n1 a=0 draw=1", option)
    assert [frame["frame_count"] for frame in trace] == [1, 2, 3, 4, 5]
    assert [frame["press_count"] for frame in trace] == [0, 0, 1, 2, 2]
    (message,) = messages
    assert "pixel_counter.press_count" in message or "pixel_counter.frame_count" in message
    assert "slower" in message


def test_pixel_state_shows_in_a_shot_and_in_lock_step():
    assert np.all(rgb444(simulator.picture("pixel_counter", "3 a=1\n2 a=0")) == 0x305)
    with Player("pixel_counter") as player:
        player.step(3, a=1)
        assert np.all(rgb444(player.look(a=0).picture) == 0x304)


@pytest.mark.soak
@pytest.mark.parametrize("game", ["clock_divider", "pixel_counter"])
def test_random_play_equals_every_clock(game, soak):
    controls = ["a", "b", "up", "draw", "resolution"]
    script = create_random_script(1, controls, 150 if soak else 8)
    expected_trace, messages = run_script(game, script, "--every-clock")
    assert messages == []
    for threads in (1, 2, 4) if soak else (2,):
        assert run_script(game, script, f"--threads={threads}")[0] == expected_trace


@pytest.mark.parametrize("game", simulator.GAMES)
def test_shipped_game_needs_no_fallback(game):
    assert run_script(game, simulator.demo(game), "--no-picture")[1] == []


@pytest.mark.soak
def test_probe_of_sprite_overflow_is_0_in_an_unrendered_frame(soak, tmp_path):
    if not soak:
        pytest.skip("compiles a game; `make soak` runs it")
    project = copy_build_cache(copy_project(tmp_path))
    source = project / "rtl/games/swarm/swarm.v"
    source.write_text(source.read_text().replace(", sprite_overflow)", ", !sprite_overflow)"))
    run_in_project(project, "make", "build/sim/swarm")
    for option in ("--threads=2", "--every-clock"):
        trace, messages = run_script(project / "build/sim/swarm", "2\n2 draw=0", option)
        assert [frame["overflow"] for frame in trace] == [1, 1, 0, 0]
        assert messages == []


@pytest.mark.soak
@pytest.mark.parametrize(
    "game, probe", [("clock_divider", "divider"), ("pixel_counter", "frame_count")]
)
def test_unselected_slot_of_the_arcade_keeps_its_clocks(game, probe, soak, tmp_path):
    if not soak:
        pytest.skip("compiles an arcade; `make soak` runs it")
    project = copy_build_cache(copy_project(tmp_path))
    game_directory = project / "rtl/games/guest"
    game_directory.mkdir()
    (game_directory / "game.mk").touch()
    for path in (ROOT / "tests/sim" / game).iterdir():
        copy_path = game_directory / path.name.replace(game, "guest")
        copy_path.write_text(path.read_text().replace(game, "guest"))
    run_in_project(project, "make", "ARCADE=guest", "build/sim/arcade")

    # The menu runs for the first three frames, and `a` starts the guest in the third.
    script = "2\n1 a=1\n2 draw=0\n2 a=0 draw=1"
    trace, (message,) = run_script(project / "build/sim/arcade", script)
    assert "guest." in message
    assert trace[-1]["slot"] == 1
    assert trace[-1][probe] > 0
    assert trace == run_script(project / "build/sim/arcade", script, "--every-clock")[0]
