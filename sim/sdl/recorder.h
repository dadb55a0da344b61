// Writes the controls of each frame as a script that plays the same game.
//
// A regular file is a complete script after every frame, so a crash or SIGKILL loses nothing.
// A stream gets each line once its frame count is final.
#pragma once

#include "output_file.h"
#include "sim/core/controls.h"
#include "sim/core/recording_header.h"

struct recorder;

// `file` must be open, and outlive the recorder.
struct recorder *recorder_create(struct output_file *file, const struct game_identity *identity);
void recorder_add_frame(struct recorder *recorder, const struct controls *controls);

// Writes what is pending, and destroys the recorder.
void recorder_close(struct recorder *recorder);

// Writes what is pending, before the process exits. Never fatal; safe on any thread.
void recorder_abort(struct recorder *recorder);
