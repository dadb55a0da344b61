#include "run.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t is_interrupted;

static void handle_signal(int signal_number)
{
    (void)signal_number;
    is_interrupted = 1;
}

void run_install_signal_handlers(void)
{
    struct sigaction action = { .sa_handler = handle_signal, .sa_flags = SA_RESETHAND };
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

const struct frame *run_submit_frame(struct run *run)
{
    if (is_interrupted ||
        (run->options->max_frames && run->frame_count == run->options->max_frames))
        return NULL;
    if (run->script && !script_read_frame(run->script, &run->controls))
        return NULL;
    run->frame_count++;
    outputs_add_controls(&run->controls);
    errno = 0;
    const struct frame *frame = pipeline_submit_frame(run->pipeline, &run->controls);
    outputs_check_waveform_errno();
    return frame;
}

const struct frame *run_receive_frame(struct run *run, int timeout_ms)
{
    const struct frame *frame = pipeline_receive_frame(run->pipeline, timeout_ms);
    if (frame)
        outputs_add_frame(frame);
    return frame;
}

bool run_must_receive_frame(const struct run *run)
{
    return pipeline_is_full(run->pipeline) ||
           (pipeline_count_pending(run->pipeline) && run->script && script_may_block(run->script));
}
