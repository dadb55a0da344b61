#include "validate.h"
#include "lib/report.h"

#include <math.h>

enum { MAX_REQUIRED_DISTANCE_M = 2 * MAX_WIDTH_M + 2 * CELL_M };

static void validate_curvature(const struct curve *curve)
{
    const struct sample *tightest = curve->samples;
    for (int i = 0; i <= curve->interval_count; i++) {
        const struct sample *sample = &curve->samples[i];
        // A cusp on a straight line has no curvature: only the direction reverses.
        if (i > 0 && creal(sample->direction / curve->samples[i - 1].direction) < 0)
            fail(curve->path, sample->line_number,
                 "the track reverses direction here: its radius is smaller than its width");
        if (fabs(sample->curvature) * sample->half_width >
            fabs(tightest->curvature) * tightest->half_width)
            tightest = sample;
    }
    if (fabs(tightest->curvature) * 2 * tightest->half_width > 1)
        fail(curve->path, tightest->line_number,
             "the track's radius of %.1f m is smaller than its width of %.1f m",
             1 / fabs(tightest->curvature), 2 * tightest->half_width);
}

// Two samples from separate sections of the track that are less than `required_distance` apart.
// Interpolating the ground nodes between them would draw a spurious road.
struct clearance_violation {
    struct sample earlier, later;
    double distance, required_distance;
};

// Returns the violation with the smallest distance. The distance is INFINITY if there is none.
static struct clearance_violation find_worst_violation(const struct curve *curve)
{
    struct clearance_violation worst = { .distance = INFINITY };
    int run_off_count = curve_count_run_off_samples(curve);
    int end_index = curve->interval_count + run_off_count;
    for (int i = -run_off_count; i <= end_index; i++) {
        struct sample earlier = curve_get_sample(curve, i);
        // A section is as long as a semicircle whose diameter is the required distance.
        int section_size =
            (int)(M_PI / 2 * (4 * earlier.half_width + 2 * CELL_M) / curve->sample_spacing);
        int last_index =
            curve->closed && i < section_size ? end_index - section_size + i : end_index;
        for (int j = i + section_size; j <= last_index;) {
            struct sample later = curve_get_sample(curve, j);
            double distance = cabs(later.position - earlier.position);
            double required_distance = 2 * (earlier.half_width + later.half_width) + 2 * CELL_M;
            if (distance < required_distance && distance < worst.distance)
                worst = (struct clearance_violation){ earlier, later, distance, required_distance };
            // By the triangle inequality, no skipped sample can be a violation.
            j += 1 + (int)(fmax(distance - MAX_REQUIRED_DISTANCE_M, 0) / curve->sample_spacing);
        }
    }
    return worst;
}

void validate_curve(const struct curve *curve)
{
    struct clearance_violation worst = find_worst_violation(curve);
    long earlier_line = worst.earlier.line_number, later_line = worst.later.line_number;
    long first_line = curve->samples[0].line_number;
    long last_line = curve->samples[curve->interval_count].line_number;

    if (!curve->closed && earlier_line == first_line && later_line == last_line)
        fail(curve->path, later_line,
             "the track ends too near its start; to close it, repeat the first row at the end");
    if (worst.distance < curve->sample_spacing && earlier_line != later_line)
        fail(curve->path, later_line, "the track crosses itself, here and near line %ld",
             earlier_line);
    validate_curvature(curve);
    if (isfinite(worst.distance))
        fail(curve->path, later_line,
             "the track comes within %.1f m of itself near line %ld; this width requires %.1f m "
             "between the centerlines",
             worst.distance, earlier_line, worst.required_distance);
    if (curve->length < MIN_LENGTH_M)
        fail(curve->path, last_line, "the track's length is %.0f m; the minimum is %d m",
             curve->length, MIN_LENGTH_M);
}
