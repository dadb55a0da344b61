// The centerline: a cubic spline through a track's knots, sampled at equal arc lengths.
#pragma once

#include "track.h"

enum { SEGMENT_COUNT = 200 }; // of a polyline; each segment starts at a sample
enum { RUN_OFF_M = 20 };      // an open track is extended in a straight line beyond each end

struct sample {
    double complex position;  // meters
    double complex direction; // the unit tangent
    double curvature;         // 1/m, positive to the left
    double half_width;        // meters
    long line_number;         // of the nearest knot
};

struct curve {
    const char *path;
    struct sample *samples; // interval_count + 1 of them; the caller frees it
    int interval_count;     // a multiple of SEGMENT_COUNT
    double length;          // meters
    double sample_spacing;  // meters; at most 0.5
    bool closed;            // the last sample repeats the first
};

// Parametrizes by chord length. The spline is periodic if the track is closed, otherwise natural.
struct curve curve_fit(const struct track *track);

// The number of samples in each run-off; 0 for a closed curve.
int curve_count_run_off_samples(const struct curve *curve);

// An `index` below 0 or above interval_count is extrapolated into the run-off.
struct sample curve_get_sample(const struct curve *curve, int index);
