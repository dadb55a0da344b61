// The files that the options request. There is one set in a process, and from outputs_claim() on
// fail() aborts it: existing files stay as they were, and the frames so far are kept.
#pragma once

#include <sys/stat.h>

#include "options.h"
#include "pipeline.h"
#include "sim/core/recording_header.h"

// Fatal, with no file changed, unless every output is writable and is neither an input nor another
// output. `script_status` describes the script's file, or is NULL.
void outputs_claim(const struct options *options, const struct stat *script_status);

// The path that the model must write its waveforms to; NULL without --wave.
const char *outputs_open_waveform(void);

// Opens the trace, video, recording and WAV outputs.
void outputs_open(const struct game_identity *identity);

// Call it before the frame runs, so that a recording includes the frame that faults.
void outputs_add_controls(const struct controls *controls);
void outputs_add_frame(const struct frame *frame);
void outputs_write_screenshot(const struct frame *frame);

// Verilator's FST writer ignores failed writes, which leave only errno behind. Call this directly
// after the model has run or was destroyed, with errno cleared before that.
void outputs_check_waveform_errno(void);

// Closes all outputs, then replaces the previous files. Destroy the model first.
void outputs_commit(void);
