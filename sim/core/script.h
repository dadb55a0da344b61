// Parses a script: lines of `N name=value ...`, which set controls and then run N frames.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "controls.h"
#include "recording_header.h"

struct script;

// `name` is for messages. If `is_seekable`, the whole stream is validated here, before any frame
// runs; otherwise each line is, as it is read. An invalid line is fatal, and so is a recording of
// another game than `expected_game`, unless that is NULL. The caller closes `stream`.
struct script *script_create(FILE *stream, const char *name, bool is_seekable,
                             const struct game_identity *expected_game);
void script_destroy(struct script *script);

// Updates `controls` for the next frame. Returns false at the end of the script.
bool script_read_frame(struct script *script, struct controls *controls);

// True if the next script_read_frame() reads a pipe, whose writer may first wait for our output.
bool script_may_block(const struct script *script);
