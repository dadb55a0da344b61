"""Tests roadrom and homography --scanlines against analytic geometry."""

from pathlib import Path

import numpy as np
import pytest
from converters import read_header, read_hex, read_words, run_expecting_error, run_tool, to_signed
from PIL import Image

CELL_M, UNIT_M = 5, 5 / 32


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_track(points, width=10, name="track.csv"):
    widths = np.broadcast_to(width, len(points))
    rows = [f"{p.real:.4f},{p.imag:.4f},{w}" for p, w in zip(points, widths, strict=True)]
    Path(name).write_text("\n".join(["x,y,width", *rows, ""]))


def make_circle(radius, row_count=24):
    return radius * np.exp(2j * np.pi * (np.arange(row_count + 1) % row_count) / row_count)


def compile_track():
    """Returns the three polylines in meters, the ground's fields as [y, x], and the header."""
    polyline_words = read_words("roadrom track.csv --ground-out ground.hex --header t.vh")
    lines = []
    for x, y, *deltas in np.reshape(polyline_words, (3, 202)):
        segments = np.array(deltas, "<u2").view(np.int8).reshape(-1, 2) @ [1, 1j]
        lines.append(np.cumsum([x + 1j * y, *segments]) * UNIT_M)
    nodes = np.reshape(read_hex("ground.hex"), (64, 64))
    offset = (nodes & 511 ^ 256) - 256
    return lines, (offset, nodes >> 9 & 63, nodes >> 15), read_header("t.vh")


@pytest.mark.parametrize("row_count", [24, 5000])
def test_circular_track_matches_the_analytic_circle(row_count):
    write_track(make_circle(100, row_count) + 5000 - 300j)
    lines, (offset, along, finish), header = compile_track()
    center = lines[0][0] - 100
    assert abs(center - 157.5 - 157.5j) < UNIT_M

    for line, radius in zip(lines, [100, 95, 105], strict=True):
        assert line[-1] == line[0]
        assert abs(line - center - make_circle(radius, 200)).max() < 0.75 * UNIT_M
    assert (header["T_HEADING_1"], header["T_CLOSED_1"], header["T_SPACING_1"]) == (0, 1, 20)
    assert (header["T_X_1"] + 1j * header["T_Y_1"]) * UNIT_M == lines[0][0]

    y, x = np.mgrid[:64, :64]
    nodes = CELL_M * (x + 1j * y) - center
    outward, arc = abs(nodes) - 100, np.angle(nodes) * 100
    near = abs(outward) < 19
    assert abs(offset - outward / 5 * 64)[near].max() < 0.8
    assert (offset[abs(outward) > 20] == -256).all()
    phase = np.angle(nodes) / (2 * np.pi) * 21 * 64
    assert abs((along - phase + 32) % 64 - 32)[near].max() < 0.6
    assert finish[near & (abs(arc) < 11)].all() and not finish[abs(arc) > 16].any()


def test_open_track_interpolates_its_width():
    write_track(np.array([0, 100, 200]) * (1 + 1j), width=[8, 8, 14])
    (centerline, left, right), _, header = compile_track()
    assert (header["T_HEADING_1"], header["T_CLOSED_1"]) == (1024, 0)
    assert abs(centerline - centerline[0] - np.linspace(0, 200 + 200j, 201)).max() < UNIT_M
    across = (right - left) / (1 - 1j) * np.sqrt(2)
    assert abs(across[[0, 50, 100, 150, 200]] - [8, 8, 8, 11, 14]).max() < 1.5 * UNIT_M


def test_tracks_are_concatenated_and_the_preview_shows_each():
    write_track(make_circle(100), name="a.csv")
    write_track(make_circle(60), name="b.csv")
    concatenated = read_words("roadrom a.csv b.csv --preview p.png")
    assert concatenated == read_words("roadrom a.csv") + read_words("roadrom b.csv")

    pixels = np.array(Image.open("p.png").convert("RGB")).astype(int)
    y, x = np.mgrid[:504, :504]
    radius = np.hypot(x - 251.5, y - 251.5) * CELL_M / 8
    for image, track_radius in zip(np.hsplit(pixels, 2), [100, 60], strict=True):
        asphalt = (image == (0x55, 0x55, 0x66)).all(-1)
        assert asphalt[abs(radius - track_radius) < 4.7].mean() > 0.98
        assert not asphalt[abs(radius - track_radius) > 5.3].any()


def test_spreadsheet_export_gives_the_same_rom():
    Path("clean.csv").write_text("0,0,9.5\n150,20,9.5\n200,150,11\n40,170,11\n0,0,9.5\n")
    saved = "\ufeffMy track\n\nWidth (m);X;Y\n9,5;0;0\n;150;20\n;;\n11;200;150\n;40;170\n9,5;0;0"
    Path("saved.csv").write_bytes(saved.replace("\n", "\r\n").encode())
    assert read_words("roadrom saved.csv") == read_words("roadrom clean.csv")


FIGURE_EIGHT_ANGLES = np.linspace(0.5, 2 * np.pi + 0.5, 17)[np.arange(17) % 16]
SPIRAL_ANGLES = np.linspace(0, 3 * np.pi, 19)


@pytest.mark.parametrize(
    ("points", "width", "expected_message"),
    [
        (
            130 * np.sin(FIGURE_EIGHT_ANGLES) + 60j * np.sin(2 * FIGURE_EIGHT_ANGLES),
            10,
            ":17: the track crosses itself, here and near line 9",
        ),
        ([0, 100, 190, 200, 200 + 10j, 200 + 20j, 200 + 150j], 12, ":5: the track's radius of"),
        ([0, 100, 200, 100], 10, ":4: the track reverses direction"),
        (
            (80 + 3 * SPIRAL_ANGLES) * np.exp(1j * SPIRAL_ANGLES),
            10,
            "requires 30.0 m between the centerlines",
        ),
        ([0, 100, 200, 400, 500], 10, ":5: the track does not fit"),
        ([0, 100j, 200j, 280j], 10, ":5: the track does not fit"),
        ([0, 1e300], 10, ":3: (1e+300, 0) is out of range"),
        ([0, 1e14], 10, ":3: the track does not fit"),
        (make_circle(100)[:-1], 10, "to close it, repeat the first row"),
        (make_circle(30), 10, "the minimum is 250 m"),
        ([0, 100, 250], [10, 2, 10], ":3: width is 2 m"),
        ([0, 100, 0], 10, ":4: a closed track needs three"),
        ([7], 10, "two or more rows"),
    ],
)
def test_invalid_track_is_rejected_with_its_line_number(points, width, expected_message):
    write_track(np.array(points, complex), width)
    assert expected_message in run_expecting_error(
        "roadrom track.csv -o t.hex --ground-out g.hex --preview p.png"
    )


def test_coordinates_beyond_double_precision_are_rejected():
    write_track(make_circle(100) + 1e17)
    assert "track.csv:2: (1e+17, 0) is out of range" in run_expecting_error("roadrom track.csv")


def test_random_tracks_have_the_given_width_or_are_rejected():
    generator, accepted_count = np.random.default_rng(6), 0
    for _ in range(30):
        points = make_circle(1, generator.integers(3, 12))
        points[:-1] *= generator.uniform(50, 140, len(points) - 1)
        points[-1] = points[0]
        write_track(points[: -generator.integers(1, 3)] if generator.random() < 0.3 else points, 8)
        result = run_tool("roadrom track.csv", status=None)
        assert result.returncode == 0 or (result.returncode == 1 and "track.csv:" in result.stderr)
        if result.returncode == 0:
            (centerline, left, right), _, _ = compile_track()
            assert abs(abs(left - right) - 8).max() < 1.5 * UNIT_M
            assert abs((left + right) / 2 - centerline).max() < 1.5 * UNIT_M
            accepted_count += 1
    assert accepted_count >= 8


def project_pinhole(ground, yaw=0.0, pitch=0.2, roll=0.0):
    """Projects ground points to 640x480, for a pinhole camera 4 m above (1, -6)."""
    after_yaw = (ground - (1 - 6j)) * np.exp(1j * yaw)
    after_pitch = (after_yaw.imag + 4j) * np.exp(-1j * pitch)
    return (
        400 * (after_yaw.real + 1j * after_pitch.imag) / after_pitch.real * np.exp(1j * roll)
        + 319.5
        + 239.5j
    )


def write_camera(project_points):
    ground = np.array([-5, 5, -5 + 40j, 5 + 40j])
    pixels = project_points(ground)
    np.savetxt("camera.csv", np.c_[ground.real, ground.imag, pixels.real, pixels.imag], "%.6f", ",")


@pytest.mark.parametrize("yaw", [0, 0.3])
def test_scanline_words_invert_the_projection(yaw):
    write_camera(lambda ground: project_pinhole(ground, yaw))
    rom = read_words("homography camera.csv --scanlines 640x480,800x600 --cell 5 --header c.vh")
    header, lines = read_header("c.vh"), np.reshape(to_signed(rom, 16), (1080, 4))
    assert header["C_YAW"] == round(yaw / (2 * np.pi) * 8192)
    assert header["C_HORIZON_1"] == round(240 - 400 * np.tan(0.2))

    for table, width in (lines[:480], 640), (lines[480:], 800):
        (v,) = np.nonzero(table[:, 3] >= 0)
        assert 0 < v[0] * 640 / width - header["C_HORIZON_1"] < 14 and v[-1] == len(table) - 1
        left, ahead, step, lines_below_horizon = table[v].T
        assert (lines_below_horizon == (2 * (v - v[0]) + 1) * 320 // width).all()
        for u in 0, width // 2, width - 1:
            ground = CELL_M * ((left + 1j * ahead) / 2**10 + u * step / 2**18) * np.exp(-1j * yaw)
            pixels = (project_pinhole(ground, yaw) + 0.5 + 0.5j) * width / 640 - 0.5 - 0.5j
            assert abs(pixels - u - 1j * v).max() < 0.75


@pytest.mark.parametrize(
    ("project_points", "expected_message"),
    [
        (lambda ground: project_pinhole(ground, roll=np.radians(2)), "rolled by 2 degrees"),
        (lambda ground: -project_pinhole(ground).conj(), "mirrored"),
        (lambda ground: 10 * ground.conj(), "no horizon"),
        (lambda ground: project_pinhole(ground) + 400j, "sees no ground"),
    ],
)
def test_unsupported_camera_is_rejected(project_points, expected_message):
    write_camera(project_points)
    assert expected_message in run_expecting_error(
        "homography camera.csv --scanlines 640x480 --cell 5 -o c.hex"
    )


@pytest.mark.parametrize(
    "command",
    [
        "roadrom",
        "roadrom a.csv --preview a.jpg",
        "homography a.csv --scanlines 640",
        "homography a.csv --cell 5",
    ],
)
def test_invalid_arguments_are_usage_errors(command):
    assert "--help" in run_expecting_error(command, status=2)
