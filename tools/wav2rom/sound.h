// A sound file, read as mono.
#pragma once

#include <mpg123.h>
#include <sndfile.h>
#include <stdbool.h>
#include <stdio.h>

enum { MAX_SECONDS = 600, BLOCK_SAMPLES = 4096 };

struct sound {
    const char *path;
    FILE *stream;
    SNDFILE *file;      // NULL for MPEG audio in a WAV file
    mpg123_handle *mp3; // decodes MPEG audio instead of `file`
    SF_INFO info;
    double preceding_seconds; // of the earlier sounds in the ROM, which count towards the limit
    sf_count_t frames_read;
    double *interleaved;
};

static inline bool sound_has_format(const struct sound *sound, int format)
{
    return (sound->info.format & SF_FORMAT_TYPEMASK) == format;
}

// Fails if the header shows that the file is truncated or exceeds MAX_SECONDS.
struct sound sound_open(const char *path, double preceding_seconds);

// Reads up to BLOCK_SAMPLES means of the channels, from -1 to 1. Returns their count; 0 at the end.
long sound_read(struct sound *sound, double *samples);

void sound_close(struct sound *sound);
