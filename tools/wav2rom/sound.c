#include "sound.h"

#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"
#include "mp3.h"
#include "riff.h"
#include "truncation_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_length(const struct sound *sound, sf_count_t frames)
{
    double seconds = (double)frames / sound->info.samplerate;
    if (sound->preceding_seconds + seconds > MAX_SECONDS)
        fail(sound->path, 0, "%.6g seconds%s is too long: the limit is %d minutes",
             sound->preceding_seconds + seconds,
             sound->preceding_seconds > 0 ? " with the sounds before it" : "", MAX_SECONDS / 60);
}

static void open_with_libsndfile(struct sound *sound)
{
    // By name if possible: formats without a header are detected by their extension.
    struct stat status;
    if (strcmp(sound->path, "-") != 0 && stat(sound->path, &status) == 0 &&
        S_ISREG(status.st_mode)) {
        sound->file = sf_open(sound->path, SFM_READ, &sound->info);
    } else {
        lseek(fileno(sound->stream), 0, SEEK_SET);
        sound->file = sf_open_fd(fileno(sound->stream), SFM_READ, &sound->info, SF_FALSE);
    }
    if (!sound->file)
        fail(sound->path, 0, "cannot decode audio: %s", sf_strerror(NULL));
    check_declared_bytes(sound);
}

struct sound sound_open(const char *path, double preceding_seconds)
{
    struct sound sound = { .path = path,
                           .stream = open_input(path),
                           .preceding_seconds = preceding_seconds };
    if (!riff_unwrap_mpeg(&sound))
        open_with_libsndfile(&sound);
    if (sound_has_format(&sound, SF_FORMAT_MPEG))
        mp3_open(&sound);
    if (sound.info.frames != SF_COUNT_MAX)
        check_length(&sound, sound.info.frames);
    sound.interleaved = allocate_array((size_t)BLOCK_SAMPLES * sound.info.channels, sizeof(double));
    return sound;
}

long sound_read(struct sound *sound, double *samples)
{
    long count = sound->mp3 ? mp3_read(sound)
                            : (long)sf_readf_double(sound->file, sound->interleaved, BLOCK_SAMPLES);
    if (sound->file && sf_error(sound->file))
        fail(sound->path, 0, "the file is truncated or damaged: %s", sf_strerror(sound->file));
    const double *sample = sound->interleaved;
    for (long i = 0; i < count; i++) {
        double sum = 0;
        for (int channel = 0; channel < sound->info.channels; channel++)
            sum += *sample++;
        samples[i] = sum / sound->info.channels;
        if (!(fabs(samples[i]) < 1e30))
            fail(sound->path, 0, "sample %lld is NaN or out of range",
                 (long long)sound->frames_read + i);
    }
    sound->frames_read += count;
    check_length(sound, sound->frames_read);
    if (count == 0)
        check_end_of_stream(sound);
    if (sound->frames_read == 0)
        fail(sound->path, 0, "the file contains no samples");
    return count;
}

void sound_close(struct sound *sound)
{
    mpg123_delete(sound->mp3);
    if (sound->file)
        sf_close(sound->file);
    fclose(sound->stream);
    free(sound->interleaved);
}
