"""Every camera.csv that builds shows the car. Expected positions come from a pinhole model."""

import random
from pathlib import Path

import icarus
import pytest
from project import BUILD, ROOT, run

GAME = ROOT / "rtl/games/road"
SPRITE_WIDTH_M = 2.5


def build_camera(directory, depth_m=6.25, height_m=4.5, side_m=0, focal_px=320, horizon_px=208):
    """Runs the camera's rule of game.mk in `directory`, and returns make's result."""
    rows = ["x,y,u,v"]
    for x, y in (-5, 20), (5, 20), (-5, 60), (5, 60):
        scale = focal_px / (y + depth_m)
        rows.append(f"{x},{y},{319.5 + (x - side_m) * scale},{horizon_px - 0.5 + height_m * scale}")
    (directory / "assets/road").mkdir(parents=True)
    (directory / "assets/road/camera.csv").write_text("\n".join(rows))
    for name in "mk", "rtl":
        (directory / name).symlink_to(ROOT / name)
    (directory / "Makefile").write_text(
        f"BUILD := {BUILD}\nROMS := roms\n.DELETE_ON_ERROR:\n"
        "include mk/functions.mk rtl/games/road/game.mk\n"
    )
    return run("make", "roms/road/camera.hex", cwd=directory, status=None, timeout=60)


@pytest.mark.parametrize(
    ("camera", "cause"),
    [
        ({"depth_m": 4, "height_m": 2.5}, "invisible: the camera is 4.00 m behind it"),
        ({"depth_m": -2.5}, "invisible: the camera is 2.50 m ahead of it"),
        ({"depth_m": 145}, "invisible: the camera is 145.00 m behind it"),
        ({"depth_m": 120}, "invisible: its sprite is 6.7 pixels wide"),
        ({"focal_px": 900}, "the focal length is 900 pixels"),
        ({"focal_px": 60}, "the focal length is 60 pixels"),
        ({"height_m": 9}, "off the screen: its center is at u = 320, v = 62"),
        ({"side_m": -10}, "off the screen: its center is at u = 832"),
    ],
)
def test_a_camera_that_hides_the_car_stops_the_build(tmp_path, camera, cause):
    result = build_camera(tmp_path, **camera)
    assert result.returncode != 0
    assert "assets/road/camera.csv: " in result.stderr and cause in result.stderr
    assert not (tmp_path / "roms/road/camera.hex").exists()


def check_projected_car(directory, depth_m, height_m, side_m, focal_px, horizon_px):
    testbench = Path(__file__).with_name("road_projector_tb.v")
    flags = f"-I{GAME}", f"-I{directory}/roms/road", GAME / "road_projector.v"
    lines = icarus.simulate(testbench, directory, *flags).splitlines()
    sprites = [[int(word) for word in line.split()[2:]] for line in lines if line[:4] == "car "]
    assert len(sprites) == 2
    scale = focal_px / depth_m
    for zoom, (left_px, bottom_px, step) in zip((1, 1.25), sprites, strict=True):
        expected_left_px = zoom * (320 - (side_m + SPRITE_WIDTH_M / 2) * scale)
        assert left_px == pytest.approx(expected_left_px, abs=8)
        assert bottom_px == pytest.approx(zoom * (horizon_px + height_m * scale), abs=8)
        assert 64 * 1024 / step == pytest.approx(zoom * SPRITE_WIDTH_M * scale, rel=0.02)


@pytest.mark.soak
def test_every_accepted_camera_shows_the_car(tmp_path, soak):
    generator = random.Random(1)
    limit_cameras = [(5, 1, 0, 818, 208), (5, 3, 0, 65, 208), (139, 9, 0, 818, 208)]
    random_cameras = [
        (
            2 * 80 ** generator.random(),
            generator.uniform(1, 12),
            generator.uniform(-8, 8),
            round(50 * 22 ** generator.random()),
            generator.randrange(-50, 300),
        )
        for _ in range(400 if soak else 20)
    ]
    accepted_cameras = []
    for index, camera in enumerate(limit_cameras + random_cameras):
        directory = tmp_path / str(index)
        if build_camera(directory, *camera).returncode == 0:
            check_projected_car(directory, *camera)
            accepted_cameras.append(camera)
    assert accepted_cameras[:3] == limit_cameras
    assert len(accepted_cameras) > len(random_cameras) / 3
