// Turns controls into finished frames, in order, on the caller's thread or on render threads.
//
// In most games a frame's pixels depend on the scene alone. So each render thread has its own
// machine, runs every frame's rules on it, and renders every Nth frame. The audio comes from one
// more machine on the caller's thread. Without render threads, that machine does everything.
#pragma once

#include "sim/core/frame.h"

enum { MAX_RENDER_THREADS = 4, NO_TIMEOUT = -1 };

struct pipeline_options {
    struct machine_options machine;
    int render_thread_count; // 0..MAX_RENDER_THREADS; 0 is used if machine_needs_every_frame()
    unsigned result_mask;    // as for frame_simulate()
};

struct pipeline;

struct pipeline *pipeline_create(const struct pipeline_options *options);
void pipeline_destroy(struct pipeline *pipeline);

// A frame is pending from its submission until it is received. A full pipeline accepts none.
int pipeline_count_pending(const struct pipeline *pipeline);
bool pipeline_is_full(const struct pipeline *pipeline);

// True if one more frame would have to wait for a render thread.
bool pipeline_is_busy(const struct pipeline *pipeline);

// Returns the frame, of which only the input and the audio are valid.
const struct frame *pipeline_submit_frame(struct pipeline *pipeline,
                                          const struct controls *controls);

// The oldest pending frame, valid until the next submission; NULL after `timeout_ms`.
const struct frame *pipeline_receive_frame(struct pipeline *pipeline, int timeout_ms);

// The last frame, rendered now if it was not before; NULL if none ran. None may be pending.
const struct frame *pipeline_render_last_frame(struct pipeline *pipeline);
