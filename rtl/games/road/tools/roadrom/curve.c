#include "curve.h"
#include "lib/allocate.h"
#include "lib/report.h"

#include <math.h>
#include <stdlib.h>

enum { SOLVER_ITERATIONS = 60, SAMPLES_PER_M = 2, INTEGRATION_STEPS_PER_M = 8 };

// Piece i runs from knot i to knot i + 1.
struct spline {
    const struct knot *knots;
    double complex *second_derivatives; // at each knot
    int piece_count;
};

static double complex get_chord(const struct spline *spline, int piece)
{
    return spline->knots[piece + 1].position - spline->knots[piece].position;
}

static double get_chord_length(const struct spline *spline, int piece)
{
    return cabs(get_chord(spline, piece));
}

static double complex get_chord_direction(const struct spline *spline, int piece)
{
    return get_chord(spline, piece) / get_chord_length(spline, piece);
}

// Gauss-Seidel iteration solves both the periodic and the natural system. Each iteration at least
// halves the error.
static void solve_second_derivatives(struct spline *spline, bool closed)
{
    double complex *m = spline->second_derivatives;
    for (int iteration = 0; iteration < SOLVER_ITERATIONS; iteration++)
        for (int i = closed ? 0 : 1; i < spline->piece_count; i++) {
            int previous = (i + spline->piece_count - 1) % spline->piece_count;
            double a = get_chord_length(spline, previous), b = get_chord_length(spline, i);
            double complex direction_change =
                get_chord_direction(spline, i) - get_chord_direction(spline, previous);
            m[i] = (6 * direction_change - a * m[previous] - b * m[i + 1]) / (2 * (a + b));
            m[spline->piece_count] = m[0];
        }
}

// Evaluates `piece` at t in 0..1. Sets *arc_rate to the derivative of arc length by t, in meters.
static struct sample evaluate_spline(const struct spline *spline, int piece, double t,
                                     double *arc_rate)
{
    const struct knot *start = &spline->knots[piece], *end = start + 1;
    double complex p = spline->second_derivatives[piece], q = spline->second_derivatives[piece + 1];
    double h = get_chord_length(spline, piece), s = 1 - t;
    double complex velocity =
        get_chord_direction(spline, piece) + h / 6 * (q * (3 * t * t - 1) - p * (3 * s * s - 1));
    double speed = fmax(cabs(velocity), 1e-9);
    *arc_rate = speed * h;
    return (struct sample){
        .position = s * start->position + t * end->position +
                    h * h / 6 * (p * (s * s * s - s) + q * (t * t * t - t)),
        .direction = velocity / speed,
        .curvature = cimag(conj(velocity) * (s * p + t * q)) / (speed * speed * speed),
        // The width is interpolated by smoothstep.
        .half_width = (start->width + (end->width - start->width) * t * t * (3 - 2 * t)) / 2,
        .line_number = t < 0.5 ? start->line_number : end->line_number,
    };
}

// Returns the arc length, by the midpoint rule. Also fills curve->samples unless it is NULL.
static double integrate_arc_length(const struct spline *spline, struct curve *curve)
{
    double length = 0, arc_rate = 0, unused = 0;
    int sample_count = 0;
    for (int piece = 0; piece < spline->piece_count; piece++) {
        int step_count = (int)ceil(get_chord_length(spline, piece) * INTEGRATION_STEPS_PER_M);
        for (int step = 0; step < step_count; step++) {
            struct sample midpoint =
                evaluate_spline(spline, piece, (step + 0.5) / step_count, &arc_rate);
            double next_length = length + arc_rate / step_count;
            while (sample_count < curve->interval_count &&
                   sample_count * curve->sample_spacing < next_length) {
                double t = (double)step / step_count +
                           (sample_count * curve->sample_spacing - length) / arc_rate;
                curve->samples[sample_count++] = evaluate_spline(spline, piece, t, &unused);
            }
            length = next_length;
            if (length > MAX_LENGTH_M)
                fail(curve->path, midpoint.line_number,
                     "the track does not fit: its length exceeds %d m here", MAX_LENGTH_M);
        }
    }
    if (curve->samples)
        curve->samples[curve->interval_count] =
            evaluate_spline(spline, spline->piece_count - 1, 1, &unused);
    return length;
}

struct curve curve_fit(const struct track *track)
{
    struct spline spline = {
        .knots = track->knots,
        .second_derivatives = allocate_array((size_t)track->knot_count, sizeof(double complex)),
        .piece_count = track->knot_count - 1,
    };
    solve_second_derivatives(&spline, track->closed);

    // The first pass measures the length, and the second takes the samples.
    struct curve curve = { .path = track->path, .closed = track->closed };
    curve.length = integrate_arc_length(&spline, &curve);
    curve.interval_count = SEGMENT_COUNT * (int)ceil(curve.length * SAMPLES_PER_M / SEGMENT_COUNT);
    curve.sample_spacing = curve.length / curve.interval_count;
    curve.samples = allocate_array((size_t)curve.interval_count + 1, sizeof(struct sample));
    integrate_arc_length(&spline, &curve);
    free(spline.second_derivatives);
    return curve;
}

int curve_count_run_off_samples(const struct curve *curve)
{
    return curve->closed ? 0 : (int)(RUN_OFF_M / curve->sample_spacing);
}

struct sample curve_get_sample(const struct curve *curve, int index)
{
    int last_index = curve->interval_count;
    int clamped_index = index < 0 ? 0 : index > last_index ? last_index : index;
    struct sample sample = curve->samples[clamped_index];
    sample.position += sample.direction * curve->sample_spacing * (index - clamped_index);
    return sample;
}
