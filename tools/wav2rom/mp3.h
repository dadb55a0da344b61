// Decodes MP3 with libmpg123. For a file without a length header, libsndfile estimates the length,
// stops there, and cannot detect truncation.
#pragma once

#include "sound.h"

// Opens the decoder for a sound whose `info` is set. Its length becomes the header's, or unknown.
void mp3_open(struct sound *sound);

// Fills `interleaved` with up to BLOCK_SAMPLES of each channel, and returns their count.
long mp3_read(struct sound *sound);
