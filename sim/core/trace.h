// The trace format: one line of JSON for each frame.
#pragma once

#include <stdio.h>

#include "frame.h"

void write_trace_line(FILE *stream, const struct frame *frame);
