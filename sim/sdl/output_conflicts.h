// Refuses an output that would overwrite an input or another output.
#pragma once

#include "output_file.h"

// Each is fatal on a conflict, and takes claimed files. `script_status` may be NULL.
void check_output_against_inputs(const struct output_file *file, const struct stat *script_status);
void check_output_against_output(const struct output_file *file, const struct output_file *other);

// True if `file` is what `descriptor` refers to.
bool is_output_on_descriptor(const struct output_file *file, int descriptor);

// Fatal if a named regular file is also standard output or standard error.
void check_output_against_redirections(const struct output_file *file);
