"""Plays the game in the simulator. A frame holds the phase, score, lives and every probe."""

import simulator
from simulator import Player

GAME = "starter"


def walk_towards(player, target_x):
    """Plays one frame, with the cat walking towards target_x."""
    offset_x = target_x - player.frame.cat_x
    return player.step(left=offset_x < -8, right=offset_x > 8, a=0)


def test_catching_a_star_scores_one_point():
    with Player(GAME) as player:
        frame = player.step(a=1)
        while frame.score == 0 and frame.frame < 300:
            frame = walk_towards(player, frame.star_x)
    assert frame.score == 1
    assert frame.star_y < 0, "the next star must spawn above the screen"


def test_three_missed_stars_end_the_game():
    with Player(GAME) as player:
        frame = player.step(a=1)
        lives = [frame.lives]
        while frame.phase == "play" and frame.frame < 1000:
            frame = walk_towards(player, 40 if frame.star_x >= 320 else 600)
            lives.append(frame.lives)
    assert (frame.phase, frame.score) == ("lost", 0)
    assert sorted(set(lives)) == [0, 1, 2, 3]


def test_nothing_moves_while_paused():
    frames = simulator.run(GAME, "20 a=1\n1 start=1\n30 start=0 left=1")
    before, after = frames[19], frames[-1]
    assert after.phase == "paused"
    assert (after.cat_x, after.star_y) == (before.cat_x, before.star_y)


def test_audio_is_silent_until_play_begins():
    assert not simulator.sound(GAME, "30").any()
    assert simulator.sound(GAME, "30 a=1").any()
