#include "track.h"
#include "common/csv/table.h"
#include "lib/allocate.h"
#include "lib/report.h"

#include <math.h>

enum { COLUMN_X, COLUMN_Y, COLUMN_WIDTH, COLUMN_COUNT };
enum { MAX_KNOTS = MAX_LENGTH_M / CELL_M + 2 };
static const double CLOSURE_TOLERANCE_M = 0.01;
static const double MAX_COORDINATE_M = 1e15; // beyond it, a double has too little precision

// An empty width field means `previous_width`, which is 0 for the first row.
static struct knot read_knot(struct table *table, const char *path, double previous_width)
{
    struct knot knot = { .line_number = table_get_line_number(table), .width = previous_width };
    double x = table_get_number(table, COLUMN_X), y = table_get_number(table, COLUMN_Y);
    if (fmax(fabs(x), fabs(y)) > MAX_COORDINATE_M)
        fail(path, knot.line_number, "(%g, %g) is out of range: the coordinate limit is %g m", x, y,
             MAX_COORDINATE_M);
    knot.position = x + I * y;
    if (previous_width == 0 || *table_get_text(table, COLUMN_WIDTH))
        knot.width = table_get_number(table, COLUMN_WIDTH);
    if (knot.width < MIN_WIDTH_M || knot.width > MAX_WIDTH_M)
        fail(path, knot.line_number, "width is %g m, and must be %d to %d m", knot.width,
             MIN_WIDTH_M, MAX_WIDTH_M);
    return knot;
}

// Rejects oversized input before it is stored. curve.c and placement.c apply the exact limits.
static void append_knot(struct track *track, struct knot knot, double *total_chord_length)
{
    if (track->knot_count > 0) {
        double complex from_first = knot.position - track->knots[0].position;
        if (fmax(fabs(creal(from_first)), fabs(cimag(from_first))) > MAX_EXTENT_M)
            fail(track->path, knot.line_number, "the track does not fit in a square of %d m",
                 MAX_EXTENT_M);
        *total_chord_length += cabs(knot.position - track->knots[track->knot_count - 1].position);
    }
    if (*total_chord_length > MAX_LENGTH_M)
        fail(track->path, knot.line_number, "the track does not fit: its length exceeds %d m here",
             MAX_LENGTH_M);
    track->knots[track->knot_count++] = knot;
}

struct track track_read(const char *path)
{
    struct track track = { .path = path, .knots = allocate_array(MAX_KNOTS, sizeof(struct knot)) };
    struct table *table =
        table_open(path, (const char *[]){ "x", "y", "width", NULL }, COLUMN_COUNT);
    struct knot knot = { 0 };
    double total_chord_length = 0;
    while (table_next_row(table)) {
        knot = read_knot(table, path, knot.width);
        if (track.knot_count == 0 ||
            cabs(knot.position - track.knots[track.knot_count - 1].position) >= CELL_M)
            append_knot(&track, knot, &total_chord_length);
    }
    table_close(table);
    if (track.knot_count < 2)
        fail(path, 0, "a track needs two or more rows of x,y,width, %d m or more apart", CELL_M);

    track.closed = cabs(knot.position - track.knots[0].position) < CLOSURE_TOLERANCE_M;
    if (track.closed && track.knot_count < 4)
        fail(path, knot.line_number, "a closed track needs three or more rows before this one");
    if (track.closed) {
        knot.position = track.knots[0].position;
        knot.width = track.knots[0].width;
    }
    track.knots[track.knot_count - 1] = knot; // the last row ends the track, even if it was skipped
    return track;
}
