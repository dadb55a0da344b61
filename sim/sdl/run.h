// One run of the simulator, windowed or headless: connects the controls, the pipeline and the
// outputs.
#pragma once

#include "outputs.h"
#include "sim/core/script.h"

struct run {
    const struct options *options;
    struct script *script; // or NULL
    struct controls controls;
    struct pipeline *pipeline;
    long long frame_count; // submitted so far
};

// Submits a frame with the script's next controls or, without a script, with run->controls.
// Returns NULL at the end of the run: after --frames, at the end of the script, or after a signal.
const struct frame *run_submit_frame(struct run *run);

// As pipeline_receive_frame(), and adds the frame to the outputs.
const struct frame *run_receive_frame(struct run *run, int timeout_ms);

// True if a frame must be received before another can be submitted.
bool run_must_receive_frame(const struct run *run);

// Makes SIGINT, SIGTERM and SIGHUP end the run with complete outputs. A repeated signal is fatal.
void run_install_signal_handlers(void);
