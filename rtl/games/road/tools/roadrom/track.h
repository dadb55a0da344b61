// A track as its CSV file gives it: the knots of the centerline. Positions are complex numbers in
// meters, with the real part to the east and the imaginary part to the north.
#pragma once

#include <complex.h>
#include <stdbool.h>

enum { CELL_M = 5, GRID_NODES = 64 }; // the ground is a square grid of nodes, one cell apart
enum { MIN_WIDTH_M = 6, MAX_WIDTH_M = 14, MIN_LENGTH_M = 250, MAX_LENGTH_M = 2400 };
enum { MAX_EXTENT_M = (GRID_NODES - 1) * CELL_M };

struct knot {
    double complex position;
    double width;
    long line_number;
};

struct track {
    const char *path;
    struct knot *knots; // the caller frees it; a closed track ends with a copy of its first knot
    int knot_count;
    bool closed;
};

// Reads rows of x,y,width. A last row at the first row's position closes the track. A row less than
// CELL_M from the previous knot is skipped, because it would only add noise to the spline.
struct track track_read(const char *path);
