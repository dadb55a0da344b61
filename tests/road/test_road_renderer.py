"""Compares Road's frames with the reference model's projection and with the PNG assets."""

import numpy as np
import pytest
from PIL import Image
from project import BUILD, run
from road_bots import compute_wheel, run_bot, start_race, steer_with_wheel
from road_frames import (
    BLACK,
    CURB_RED,
    GAUGES_BASE,
    LANDSCAPE_BASE,
    SKY_BASE,
    SPRITES_BASE,
    TEXT_BASE,
    WHITE,
    convert_to_car_axes,
    get_palette_indices,
    get_surfaces,
    make_indexed_simulator,
    measure_curb_errors,
)
from road_model import (
    ASSETS,
    CELL_M,
    apply_homography,
    get_camera_matrix,
    get_direction,
    get_position,
    load_track,
)
from simulator import Player, rgb444

MODES_AND_VIEWS = [(0, 0), (0, 1), (1, 0), (1, 1)]
CAR, CAR_LEFT, CAR_RIGHT, CAR_TOP, FLAG = 0, 1, 2, 3, 6


@pytest.fixture
def indexed_simulator(tmp_path):
    return make_indexed_simulator(tmp_path)


def load_indexed_image(name):
    """Loads the asset `name` as indices into its palette file."""
    pixels = np.array(Image.open(ASSETS / f"{name}.png").convert("RGBA"))
    palette = np.array(Image.open(ASSETS / f"{name}_colours.png").convert("RGBA"))[0]
    return (pixels[:, :, None] == palette).all(-1).argmax(-1)


def load_sprite(image):
    return load_indexed_image("sprites")[:, 64 * image : 64 * image + 64]


def upscale_2x(pixels):
    return pixels.repeat(2, 0).repeat(2, 1)


def visit_random_poses(player, generator, count):
    """Pauses the race and yields `count` times, at random progress, offset and heading."""
    for percent in np.sort(generator.uniform(0, 95, count)):
        offset = generator.integers(-70, 70)
        run_bot(
            player,
            lambda frame, offset=offset: {"wheel": compute_wheel(frame, offset), "gas": 255},
            until=lambda frame, percent=percent: frame.progress >= percent,
            interval_frames=3,
        )
        player.step(generator.integers(1, 9), wheel=generator.integers(-127, 128))
        player.step(start=1)
        yield
        player.step(start=0)
        player.step(start=1)
        player.step(start=0)


@pytest.mark.soak
@pytest.mark.parametrize("level", [1, 2, 3])
def test_rendered_curbs_match_the_projected_spline(indexed_simulator, level, soak):
    errors = []
    with Player(indexed_simulator) as player:
        to_csv = start_race(player, level, developer=1)
        for _ in visit_random_poses(player, np.random.default_rng(level), 50 if soak else 4):
            for resolution, view in MODES_AND_VIEWS:
                frame = player.look(resolution=resolution, view=view)
                errors.append(measure_curb_errors(frame, load_track(level), to_csv, view))
                assert (errors[-1] <= 1).all(), (errors[-1].max(), resolution, view, frame)
    assert np.mean([len(frame_errors) for frame_errors in errors]) > 400
    print(f"worst curb error: {np.concatenate(errors).max():.0%} of the tolerance")


def test_rendered_curbs_follow_an_edited_camera_csv(indexed_simulator, tmp_path):
    rows = np.array([[-4, 0, 150, 460], [4, 0, 450, 460], [-4, 30, 280, 190], [4, 30, 350, 190]])
    np.savetxt(tmp_path / "camera.csv", rows, "%g", ",")
    options = "--scanlines", "640x480,800x600", "--cell", CELL_M, "-o", "roms/road/camera.hex"
    run(BUILD / "bin/homography", "camera.csv", *options, cwd=tmp_path)
    with Player(indexed_simulator) as player:
        to_csv = start_race(player)
        run_bot(player, steer_with_wheel, until=lambda frame: frame.progress == 12)
        for resolution in 0, 1:
            errors = measure_curb_errors(
                player.look(resolution=resolution), load_track(1), to_csv, False, rows
            )
            assert len(errors) > 400 and errors.max() <= 1


@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_track_uses_its_own_palette(indexed_simulator, level):
    palettes = rgb444(np.array(Image.open(ASSETS / "colours.png").convert("RGB"))).reshape(3, 256)
    frames = []
    for simulator in indexed_simulator, "road":
        with Player(simulator) as player:
            start_race(player, level)
            frames.append(player.look())
    index = get_palette_indices(frames[0])
    not_text = index < TEXT_BASE
    assert (rgb444(frames[1].picture)[not_text] == palettes[level - 1][index[not_text]]).all()


@pytest.mark.parametrize(
    ("view", "wheel", "image", "bottom"),
    [(0, 0, CAR, 440), (0, -40, CAR_LEFT, 440), (0, 40, CAR_RIGHT, 440), (1, 0, CAR_TOP, 420)],
)
def test_car_sprite_matches_its_png_at_the_bottom_center(
    indexed_simulator, view, wheel, image, bottom
):
    with Player(indexed_simulator) as player:
        start_race(player)
        actual = get_palette_indices(player.look(view=view, wheel=wheel))[
            bottom - 128 : bottom, 256:384
        ]
    expected = upscale_2x(load_sprite(image))
    assert (np.where(actual >= SPRITES_BASE, actual - SPRITES_BASE, 0) == expected).all()


@pytest.mark.parametrize("resolution", [0, 1])
def test_landscape_matches_its_png_and_scrolls_with_the_heading(indexed_simulator, resolution):
    landscape = upscale_2x(load_indexed_image("landscape"))
    with Player(indexed_simulator) as player:
        start_race(player, developer=1, resolution=resolution)
        for _ in range(3):
            player.step(50, wheel=-90, gas=200)
            frame = player.look()
            index = get_palette_indices(frame)
            horizon_y = np.flatnonzero((index < GAUGES_BASE).any(1))[0]
            lines = np.arange(horizon_y - 128 * frame.height // 480, horizon_y)
            rows = np.floor((lines - horizon_y + 0.5) * 480 / frame.height).astype(int)
            columns = np.ceil(np.arange(frame.width) * 640 / frame.width).astype(int)
            expected = landscape[rows][:, (columns + (frame.heading >> 15)) % 1024]
            actual = index[lines]
            visible = (actual >= SKY_BASE) & (actual < SPRITES_BASE)
            assert visible.mean() > 0.5
            assert (np.maximum(actual - LANDSCAPE_BASE, 0) == expected)[visible].all()


def test_texture_is_mapped_in_ground_coordinates(indexed_simulator):
    with Player(indexed_simulator) as player:
        start_race(player)
        player.step(40, wheel=50, gas=200)
        frame = player.look(view=1)
    v, u = np.mgrid[:480, :640]
    in_car_axes = apply_homography(np.linalg.inv(get_camera_matrix(640, True)), u + 1j * v)
    texels = (in_car_axes / 1j * get_direction(frame) + get_position(frame)) / CELL_M * 32
    expected = load_indexed_image("texture")[
        ~np.floor(texels.imag).astype(int) % 32, np.floor(texels.real).astype(int) % 32
    ]
    assert (get_palette_indices(frame) % 4 == expected)[get_surfaces(frame) >= 0].mean() > 0.97


@pytest.mark.parametrize(("level", "resolution"), [(1, 0), (3, 1)])
def test_finish_line_and_flags_match_the_projection(indexed_simulator, level, resolution):
    road, flag_image = load_track(level), load_sprite(FLAG)
    tip_row, tip_palette_index = 3, SPRITES_BASE + flag_image[3, 31]
    with Player(indexed_simulator) as player:
        to_csv = start_race(player, level, resolution=resolution)
        run_bot(
            player, steer_with_wheel, until=lambda frame: frame.progress == 50, interval_frames=3
        )
        surface = get_surfaces(player.look())
        assert {CURB_RED, WHITE} <= set(surface.flat) and BLACK not in surface[
            surface.shape[0] // 2 :
        ]

        run_bot(
            player, steer_with_wheel, until=lambda frame: frame.progress == 95, interval_frames=3
        )
        for distance_m in 22, 10:
            run_bot(
                player,
                steer_with_wheel,
                until=lambda frame, limit_m=distance_m: (
                    abs(get_position(frame) + to_csv - road.centerline[-1]) < limit_m
                ),
            )
            frame = player.look()
            matrix = get_camera_matrix(frame.width, False)
            v, u = np.nonzero(get_surfaces(frame) == BLACK)
            finish_pixel = apply_homography(
                matrix, convert_to_car_axes(frame, road.centerline[-1] - to_csv)
            )
            assert abs(v.max() - finish_pixel.imag) < 3 and abs(u.mean() - finish_pixel.real) < 12

            # A flag is two cells high, and stands one segment length outside the curb.
            flag_offset_m = road.half_width[-1] + road.length / 200
            for side in -1, 1:
                flag_base = convert_to_car_axes(
                    frame,
                    road.centerline[-1] - 1j * side * road.direction[-1] * flag_offset_m - to_csv,
                )
                pixel = apply_homography(matrix, flag_base)
                size = abs(apply_homography(matrix, flag_base + 2 * CELL_M) - pixel)
                u, v = round(pixel.real - size / 128), round(pixel.imag - size * (1 - tip_row / 64))
                assert tip_palette_index in get_palette_indices(frame)[v - 2 : v + 3, u - 3 : u + 4]


@pytest.mark.parametrize(("resolution", "left", "top"), [(0, 496, 416), (1, 576, 476)])
def test_gauges_show_wheel_gas_and_brake(indexed_simulator, resolution, left, top):
    with Player(indexed_simulator) as player:
        start_race(player, resolution=resolution)
        for wheel, gas, brake in (-64, 100, 255), (127, 0, 40):
            bars = get_palette_indices(player.look(wheel=wheel, gas=gas, brake=brake))
            bars = bars[top + 8 : top + 48 : 16, left : left + 128]
            assert ((bars >= GAUGES_BASE) & (bars < SKY_BASE)).all()
            for bar, ends in zip(
                bars, [(64, 64 + wheel / 2), (0, gas / 2), (0, brake / 2)], strict=True
            ):
                expected = (np.arange(128) >= min(ends)) & (np.arange(128) < max(ends))
                assert ((bar % 4 == 2) != expected).sum() <= 4


def read_text(frame, row, column, length, size=1):
    """Decodes `length` text cells; '?' if no glyph matches. The glyph of O decodes as 0."""
    font = np.array(Image.open(ASSETS.parent / "common/font.png").convert("RGBA"))
    glyphs = font.reshape(4, 8, 16, 8, 4).swapaxes(1, 2).reshape(64, 8, 8, 4)
    glyphs = (glyphs[..., 3] > 0) & (glyphs[..., 0] > 0)
    foreground = frame.picture[16 * row :: 2 * size, int(16 * column) :: 2 * size, 0] > 0x40
    matches = [(glyphs == foreground[:8, 8 * i : 8 * i + 8]).all((1, 2)) for i in range(length)]
    return "".join(chr(32 + match.argmax()) if match.any() else "?" for match in matches)


def test_dashboard_and_result_text_match_the_trace(indexed_simulator):
    with Player(indexed_simulator) as player:
        start_race(player)
        run_bot(player, steer_with_wheel, until=lambda frame: frame.progress == 23)
        for wheel in -127, 1, 2, 64, 100:
            frame = player.look(wheel=wheel)
            assert int(read_text(frame, 25, 37, 2)) == round(abs(wheel) * 45 / 127)
            assert int(read_text(frame, 27, 1, 3, size=2)) == frame.speed
            assert read_text(frame, 2, 17, 4) == f"{frame.progress:3}%"
            assert read_text(frame, 2, 0, 5) == f"{frame.score / 10:5.1f}"

        run_bot(player, steer_with_wheel, interval_frames=3)
        frame = player.look()
        assert read_text(frame, 5, 13, 7, size=2) == "PASSED!"
        assert read_text(frame, 16, 15, 10) == f"IN {frame.score / 10:5.1f} S"
        assert read_text(frame, 2, 34, 5) == f"{frame.high / 10:5.1f}"

        for controls, expected_text in ({"wheel": 60}, "FAILED!"), ({"b": 1}, "STOPPED"):
            player.step(restart=1)
            player.step(restart=0)
            start_race(player)
            run_bot(player, lambda _, controls=controls: controls)
            assert read_text(player.look(), 5, 13, 7, size=2) == expected_text.replace("O", "0")
