#include "placement.h"
#include "lib/report.h"
#include "polylines.h"

#include <math.h>

// From the centerline to the outer edge of the sand, plus one cell for the interpolation's nodes.
static double get_margin(const struct sample *sample)
{
    return 1.5 * sample->half_width + CELL_M;
}

// `axis` is 1 for x and I for y.
static double compute_translation(const struct curve *curve, double complex axis)
{
    double minimum = INFINITY, maximum = -INFINITY;
    int run_off_count = curve_count_run_off_samples(curve);
    for (int i = -run_off_count; i <= curve->interval_count + run_off_count; i++) {
        struct sample sample = curve_get_sample(curve, i);
        minimum = fmin(minimum, creal(sample.position / axis) - get_margin(&sample));
        maximum = fmax(maximum, creal(sample.position / axis) + get_margin(&sample));
        if (maximum - minimum > MAX_EXTENT_M)
            fail(curve->path, sample.line_number,
                 "the track does not fit: with a margin of %.0f m it exceeds %d m from %s",
                 get_margin(&sample), MAX_EXTENT_M,
                 cimag(axis) > 0 ? "south to north" : "west to east");
    }
    double start = creal(curve->samples[0].position / axis);
    double centered_start = start + (MAX_EXTENT_M - minimum - maximum) / 2;
    return round(centered_start * UNITS_PER_CELL / CELL_M) * CELL_M / UNITS_PER_CELL - start;
}

void center_curve(struct curve *curve)
{
    double complex translation = compute_translation(curve, 1) + I * compute_translation(curve, I);
    for (int i = 0; i <= curve->interval_count; i++)
        curve->samples[i].position += translation;
}
