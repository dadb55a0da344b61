// libsndfile reads a truncated file without an error. These functions fail on one.
#pragma once

#include "sound.h"

// Compares the size of the audio data in the file with the size in its header.
void check_byte_count(const struct sound *sound, long long actual_size, long long declared_size);

// Call after opening the file.
void check_declared_bytes(const struct sound *sound);

// Call after reading the last sample.
void check_end_of_stream(const struct sound *sound);
