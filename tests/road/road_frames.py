"""Analyzes frames rendered with an identity palette: a pixel's RGB444 is its palette index."""

import shutil

import numpy as np
from project import BUILD, ROMS
from road_model import apply_homography, get_camera_matrix, get_direction, get_position
from simulator import rgb444

GRASS, MOWN_GRASS, SAND, CURB_RED, CURB_WHITE, ASPHALT, WHITE, BLACK = range(8)
GAUGES_BASE, SKY_BASE, LANDSCAPE_BASE, SPRITES_BASE, TEXT_BASE = 160, 192, 224, 240, 256


def make_indexed_simulator(directory):
    """Copies the simulator and its ROMs to `directory`, and writes the identity palette."""
    shutil.copytree(ROMS / "road", directory / "roms/road")
    (directory / "roms/road/colours.hex").write_text(
        "".join(f"{i % 256:03x}\n" for i in range(768))
    )
    (directory / "sim").mkdir()
    return directory / "sim" / shutil.copy(BUILD / "sim/road", directory / "sim")


def get_palette_indices(frame):
    """Text pixels are TEXT_BASE or more, because every text color has a red component."""
    return rgb444(frame.picture).astype(int)


def get_surfaces(frame):
    """The surface of each pixel; -1 where another layer hides the ground."""
    index = get_palette_indices(frame)
    return np.where(index < GAUGES_BASE, index >> 2 & 7, -1)


def convert_to_car_axes(frame, points):
    return (points - get_position(frame)) / get_direction(frame) * 1j


def compute_segment_distances(points, starts, ends):
    """The distance from each point to the nearest of the segments `starts`..`ends`."""
    fraction = ((points[:, None] - starts) / (ends - starts)).real.clip(0, 1)
    return abs(points[:, None] - starts - fraction * (ends - starts)).min(1)


def measure_curb_errors(frame, road, to_csv, top_view, camera_rows=None):
    """The distance of each rendered asphalt edge from the model's curb, divided by the tolerance:
    1.5 pixels or 3% of the half width. Asserts that every visible curb is rendered."""
    matrix = get_camera_matrix(frame.width, top_view, camera_rows)
    surface = get_surfaces(frame)
    far_edge = 0 if top_view else matrix[1, 1] / matrix[2, 1]
    surface[: int(far_edge + (frame.height - far_edge) / 4)] = -1

    def unproject_pixels(pixels):
        in_car_axes = apply_homography(np.linalg.inv(matrix), pixels)
        return in_car_axes / 1j * get_direction(frame) + get_position(frame) + to_csv

    visible, paved = surface >= 0, surface >= ASPHALT
    v, u = np.nonzero(visible[:, 1:] & visible[:, :-1] & (paved[:, 1:] != paved[:, :-1]))
    edges = u + 0.5 + 1j * v
    v, u = np.nonzero(visible[1:] & visible[:-1] & (paved[1:] != paved[:-1]))
    edges = np.append(edges, u + 1j * (v + 0.5))

    starts, ends = [], []
    for side in -1, 1:
        curb = convert_to_car_axes(frame, road.get_polyline(side) - to_csv)
        in_range = (abs(curb) < 70) & (matrix[2] @ [curb.real, curb.imag, np.ones(len(curb))] > 0)
        pixels, segment_in_range = apply_homography(matrix, curb), in_range[:-1] & in_range[1:]
        starts = np.append(starts, pixels[:-1][segment_in_range])
        ends = np.append(ends, pixels[1:][segment_in_range])

    for point in starts[::5]:
        u, v = round(point.real), round(point.imag)
        if 12 <= u < frame.width - 12 and 12 <= v < frame.height - 12:
            neighborhood = np.s_[v - 12 : v + 13, u - 12 : u + 13]
            assert not visible[neighborhood].all() or 0 < paved[neighborhood].mean() < 1, (
                f"no curb rendered at u={u}, v={v}"
            )

    nearest = road.find_nearest(unproject_pixels(edges))
    within_track = road.closed | (nearest > 0) & (nearest < len(road.centerline) - 1)
    edges, nearest = edges[within_track], nearest[within_track]
    if len(edges) == 0:
        return np.zeros(0)
    meters_per_px = abs(unproject_pixels(edges + 1) - unproject_pixels(edges))
    half_width_px = road.half_width[nearest] / meters_per_px
    return compute_segment_distances(edges, starts, ends) / np.maximum(1.5, 0.03 * half_width_px)
