#include "options.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/options.h"
#include "lib/report.h"
#include "pipeline.h"

enum { MAX_SCALE = 8 };

static const char HELP_TEXT[] =
    "Plays the game's Verilog in a window, which lists the keys.\n"
    "\n"
    "  --headless       no window, no audio device, no pacing\n"
    "  --frames N       stop after N frames\n"
    "  --input FILE     play a script (- is standard input) and stop at its end\n"
    "  --record FILE    save the controls as a script\n"
    "  --any-game       play a recording of another game or slot list\n"
    "  --trace FILE     one JSON line after each frame (- is standard output)\n"
    "  --shot FILE.png  the last frame\n"
    "  --video FILE     every rendered frame, as a stream of PPM images\n"
    "  --wav FILE       the audio\n"
    "  --wave FILE.fst  the waveforms, for GTKWave or Surfer\n"
    "  --panel          show the cabinet's LED panel instead of the monitor\n"
    "  --no-picture     headless, without rendering: the same game, much faster\n"
    "  --every-clock    simulate every cycle of both clocks\n"
    "  --threads N      render on N threads, 1 to 4 (default 2)\n"
    "  --scale N        start the window at N times the size\n"
    "  --fullscreen     start in full-screen mode\n"
    "\n"
    "A script line is `N name=value ...`: set these controls, then run N frames.\n"
    "Values hold until changed, and # starts a comment. The controls:\n";

static void print_help_and_exit(void)
{
    printf("Usage: %s [OPTION]...\n%s", program_name, HELP_TEXT);
    for (int control = 0; control < CONTROL_COUNT; control++) {
        const struct control_range *range = &control_ranges[control];
        bool has_next_range =
            control + 1 < CONTROL_COUNT && range[1].min == range->min && range[1].max == range->max;
        printf("  %s", range->name);
        if (!has_next_range)
            printf(": %d to %d\n", range->min, range->max);
    }
    exit(EXIT_SUCCESS);
}

struct options parse_command_line(int argc, char **argv)
{
    struct options options = { 0 };
    const struct option_spec specs[] = {
        { "headless", .flag = &options.headless },
        { "frames", .number = &options.max_frames, .min = 1, .max = INT_MAX },
        { "input", .text = &options.input_path },
        { "record", .text = &options.record_path },
        { "any-game", .flag = &options.any_game },
        { "trace", .text = &options.trace_path },
        { "shot", .text = &options.screenshot_path },
        { "video", .text = &options.video_path },
        { "wav", .text = &options.wav_path },
        { "wave", .text = &options.waveform_path },
        { "panel", .flag = &options.panel },
        { "no-picture", .flag = &options.no_picture },
        { "every-clock", .flag = &options.every_clock },
        { "threads", .number = &options.thread_count, .min = 1, .max = MAX_RENDER_THREADS },
        { "scale", .number = &options.scale, .min = 1, .max = MAX_SCALE },
        { "fullscreen", .flag = &options.fullscreen },
        { "help", 'h', .action = print_help_and_exit },
        { 0 },
    };
    struct operands operands = parse_options(argc, argv, specs);
    if (operands.count > 0)
        fail_usage("unexpected positional argument \"%s\"; pass a script with --input FILE",
                   operands.values[0]);
    options.headless |= options.no_picture;
    if (options.headless && !options.max_frames && !options.input_path && !options.trace_path &&
        !options.video_path)
        fail_usage("a headless run would never end: add --frames or --input");
    return options;
}
