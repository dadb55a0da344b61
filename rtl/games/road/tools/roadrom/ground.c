#include "ground.h"
#include "lib/allocate.h"

#include <math.h>
#include <stdlib.h>

enum { NOMINAL_PERIOD_M = 30 };                     // of `along`
enum { BEFORE_FINISH_M = 12, AFTER_FINISH_M = 15 }; // the range in which near_finish is set

struct nearest_sample {
    bool found;
    int index;
    double squared_distance;
};

// The row or column at or below a coordinate, clamped to the grid.
static int get_grid_index(double meters)
{
    return (int)fmin(fmax(floor(meters / CELL_M), 0), GRID_NODES - 1);
}

// Fills one entry for each node. A sample visits only the nodes within MAX_OFFSET of it, so the
// time is linear in the track's length.
static void find_nearest_samples(struct nearest_sample *nearest_samples, const struct curve *curve)
{
    int run_off_count = curve_count_run_off_samples(curve);
    for (int i = -run_off_count; i <= curve->interval_count + run_off_count; i++) {
        struct sample sample = curve_get_sample(curve, i);
        double x = creal(sample.position), y = cimag(sample.position);
        double radius = sample.half_width * MAX_OFFSET / HALF_WIDTH_OFFSET;
        int last_column = get_grid_index(x + radius), last_row = get_grid_index(y + radius);
        for (int row = get_grid_index(y - radius); row <= last_row; row++)
            for (int column = get_grid_index(x - radius); column <= last_column; column++) {
                double dx = column * CELL_M - x, dy = row * CELL_M - y;
                double squared_distance = dx * dx + dy * dy;
                struct nearest_sample *nearest = &nearest_samples[row * GRID_NODES + column];
                if (squared_distance <
                    (nearest->found ? nearest->squared_distance : radius * radius))
                    *nearest = (struct nearest_sample){ true, i, squared_distance };
            }
    }
}

static uint32_t encode_node(const struct curve *curve, int sample_index, double complex position)
{
    struct sample sample = curve_get_sample(curve, sample_index);
    double complex relative = (position - sample.position) / sample.direction;
    double right_m = -cimag(relative);
    double arc_ratio = fmax(1 + sample.curvature * right_m, 0.25); // node's radius / centerline's
    double along_m = sample_index * curve->sample_spacing + creal(relative) / arc_ratio;
    if (!curve->closed && fabs(along_m - curve->length / 2) > curve->length / 2 + RUN_OFF_M)
        return FAR_NODE;

    // In a bend, bilinear interpolation errs by 0 to cell^2 / (8 * radius). Subtract half of that.
    right_m -= CELL_M * CELL_M / 16.0 * sample.curvature / arc_ratio;
    double offset = round(right_m / sample.half_width * HALF_WIDTH_OFFSET);
    offset = fmin(fmax(offset, -MAX_OFFSET), MAX_OFFSET);

    // The track has a whole number of periods, so the finish is at the start of one.
    double along_periods = along_m / curve->length * round(curve->length / NOMINAL_PERIOD_M);
    double past_finish_m =
        curve->closed ? remainder(along_m, curve->length) : along_m - curve->length;
    bool near_finish = past_finish_m > -BEFORE_FINISH_M && past_finish_m < AFTER_FINISH_M;

    uint32_t along_field = (uint32_t)lround(along_periods * (1 << ALONG_BITS)) % (1 << ALONG_BITS);
    uint32_t offset_field = (uint32_t)lround(offset) % (1 << OFFSET_BITS);
    return (uint32_t)near_finish << NEAR_FINISH_BIT | along_field << OFFSET_BITS | offset_field;
}

void append_ground(struct rom *rom, const struct curve *curve)
{
    struct nearest_sample *nearest_samples =
        allocate_array((size_t)GRID_NODES * GRID_NODES, sizeof *nearest_samples);
    find_nearest_samples(nearest_samples, curve);
    for (int row = 0; row < GRID_NODES; row++)
        for (int column = 0; column < GRID_NODES; column++) {
            const struct nearest_sample *nearest = &nearest_samples[row * GRID_NODES + column];
            double complex position = CELL_M * (column + I * row);
            rom_append_word(rom, nearest->found ? encode_node(curve, nearest->index, position)
                                                : FAR_NODE);
        }
    free(nearest_samples);
}
