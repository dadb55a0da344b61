#include "audio_queue.h"

#include <math.h>

enum {
    TARGET_FILL = 1200,     // samples: three frames
    FADE_SAMPLES = 200,     // output samples
    AVERAGE_SAMPLES = 6000, // output samples; averages out the arrival of a frame's samples at once
};

static unsigned get_fill_level(const struct audio_queue *queue)
{
    return queue->write_count - queue->read_count;
}

void audio_queue_write(struct audio_queue *queue, const int16_t *samples, int sample_count)
{
    for (int i = 0; i < sample_count && get_fill_level(queue) < AUDIO_QUEUE_CAPACITY; i++)
        queue->samples[queue->write_count++ % AUDIO_QUEUE_CAPACITY] = samples[i];
}

// Relative to the nominal rate. Near TARGET_FILL the change of pitch is inaudible; near an underrun
// it is large, since a gap would be worse.
static float get_playback_rate(const struct audio_queue *queue)
{
    float fill_error = queue->average_fill / TARGET_FILL - 1;
    float correction =
        fminf(0.01f * fill_error + (fill_error < 0 ? powf(fill_error, 5) / 2 : 0), 0.05f);
    return (1 - queue->slowdown) * (1 + correction);
}

void audio_queue_read(struct audio_queue *queue, int16_t *samples, int sample_count)
{
    if (!queue->is_playing && get_fill_level(queue) >= TARGET_FILL) {
        queue->is_playing = true;
        if (queue->average_fill == 0)
            queue->average_fill = TARGET_FILL;
    }
    float stride = get_playback_rate(queue) / AUDIO_QUEUE_UPSAMPLING;
    for (int i = 0; i < sample_count; i++) {
        queue->is_playing &= get_fill_level(queue) >= 2;
        if (queue->is_playing) {
            float current = queue->samples[queue->read_count % AUDIO_QUEUE_CAPACITY];
            float next = queue->samples[(queue->read_count + 1) % AUDIO_QUEUE_CAPACITY];
            queue->last_sample = current + (next - current) * queue->fraction;
            queue->fraction += stride;
            if (queue->fraction >= 1) {
                queue->fraction -= 1;
                queue->read_count++;
            }
            queue->average_fill +=
                ((float)get_fill_level(queue) - queue->average_fill) / AVERAGE_SAMPLES;
        }
        queue->gain += (queue->is_playing ? 1.0f : -1.0f) / FADE_SAMPLES;
        queue->gain = fminf(fmaxf(queue->gain, 0), 1);
        samples[i] = (int16_t)(queue->last_sample * queue->gain);
    }
}
