// Sample rate conversion with libsamplerate's band-limited filter.
#pragma once

#include "sound.h"

struct resampler;

struct resampler *resampler_create(struct sound *sound, long rate_hz);
void resampler_free(struct resampler *resampler);

// Like sound_read(). The sound keeps its duration to the nearest sample, and has at least one.
// At its own rate, its samples pass unchanged.
long resampler_read(struct resampler *resampler, double *samples);
