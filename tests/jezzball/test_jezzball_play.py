"""Jezzball through the simulator: its controls, its probes and its video output."""

import numpy as np
import pytest
from PIL import Image
from project import ROOT
from simulator import Player, run

ASSETS = ROOT / "assets/jezzball"


def run_jezzball(script):
    return run("jezzball", script.replace(";", "\n"))


def load_art(name):
    return np.array(Image.open(ASSETS / name).convert("RGBA")).repeat(2, 0).repeat(2, 1)


def test_the_click_that_begins_the_game_starts_no_wall():
    frames = run_jezzball("5; 2 mouse_x=300 mouse_y=200 mouse_left=1")
    assert [(frame.phase, frame.growing) for frame in frames[4:6]] == [("ready", 0), ("play", 0)]


@pytest.mark.parametrize("resolution, left, top", [(0, 32, 64), (1, 112, 124)])
@pytest.mark.parametrize(
    "button, cell_count, frame_count", [("mouse_left", 24, 96), ("mouse_right", 36, 144)]
)
def test_a_wall_along_the_edge_captures_only_its_own_cells(
    resolution, left, top, button, cell_count, frame_count
):
    """From the corner, one half has length 0 and the other crosses the field."""
    click = f"mouse_x={left} mouse_y={top} {button}=1"
    played = run_jezzball(f"1 start=1 resolution={resolution}; {frame_count + 1} {click}")[1:]
    assert [frame.growing for frame in played] == [1] * frame_count + [0]
    assert (played[-1].captured, played[-1].lives) == (100 * cell_count // 864, 5)


@pytest.mark.parametrize("x, y", [(31, 200), (608, 200), (300, 63), (300, 448), (0, 0)])
def test_a_click_outside_the_field_is_ignored(x, y):
    assert run_jezzball(f"1 start=1; 1 mouse_x={x} mouse_y={y} mouse_left=1")[-1].growing == 0


def test_buttons_alone_build_a_wall():
    frames = run_jezzball("1 start=1; 10 left=1; 1 left=0 b=1")
    assert frames[-1].growing == 2


@pytest.mark.parametrize("difficulty, phase, lives", [(2, "play", 3), (7, "lost", 0)])
def test_a_click_on_a_ball_breaks_both_halves(difficulty, phase, lives):
    with Player("jezzball") as player:
        frame = player.step(start=1, difficulty=difficulty)
        while not 6 <= frame.ball_y % 16 <= 7:  # so that the wall starts within the ball
            assert frame.frame < 200, frame
            frame = player.step()
        frame = player.step(3, mouse_x=frame.ball_x, mouse_y=frame.ball_y + 2, mouse_left=1)
    assert (frame.phase, frame.lives, frame.growing) == (phase, lives, 0)


def test_pause_freezes_balls_and_walls():
    frames = run_jezzball("1 start=1; 5 mouse_x=32 mouse_y=64 mouse_left=1; 200 difficulty=0")
    assert len({(frame.ball_x, frame.ball_y, frame.growing) for frame in frames[5:]}) == 1
    assert (frames[-1].phase, frames[-1].growing) == ("paused", 1)


@pytest.mark.parametrize("resolution, left, top", [(0, 80, 80), (1, 0, 20)])
def test_frame_shows_the_map_and_a_ball_at_the_probed_position(resolution, left, top):
    frame = run_jezzball(f"1 start=1 resolution={resolution}; 9; 1 draw=1")[-1]
    backdrop = load_art("map.png")[top : top + frame.height, left : left + frame.width, :3]
    outside = np.ones((frame.height, frame.width), bool)
    outside[96 - top : 528 - top, 112 - left : 688 - left] = False  # the field and the panel
    assert (frame.picture == backdrop)[outside].all()

    actual = frame.picture[frame.ball_y - 8 : frame.ball_y + 8, frame.ball_x - 8 : frame.ball_x + 8]
    ball_images = np.split(load_art("sprites.png")[:16, :128], 8, axis=1)
    assert any((actual == image[..., :3])[image[..., 3] > 0].all() for image in ball_images)


@pytest.mark.parametrize("resolution, left, top", [(0, 32, 64), (1, 112, 124)])
def test_the_planets_rim_under_the_floor_is_a_circle(resolution, left, top):
    image = run_jezzball(f"2 resolution={resolution}; 1 draw=1")[-1].picture
    y, x = np.nonzero((image[top : top + 384, left : left + 576] == (0xFF, 0xBB, 0x99)).all(2))
    radii = np.hypot(left + x - 518, top + y - 832)
    assert len(radii) > 300 and radii.min() >= 496 and radii.max() <= 508
