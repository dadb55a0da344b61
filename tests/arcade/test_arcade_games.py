"""A game in the arcade behaves as in its own simulator, and keeps its high score."""

import random

import numpy as np
import pytest
import simulator
from arcade_scripts import ARCADE_GAMES, HOLD_FRAMES, count_frames, enter_game, get_slot, leave_game

SAMPLES_PER_FRAME = 24000 * 800 * 525 / 25_175_000


def get_game_fields(frame):
    """A trace line without the keys that differ in the arcade."""
    return {name: value for name, value in frame.items() if name not in ("frame", "slot")}


def assert_same_game(game, script, prefix):
    in_arcade = simulator.run("arcade", prefix + script)[count_frames(prefix) :]
    assert {frame.slot for frame in in_arcade} == {get_slot(game)}
    for actual, expected in zip(in_arcade, simulator.run(game, script), strict=True):
        assert get_game_fields(actual) == get_game_fields(expected), f"frame {expected.frame}"


def make_random_script(seed, frames):
    """Drives every control but restart in both video modes, and renders every 400th frame."""
    generator = random.Random(seed)
    buttons = "up", "down", "left", "right", "a", "b", "mouse_left", "mouse_right", "view"
    ranges = dict.fromkeys(buttons, (0, 1))
    ranges |= {"mouse_x": (0, 639), "mouse_y": (0, 479), "wheel": (-127, 127), "gas": (0, 255)}
    lines = ["1 start=1", "1 start=0"]
    for n in range(frames // 4):
        changes = (
            f"{c}={generator.randint(*ranges[c])}" for c in generator.sample(list(ranges), 3)
        )
        lines.append(f"4 start={int(n % 97 == 96)} " + " ".join(changes))
        if n % 100 == 50:
            lines += [f"1 draw=1 resolution={n // 100 % 2}", "1 draw=0"]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_demo_trace_and_frames_match_the_single_game(game):
    script = f"1 draw=1\n1 draw=0\n{simulator.demo(game)}\n1 draw=1\n1 resolution=1\n"
    assert_same_game(game, script, enter_game(game))


@pytest.mark.soak
@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_random_play_after_another_game_matches_the_single_game(game, soak):
    other = ARCADE_GAMES[get_slot(game) % len(ARCADE_GAMES)]
    other_script = (
        enter_game(other)
        + "1 start=1\n30 start=0 left=1\n1 left=0 draw=1\n1 draw=0\n"
        + leave_game()
    )
    script = make_random_script(get_slot(game), 20_000 if soak else 1200)
    assert_same_game(game, script, other_script + enter_game(game, other))


def measure_rms(samples, frames):
    """Returns the RMS amplitude of each block of six frames."""
    block_samples = round(6 * SAMPLES_PER_FRAME)
    blocks = (
        samples[: frames // 6 * block_samples - block_samples]
        .astype(float)
        .reshape(-1, block_samples)
    )
    return np.sqrt((blocks**2).mean(axis=1))


@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_audio_envelope_matches_the_single_game(game):
    """The samples differ, because the sample clock has another phase against the frames."""
    script, prefix = "30\n1 start=1\n1 start=0 a=1 up=1\n1 a=0\n" * 3 + "90\n", enter_game(game)
    single_game = measure_rms(simulator.sound(game, script), count_frames(script))
    in_arcade = simulator.sound("arcade", prefix + script)[
        round(count_frames(prefix) * SAMPLES_PER_FRAME) :
    ]
    in_arcade = measure_rms(in_arcade, count_frames(script))
    assert single_game.any()
    assert np.abs(in_arcade - single_game).sum() < 0.05 * single_game.sum()


def test_the_frame_between_two_games_is_black():
    assert not simulator.picture("arcade", enter_game("road")).any()
    assert simulator.picture("arcade", enter_game("road") + "1\n").any()


def test_restart_returns_to_the_menu_only_when_held_for_a_second():
    short_press = f"{HOLD_FRAMES - 1} restart=1\n1 restart=0\n"
    prefix = enter_game("flappy") + short_press + short_press
    frames = simulator.run("arcade", prefix + "200 restart=1\n")
    flappy = get_slot("flappy")
    assert {
        frame.slot for frame in frames[count_frames(enter_game("flappy")) : count_frames(prefix)]
    } == {flappy}
    slots = [frame.slot for frame in frames[count_frames(prefix) :]]
    assert slots == [flappy] * (HOLD_FRAMES - 1) + [0] * (201 - HOLD_FRAMES)


def test_high_score_persists_while_every_other_game_runs():
    script = enter_game("flappy") + simulator.demo("flappy") + "\n"
    high = simulator.run("arcade", script)[-1].high
    assert high > 0

    selected = "flappy"
    for game in [*(game for game in ARCADE_GAMES if game != "flappy"), "flappy"]:
        script += leave_game() + enter_game(game, selected) + "5\n"
        selected = game
    last = simulator.run("arcade", script)[-1]
    assert (last.slot, last.phase, last.score, last.high) == (get_slot("flappy"), "ready", 0, high)


def test_title_music_restarts_on_reentry():
    first = enter_game("flappy")
    second = first + "60\n" + leave_game() + enter_game("flappy", "flappy")
    samples = simulator.sound("arcade", second + "66\n")
    envelopes = [
        measure_rms(samples[round(count_frames(s) * SAMPLES_PER_FRAME) :], 60)
        for s in (first, second)
    ]
    assert envelopes[0].all()
    assert np.abs(envelopes[1] - envelopes[0]).sum() < 0.1 * envelopes[0].sum()


@pytest.mark.soak
def test_skipping_clocks_changes_nothing_across_a_switch(soak, tmp_path):
    """Enters a game with a stretched raster; with --soak, then one with tiles, and returns."""
    script = "1 resolution=1\n" + enter_game("flappy") + "1 draw=1\n3 draw=0\n"
    for game, selected in [("jezzball", "flappy"), ("flappy", "jezzball")] * soak:
        script += (
            leave_game() + enter_game(game, selected).replace("a=0", "a=0 draw=1") + "1\n9 draw=0\n"
        )

    def run_script(name, *options):
        trace = simulator.run("arcade", script, "--wav", tmp_path / name, *options)
        return [dict(frame) for frame in trace], simulator.read_wav(tmp_path / name).tolist()

    assert run_script("fast.wav") == run_script("exact.wav", "--every-clock")
