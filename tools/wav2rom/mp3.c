#include "mp3.h"

#include "lib/report.h"

#include <unistd.h>

void mp3_open(struct sound *sound)
{
    mpg123_handle *mp3 = sound->mp3 = mpg123_new(NULL, NULL);
    if (!mp3)
        fail(NULL, 0, "out of memory");
    // Without the file's size it estimates no length, and reports a truncated last frame.
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_NO_PEEK_END, 0);
    mpg123_param(mp3, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_format_none(mp3);
    mpg123_format(mp3, sound->info.samplerate, sound->info.channels, MPG123_ENC_FLOAT_32);
    lseek(fileno(sound->stream), 0, SEEK_SET);
    if (mpg123_open_fd(mp3, fileno(sound->stream)) != MPG123_OK ||
        mpg123_getformat(mp3, NULL, NULL, NULL) != MPG123_OK)
        fail(sound->path, 0, "cannot decode audio: %s", mpg123_strerror(mp3));
    off_t length = mpg123_length(mp3);
    sound->info.frames = length > 0 ? length : SF_COUNT_MAX;
}

long mp3_read(struct sound *sound)
{
    float samples[2 * BLOCK_SAMPLES];
    size_t frame_bytes = sound->info.channels * sizeof *samples, bytes = 0;
    int status = MPG123_NEW_FORMAT;
    while (status == MPG123_NEW_FORMAT && bytes == 0)
        status = mpg123_read(sound->mp3, samples, BLOCK_SAMPLES * frame_bytes, &bytes);
    // With a length header, the sample count detects truncation, and trailing data is ignored.
    if (status == MPG123_ERR && sound->info.frames == SF_COUNT_MAX)
        fail(sound->path, 0, "the file is truncated or damaged: its last frame is incomplete");
    for (size_t i = 0; i < bytes / sizeof *samples; i++)
        sound->interleaved[i] = samples[i];
    return (long)(bytes / frame_bytes);
}
