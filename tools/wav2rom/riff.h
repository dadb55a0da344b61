// MPEG audio in a WAV container. libsndfile rejects Layer II there, and estimates the length of
// Layer III from its first frame.
#pragma once

#include "sound.h"

// If `sound->stream` is such a file, replaces it with the bare MPEG stream, sets the sample rate
// and channel count in `sound->info`, and returns true. Fails if the file is truncated.
bool riff_unwrap_mpeg(struct sound *sound);
