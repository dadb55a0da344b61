"""homography: the fit, its refusals, point files, and mapping points and images."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from converters import (
    TRANSPARENT,
    generate_art,
    load_image,
    measure_peak_memory,
    run_expecting_error,
    run_tool,
    save_image,
)
from project import public_data

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

ROAD = np.array([[300, 320, 1280], [0, 200, 1800], [0, 1, 4]])  # its horizon is y = -4
GRID = np.array([(x, y) for x in (-4, 0, 4) for y in (0, 2, 12)])
REFERENCE_CSV = "x,y,u,v\n0,0,52.5,31\n256,0,590,74\n256,256,541,452\n0,256,-88,397.25\n"


def project_points(matrix, points):
    mapped = np.column_stack([points, np.ones(len(points))]) @ np.transpose(matrix)
    return mapped[:, :2] / mapped[:, 2:]


def compute_rms(matrix, pairs):
    return np.sqrt(((project_points(matrix, pairs[:, :2]) - pairs[:, 2:]) ** 2).sum(1).mean())


def write_pairs(pairs):
    np.savetxt("points.csv", pairs, "%.17g", ",", header="x,y,u,v", comments="")


def write_view(matrix, points=GRID):
    write_pairs(np.column_stack([points, project_points(matrix, points)]))


def solve_homography(path="points.csv", **options):
    result = run_tool("homography", path, **options)
    matrix = np.array([line.split() for line in result.stdout.splitlines()], float)
    assert matrix.shape == (3, 3)
    return matrix, result.stderr


def test_the_public_cases_are_solved_or_rejected():
    directory = public_data("homography")
    cases = list(csv.DictReader((directory / "expected.tsv").open(), delimiter="\t"))
    assert len(cases) == 14
    for case in cases:
        path = directory / case["file"]
        if case["verdict"] == "solve":
            pairs = np.loadtxt(path, delimiter=",", skiprows=1)
            assert compute_rms(solve_homography(path)[0], pairs) <= float(case["rms_limit"]), (
                path.name
            )
        else:
            assert re.search(
                "too few|collinear|repeated|finite", run_expecting_error("homography", path)
            )


def test_any_view_is_recovered_from_exact_points():
    random = np.random.default_rng(1)
    for count in range(4, 44):
        matrix = np.eye(3) + random.uniform(-0.3, 0.3, (3, 3))
        write_view(matrix, random.uniform(-1, 1, (count, 2)))
        assert np.allclose(
            solve_homography(checked=False)[0], matrix / matrix[2, 2], rtol=0, atol=1e-9
        )


@pytest.mark.parametrize(("h33", "printed"), [(4, 1), (0, 0), (-0.5, -1)])
def test_w_is_positive_at_the_points_wherever_the_origin_is(h33, printed):
    matrix = ROAD.astype(float)
    matrix[2, 2] = h33
    write_view(matrix, GRID + [0, 1])
    actual = solve_homography()[0]
    assert actual[2, 1] > 0 and actual[2, 2] == pytest.approx(printed, abs=1e-12)
    assert np.allclose(actual / actual[2, 1], matrix)


def test_noisy_points_get_the_least_reprojection_error():
    random = np.random.default_rng(2)
    points = random.uniform((-4, -3.5), (4, 40), (30, 2))
    pairs = np.column_stack([points, project_points(ROAD, points) + random.normal(0, 5, (30, 2))])
    write_pairs(pairs)
    matrix, message = solve_homography()
    min_error = compute_rms(matrix, pairs)
    assert float(re.search(r"RMS error (\S+)", message)[1]) == pytest.approx(min_error, rel=1e-5)
    assert min_error < compute_rms(ROAD, pairs)
    for perturbation in np.concatenate([np.eye(9), -np.eye(9)]):
        assert compute_rms(matrix * (1 + 1e-5 * perturbation.reshape(3, 3)), pairs) >= min_error


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("0,0,0,0 1,0,1,0 0,1,0,1", "3 points are too few"),
        ("0,0,0,0 1,0,1,0 0,1,0,1 0,1,0,1", "only 3 distinct (x, y)"),
        ("0,0,0,0 1,1,1,0 2,2,0,1 3,3,1,1", "(x, y) are collinear"),
        ("0,0,0,0 1,0,1,0 0,1,2,0 1,1,3,0", "(u, v) are collinear"),
        ("0,0,0,0 1,0,1,0 2,0,2,0 3,0,3,0 0,1,0,1", "all points but one are collinear"),
        ("0,0,0,0 1,0,1,0 2,0,1,1 0,1,0,1", "singular"),
        ("0,0,0,0 1,0,1,0 1,1,0,1 0,1,1,1", "beyond the horizon"),
        ("0,0,0,0 1,0,inf,0", "points.csv:3: u is 'inf'"),
        ("0,0,0,0 #REF!,0,1,0", "points.csv:3: x is '#REF!'"),
        ("0,0,0,0 1,0,1e300,0", "points.csv:3: u is 1e+300"),
        ("0,0,0,0 1,0,1", "points.csv:3: v is missing"),
        ("0,0,0,0 1,5,0,1,0", "points.csv:3: 5 cells"),
        ('0,0,0,0 1,0,"1,0', "points.csv:3: a quote is never closed"),
        ('0,0,0,"1,234" 1,0,1,0', "points.csv:2: '1,234' could be a fraction or thousands"),
        ('0,0,0,"1,234" 1,0,1.5,0', "disagree on the decimal mark"),
    ],
)
def test_degenerate_or_invalid_points_are_rejected_with_the_reason(rows, cause):
    Path("points.csv").write_text("\n".join(["x,y,u,v", *rows.split()]))
    assert cause in run_expecting_error("homography points.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row of numbers"),
        (REFERENCE_CSV.replace(",v", ",w"), "points.csv:1: the header has no column named v"),
        (REFERENCE_CSV.replace(",v", ",v,X"), "two columns are named x"),
        (REFERENCE_CSV.replace("x,y,u,v\n0,0", "O,0"), "points.csv:1: x is 'O'"),
    ],
    ids=["empty", "missing", "twice", "typo"],
)
def test_a_table_with_ambiguous_columns_is_rejected(text, cause):
    Path("points.csv").write_text(text)
    assert cause in run_expecting_error("homography points.csv")


def transform_rows(transform):
    return "".join(transform(line.split(",")) + "\n" for line in REFERENCE_CSV.splitlines())


SPREADSHEETS = {
    "semicolons": REFERENCE_CSV.replace(",", ";").replace(".", ","),
    "semicolons, no header": REFERENCE_CSV[8:].replace(",", ";").replace(".", ","),
    "tabs": REFERENCE_CSV.replace(",", "\t"),
    "tabs, commas": REFERENCE_CSV.replace(",", "\t").replace(".", ","),
    "aligned": transform_rows(lambda cells: "".join(f"{cell:>8}" for cell in cells)),
    "numpy": "# " + REFERENCE_CSV.replace(",", " "),
    "windows": "\ufeff" + REFERENCE_CSV.replace("\n", "\r\n"),
    "old mac": REFERENCE_CSV.replace("\n", "\r"),
    "blank rows": "\n" + REFERENCE_CSV.replace("\n", "\n,,,\n\n"),
    "title": 'sep=,\n"Corners, from x y to u v",,,\n2026,10,,\n\n' + REFERENCE_CSV,
    "title, no header": "Corners of camera 2\n" + REFERENCE_CSV[8:],
    "order and case": transform_rows(lambda cells: ",".join(cells[::-1]).upper()),
    "units": REFERENCE_CSV.replace("x,y,u,v", "X (m), Y (m), u [px], v [px]"),
    "row of units": REFERENCE_CSV.replace(",v\n", ",v\nm,m,px,px\n"),
    "markdown": f"```csv\n{REFERENCE_CSV}```\n",
    "other names": REFERENCE_CSV.replace("x,y,u,v", "src_x,src_y,dst_x,dst_y"),
    "quoted commas": transform_rows(
        lambda cells: ",".join(f'"{c}"'.replace(".", ",") for c in cells)
    ),
    "more columns": transform_rows(lambda cells: f",id,{','.join(cells)},note,"),
    "long note": REFERENCE_CSV.replace(",v", ",v,note").replace(",74", ',74,"two,\nlines"'),
    "comments": REFERENCE_CSV.replace("\n256,0", "\n# top right\n256,0") + "x,y,u,v\n",
    "typographic": REFERENCE_CSV.replace("-", "\u2212").replace("74", "\u00a074"),
}


@pytest.mark.parametrize("variant", SPREADSHEETS)
def test_csv_variants_give_the_same_matrix(variant):
    Path("clean.csv").write_text(REFERENCE_CSV)
    Path("points.csv").write_bytes(SPREADSHEETS[variant].encode())
    assert np.array_equal(solve_homography()[0], solve_homography("clean.csv", checked=False)[0])


def test_100000_points_is_the_limit():
    header, rows = REFERENCE_CSV.split("\n", 1)
    Path("points.csv").write_text(f"{header}\n{rows * 25000}")
    assert "100000 points" in solve_homography(checked=False)[1]
    Path("points.csv").write_text(f"{header}\n{rows * 50000}")
    peak, message = measure_peak_memory("homography points.csv", status=1)
    assert "points.csv:100002: too many points" in message and peak < 100e6


def test_apply_maps_points_on_the_near_side_of_the_horizon_only():
    write_view(ROAD)
    Path("more.csv").write_text("y;x\n1,5;2\n-3;0\n")
    header, *rows = run_tool("homography points.csv --apply more.csv").stdout.splitlines()
    mapped = np.array([row.split(",") for row in rows], float)
    assert header == "x,y,u,v" and mapped[:, :2].tolist() == [[2, 1.5], [0, -3]]
    assert np.allclose(mapped[:, 2:], project_points(ROAD, mapped[:, :2]), rtol=1e-12)
    for y in (-4, -5):
        Path("more.csv").write_text(f"0,0\n0,{y}\n")
        message = run_expecting_error("homography points.csv --apply more.csv -o mapped.csv")
        assert "more.csv:2: " in message and "horizon" in message


def test_warp_rotates_an_image_exactly():
    pixels = generate_art(6, 9)
    save_image(pixels)
    write_view([[0, 1, 0], [-1, 0, 8], [0, 0, 1]])
    run_tool("homography points.csv --warp in.png out.png --size 6x9")
    assert np.array_equal(load_image("out.png"), np.rot90(pixels))


def test_warp_blends_without_bleeding_transparent_color():
    save_image([[(0, 0, 0, 255), (200, 0, 0, 255), (0, 255, 0, 0)]])
    write_view([[2, 0, 0], [0, 1, 0], [0, 0, 1]])
    run_tool("homography points.csv --warp in.png out.png --size 5x1")
    expected = [(0, 0, 0, 255), (100, 0, 0, 255), (200, 0, 0, 255), (200, 0, 0, 127.5), TRANSPARENT]
    assert np.allclose(load_image("out.png")[0], expected, atol=0.5)


def test_warp_leaves_points_behind_the_camera_transparent():
    pixels = generate_art(40, 40)
    pixels[..., 3] = 255
    save_image(pixels)
    camera = np.array([[20, 20, -803], [0, 20, -297], [0, 1, -20]])  # at y = 20; horizon at v = 20
    write_view(camera, GRID + [20, 25])
    run_tool("homography points.csv --warp in.png out.png --nearest --size 40x60")
    warped = load_image("out.png")
    assert not warped[:21].any()
    v, u = np.nonzero(warped[..., 3])
    positions = project_points(np.linalg.inv(camera), np.column_stack([u, v]))
    is_unambiguous = (np.abs(positions % 1 - 0.5) > 1e-6).all(1)
    x, y = np.round(positions[is_unambiguous]).astype(int).T
    assert len(x) > 1000 and np.array_equal(warped[v, u][is_unambiguous], pixels[y, x])
