#include "resample.h"

#include "lib/allocate.h"
#include "lib/report.h"

#include <math.h>
#include <samplerate.h>
#include <stdlib.h>

// libsamplerate changes a rate at most 256-fold, so a greater change takes equal stages.
enum { MAX_STAGE_RATIO = 200, MAX_STAGES = 5 };

struct stage {
    struct resampler *owner;
    struct stage *previous; // NULL for the one that reads the file
    SRC_STATE *filter;
    float input[BLOCK_SAMPLES];
};

struct resampler {
    struct sound *sound;
    long rate_hz;
    bool has_input_ended;
    long long output_count;
    double stage_ratio;
    int stage_count;
    struct stage stages[MAX_STAGES];
};

static long run_stage(struct stage *stage, float *output)
{
    long count = src_callback_read(stage->filter, stage->owner->stage_ratio, BLOCK_SAMPLES, output);
    if (count <= 0)
        fail(stage->owner->sound->path, 0, "cannot resample: %s",
             src_strerror(src_error(stage->filter)));
    return count;
}

// Pads the sound with zeros indefinitely, which flushes the filters.
static long read_stage_input(void *user, float **input)
{
    struct stage *stage = user;
    *input = stage->input;
    if (stage->previous)
        return run_stage(stage->previous, stage->input);

    struct resampler *resampler = stage->owner;
    double samples[BLOCK_SAMPLES] = { 0 };
    long count = resampler->has_input_ended ? 0 : sound_read(resampler->sound, samples);
    resampler->has_input_ended = count == 0;
    for (int i = 0; i < BLOCK_SAMPLES; i++)
        stage->input[i] = count ? (float)samples[i] : 0;
    return count ? count : BLOCK_SAMPLES;
}

struct resampler *resampler_create(struct sound *sound, long rate_hz)
{
    struct resampler *resampler = allocate_array(1, sizeof *resampler);
    resampler->sound = sound;
    resampler->rate_hz = rate_hz;
    if (rate_hz == sound->info.samplerate)
        return resampler;

    double ratio = (double)rate_hz / sound->info.samplerate;
    resampler->stage_count = 1 + (int)(fabs(log(ratio)) / log(MAX_STAGE_RATIO));
    resampler->stage_ratio = pow(ratio, 1.0 / resampler->stage_count);
    for (int i = 0; i < resampler->stage_count; i++) {
        struct stage *stage = &resampler->stages[i];
        int error;
        stage->owner = resampler;
        stage->previous = i ? stage - 1 : NULL;
        stage->filter =
            src_callback_new(read_stage_input, SRC_SINC_MEDIUM_QUALITY, 1, &error, stage);
        if (!stage->filter)
            fail(sound->path, 0, "cannot resample: %s", src_strerror(error));
    }
    return resampler;
}

void resampler_free(struct resampler *resampler)
{
    for (int i = 0; i < resampler->stage_count; i++)
        src_delete(resampler->stages[i].filter);
    free(resampler);
}

long resampler_read(struct resampler *resampler, double *samples)
{
    const struct sound *sound = resampler->sound;
    if (resampler->stage_count == 0)
        return sound_read(resampler->sound, samples);

    // The filters read ahead of their output, so the end is known before they pass it.
    float filtered[BLOCK_SAMPLES];
    long count = run_stage(&resampler->stages[resampler->stage_count - 1], filtered);
    if (resampler->has_input_ended) {
        long long total_count =
            (sound->frames_read * resampler->rate_hz + sound->info.samplerate / 2) /
            sound->info.samplerate;
        long long remaining_count = (total_count ? total_count : 1) - resampler->output_count;
        if (remaining_count < count)
            count = (long)remaining_count;
    }
    for (long i = 0; i < count; i++)
        samples[i] = filtered[i];
    resampler->output_count += count;
    return count;
}
