// Runs parts of sim/sdl on synthetic events and simulated time; test_front_end.py checks the
// output.
//
//   front_end_harness input        reads events from stdin, and prints each frame's controls
//   front_end_harness audio RATE   queues a 300 Hz tone at RATE frames/s, and writes the output
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/sdl/audio_queue.h"
#include "sim/sdl/window/input.h"

static void print_frame(struct input *input, struct window *window)
{
    static uint32_t pixels[640 * 480];
    struct panel panel = { .shows_scores = true,
                           .score_bcd = 0x1234,
                           .status_text = "any \xff note" };
    bool is_running = input_poll_controls(input, &panel.controls);
    window_present(window, &(struct canvas){ pixels, 640, 480, 1 }, &panel);
    for (int control = 0; control < CONTROL_COUNT; control++)
        if (panel.controls.value[control] != initial_controls.value[control])
            printf("%s=%d ", control_ranges[control].name, panel.controls.value[control]);
    puts(is_running ? "" : "quit");
}

// "key NAME DOWN", "button NAME DOWN", "axis NAME POSITION", "mouse BUTTON DOWN", "move X Y",
// "unplug"
static SDL_Event parse_event(const char *kind, const char *name, int value)
{
    static int x, y;
    int number = (int)strtol(name, NULL, 10);
    if (strcmp(kind, "key") == 0)
        return (SDL_Event){ .key = { value ? SDL_KEYDOWN : SDL_KEYUP,
                                     .keysym = { .scancode = SDL_GetScancodeFromName(name),
                                                 .sym = SDL_GetKeyFromName(name) } } };
    if (strcmp(kind, "button") == 0)
        return (SDL_Event){ .cbutton = { value ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                         .button = SDL_GameControllerGetButtonFromString(name),
                                         .state = value } };
    if (strcmp(kind, "axis") == 0)
        return (SDL_Event){ .caxis = { SDL_CONTROLLERAXISMOTION,
                                       .axis = SDL_GameControllerGetAxisFromString(name),
                                       .value = (Sint16)value } };
    if (strcmp(kind, "mouse") == 0)
        return (SDL_Event){ .button = { value ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                        .button = number, .x = x, .y = y } };
    if (strcmp(kind, "move") == 0) {
        x = number;
        y = value;
        return (SDL_Event){ .motion = { SDL_MOUSEMOTION, .x = x, .y = y } };
    }
    return (SDL_Event){ .type = SDL_CONTROLLERDEVICEREMOVED };
}

static int run_input_events(void)
{
    if (!connect_to_display(true))
        return EXIT_FAILURE;
    struct window *window = window_open(1, false);
    struct input *input = input_create(window);
    for (char line[100]; fgets(line, sizeof line, stdin);) {
        char kind[20] = "", name[20] = "", value[20] = "";
        sscanf(line, "%19s %19s %19s", kind, name, value);
        SDL_Event event = parse_event(kind, name, (int)strtol(value, NULL, 10));
        if (strcmp(kind, "frame") == 0)
            print_frame(input, window);
        else
            SDL_PushEvent(&event);
    }
    input_destroy(input);
    window_close(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}

// Simulates 20 s. Frames arrive up to 15 ms late, and none arrives from 14 s to 15 s.
static int run_audio_queue(double frame_rate)
{
    static struct audio_queue queue;
    queue.slowdown = frame_rate < 57 ? (float)(1 - frame_rate / 60) : 0;
    int16_t frame[400], device_block[512];
    for (long frame_count = 0, block_count = 0; block_count < 20 * 48000 / 512;) {
        double frame_time =
            (double)frame_count / frame_rate + (double)(frame_count * 7 % 16) / 1000;
        if (frame_time >= 14)
            frame_time += 1;
        if (frame_time < (double)block_count * 512 / 48000) {
            for (int i = 0; i < 400; i++)
                frame[i] = (int16_t)(10000 *
                                     cos((double)(frame_count * 400 + i) * 2 * M_PI * 300 / 24000));
            audio_queue_write(&queue, frame, 400);
            frame_count++;
        } else {
            audio_queue_read(&queue, device_block, 512);
            fwrite(device_block, sizeof device_block, 1, stdout);
            block_count++;
        }
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    return argc == 3 ? run_audio_queue(strtod(argv[2], NULL)) : run_input_events();
}
