"""A reference model of Road's geometry, from the CSV files. Points are complex, in meters."""

from functools import cache

import numpy as np
from project import ROOT

ASSETS = ROOT / "assets" / "road"
CELL_M = 5
WHEELBASE_M = 2 / np.pi * CELL_M


def read_rows(path):
    lines = [line for line in path.read_text().splitlines() if line[0] in "-0123456789"]
    return np.array([line.split(",") for line in lines], float)


class Track:
    """The cubic spline through a track's rows, with samples at most 25 cm apart."""

    def __init__(self, rows):
        knots, widths = rows[:, 0] + 1j * rows[:, 1], rows[:, 2]
        self.closed = knots[0] == knots[-1]
        chord_lengths = abs(np.diff(knots))
        chord_directions = np.diff(knots) / chord_lengths
        piece_count = len(chord_lengths)

        system, right_side = np.eye(piece_count, dtype=complex), np.zeros(piece_count, complex)
        for i in range(0 if self.closed else 1, piece_count):
            system[i, i - 1] = chord_lengths[i - 1]
            system[i, i] = 2 * (chord_lengths[i - 1] + chord_lengths[i])
            system[i, (i + 1) % piece_count] += chord_lengths[i]
            right_side[i] = 6 * (chord_directions[i] - chord_directions[i - 1])
        second_derivatives = np.linalg.solve(system, right_side)
        second_derivatives = np.append(second_derivatives, second_derivatives[0])

        knot_parameters = np.append(0, np.cumsum(chord_lengths))
        parameters = np.linspace(0, knot_parameters[-1], int(knot_parameters[-1] * 5))
        i = np.minimum(np.searchsorted(knot_parameters, parameters, "right") - 1, piece_count - 1)
        t = (parameters - knot_parameters[i]) / chord_lengths[i]
        s = 1 - t
        cubic_term = second_derivatives[i] * (s**3 - s) + second_derivatives[i + 1] * (t**3 - t)
        self.centerline = s * knots[i] + t * knots[i + 1] + chord_lengths[i] ** 2 / 6 * cubic_term
        self.half_width = (widths[i] + np.diff(widths)[i] * t * t * (3 - 2 * t)) / 2
        self.direction = np.exp(1j * np.angle(np.gradient(self.centerline)))
        self.arc_length = np.append(0, np.cumsum(abs(np.diff(self.centerline))))
        self.length = self.arc_length[-1]

    def get_polyline(self, side):
        """`side` is -1 for the left curb, 0 for the centerline and 1 for the right curb."""
        return self.centerline - 1j * self.direction * self.half_width * side

    def find_nearest(self, points):
        """The index of the sample nearest to each point."""
        points = np.asarray(points)[..., None]
        coarse = abs(points - self.centerline[::24]).argmin(-1)[..., None] * 24 + np.arange(-24, 25)
        count = len(self.centerline)
        candidates = coarse % count if self.closed else coarse.clip(0, count - 1)
        best = abs(points - self.centerline[candidates]).argmin(-1)
        return np.take_along_axis(candidates, best[..., None], -1)[..., 0]

    def compute_offset(self, points):
        """The distance of each point to the right of the centerline, in half widths."""
        i = self.find_nearest(points)
        return -((points - self.centerline[i]) / self.direction[i]).imag / self.half_width[i]


@cache
def load_track(level):
    return Track(read_rows(ASSETS / f"track{level}.csv"))


def fit_homography(rows):
    """The matrix that takes each row's (x, y) to its (u, v), positive in w at the first."""
    equations = []
    for x, y, u, v in rows:
        equations += [
            [x, y, 1, 0, 0, 0, -u * x, -u * y, -u],
            [0, 0, 0, x, y, 1, -v * x, -v * y, -v],
        ]
    matrix = np.linalg.svd(np.array(equations))[2][-1].reshape(3, 3)
    return matrix * np.sign(matrix[2] @ (*rows[0][:2], 1))


def apply_homography(matrix, points):
    u, v, w = (row[0] * points.real + row[1] * points.imag + row[2] for row in matrix)
    return (u + 1j * v) / w


def get_camera_matrix(width, top_view, rows=None):
    """The homography from the car's axes to the screen, where integers are pixel centers."""
    if top_view:
        scale, car_y = 64 / CELL_M, {640: 420, 800: 540}[width]
        return np.array([[scale, 0, width / 2 - 0.5], [0, -scale, car_y - 0.5], [0, 0, 1]])
    k = width / 640
    stretch = np.array([[k, 0, (k - 1) / 2], [0, k, (k - 1) / 2], [0, 0, 1]])
    return stretch @ fit_homography(read_rows(ASSETS / "camera.csv") if rows is None else rows)


def get_position(frame):
    """The position of the car's rear axle, from the south-west corner of the ground."""
    return complex(frame.x, frame.y) / 2**20 * CELL_M


def get_direction(frame):
    """The car's heading as a unit vector."""
    return 1j * np.exp(-2j * np.pi * frame.heading / 2**26)
