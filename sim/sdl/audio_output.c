#include "audio_output.h"

#include <SDL.h>
#include <stdlib.h>

#include "audio_queue.h"
#include "lib/allocate.h"

struct audio_output {
    SDL_AudioDeviceID device; // 0 if none is open; SDL's functions then do nothing
    struct audio_queue queue;
};

static void fill_device_buffer(void *queue, Uint8 *bytes, int byte_count)
{
    audio_queue_read(queue, (int16_t *)bytes, byte_count / (int)sizeof(int16_t));
}

struct audio_output *audio_output_open(void)
{
    struct audio_output *output = allocate_array(1, sizeof *output);
    SDL_AudioSpec format = { .freq = SAMPLE_HZ * AUDIO_QUEUE_UPSAMPLING,
                             .format = AUDIO_S16SYS,
                             .channels = 1,
                             .samples = 512,
                             .callback = fill_device_buffer,
                             .userdata = &output->queue };
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        output->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (!output->device)
        print_warning(NULL, 0, "playing without sound: %s", SDL_GetError());
    SDL_PauseAudioDevice(output->device, 0);
    return output;
}

void audio_output_write(struct audio_output *output, const struct audio_block *audio,
                        double slowdown)
{
    SDL_LockAudioDevice(output->device);
    output->queue.slowdown = (float)slowdown;
    audio_queue_write(&output->queue, audio->samples, audio->sample_count);
    SDL_UnlockAudioDevice(output->device);
}

void audio_output_close(struct audio_output *output)
{
    SDL_CloseAudioDevice(output->device);
    free(output);
}
