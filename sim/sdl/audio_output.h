// The audio device. If none opens, this warns once and discards the samples.
#pragma once

#include "sim/core/machine.h"

struct audio_output;

struct audio_output *audio_output_open(void);

// `slowdown` is the fraction, 0..1, by which the frame rate is too low. The audio slows to match.
void audio_output_write(struct audio_output *audio_output, const struct audio_block *audio,
                        double slowdown);

void audio_output_close(struct audio_output *audio_output);
