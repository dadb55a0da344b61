// The simulator's command line.
#pragma once

#include <stdbool.h>

// An option that is absent is false, 0 or NULL.
struct options {
    bool headless, no_picture, every_clock, fullscreen, panel, any_game; // named as the options
    long max_frames, thread_count, scale;
    const char *input_path, *record_path, *trace_path, *screenshot_path, *video_path, *wav_path,
        *waveform_path;
};

// Exits after --help, and on a usage error.
struct options parse_command_line(int argc, char **argv);
