// A FIFO with a linear resampler, between the frame clock and the audio device's clock.
//
// The playback rate follows the fill level, to avoid overruns and underruns. At an underrun the
// output fades out and in, so that it does not click. The caller does the locking.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { AUDIO_QUEUE_CAPACITY = 8192, AUDIO_QUEUE_UPSAMPLING = 2 };

// Initialize it to zero.
struct audio_queue {
    int16_t samples[AUDIO_QUEUE_CAPACITY];
    unsigned write_count, read_count; // they wrap
    float fraction; // 0..1: the position between the sample at read_count and the next
    float average_fill;
    float slowdown; // 0..1, set by the caller: the fraction by which the frame rate is too low
    bool is_playing;
    float last_sample, gain; // gain is 0..1
};

// Drops the samples that do not fit.
void audio_queue_write(struct audio_queue *queue, const int16_t *samples, int sample_count);

// Produces samples at AUDIO_QUEUE_UPSAMPLING times the input rate.
void audio_queue_read(struct audio_queue *queue, int16_t *samples, int sample_count);
