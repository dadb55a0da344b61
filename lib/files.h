// Input files, and atomic output files: all outputs appear when the program commits them. After a
// failure or a signal none appears, and existing files are unchanged.
#pragma once

#include <stdio.h>

// Opens `path` for reading, "-" for standard input. The stream is seekable even for a pipe.
FILE *open_input(const char *path);

// Opens `path` for writing, NULL or "-" for standard output. Do not close it: commit_outputs()
// does, and reports write errors. Fails if `path` is already an input or an output.
FILE *open_output(const char *path);

// The same, but an existing file with identical contents keeps its modification time.
FILE *open_output_if_changed(const char *path);

// fwrite() that fails at the first error, for large outputs.
void write_output(FILE *stream, const void *bytes, size_t byte_count);

// Closes all outputs and renames them to their final paths. Call it once, before the summary.
void commit_outputs(void);
