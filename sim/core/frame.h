// The input and the results of one frame: what a front end displays, and what a trace line holds.
#pragma once

#include "machine.h"

struct frame {
    long long number; // from 1
    struct controls controls;
    const struct video_mode *mode;
    bool is_rendered;

    struct status status;
    struct audio_block audio;
    uint16_t *pixels; // PIXEL_BUFFER_WORDS that the front end allocates; RGB444, row by row
    uint32_t crc;     // of the pixels
};

// Optional results of frame_simulate().
enum { FRAME_AUDIO = 1, FRAME_CRC = 2 };

// Sets the members from `number` to `is_rendered`.
void frame_set_input(struct frame *frame, long long number, const struct controls *controls);

// Runs the frame on `machine`. Sets `status`, the pixels if `is_rendered`, and the members that
// `result_mask` selects.
void frame_simulate(struct frame *frame, struct machine *machine, unsigned result_mask);
