// The offset and length of each recorded sound, read from wav2rom's --header.
#pragma once

#include "lib/text_file.h"

struct sample {
    long offset, length, rate_hz;
};

struct samples {
    struct text_file header;
    char *prefix; // of the header's names
    long depth;   // 0 if there are no samples
    long rate_hz;
};

// Fails unless the ROM is one that the voices can play. A NULL path gives no samples.
struct samples samples_open(const char *path);
void samples_close(struct samples *samples);

// Looks a sound up by the name of its file.
bool samples_find(const struct samples *samples, const char *file, struct sample *sample);

// The same for a name at the start of *line that ends in .wav, with or without quotes around it.
// It may contain separators and #. On success, advances *line past it.
bool samples_find_prefix(const struct samples *samples, char **line, struct sample *sample);
