#include "frame.h"

#include <zlib.h>

void frame_set_input(struct frame *frame, long long number, const struct controls *controls)
{
    frame->number = number;
    frame->controls = *controls;
    frame->mode = get_video_mode(controls->value[CONTROL_resolution]);
    frame->is_rendered = controls->value[CONTROL_draw];
}

void frame_simulate(struct frame *frame, struct machine *machine, unsigned result_mask)
{
    machine_run_frame(machine, &frame->controls, frame->is_rendered ? frame->pixels : NULL,
                      result_mask & FRAME_AUDIO ? &frame->audio : NULL);
    machine_get_status(machine, &frame->status);
    if (frame->is_rendered && result_mask & FRAME_CRC)
        frame->crc = crc32(0, (const Bytef *)frame->pixels,
                           frame->mode->width * frame->mode->height * sizeof *frame->pixels);
}
