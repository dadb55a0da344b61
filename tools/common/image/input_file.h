// An open image file, and the errors that every format's reader reports.
#pragma once

#include "lib/report.h"

#include <stdio.h>

struct input_file {
    FILE *stream;
    const char *path;
    const char *format_name; // "PNG"
};

// Reads exactly `count` bytes, or fails.
void read_file_bytes(const struct input_file *file, void *bytes, size_t count);

// Returns the size in bytes, and rewinds the stream.
long get_file_size(const struct input_file *file);

NORETURN void fail_truncated(const struct input_file *file);
NORETURN void fail_damaged(const struct input_file *file, const char *cause);
