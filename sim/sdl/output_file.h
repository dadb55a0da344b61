// One output file: claim, open, write, close, then commit if the run succeeded or else abort.
//
// A regular file that holds data is not written to: the output goes to NAME.partial-N.EXT, which
// the commit renames. New and empty files, devices, pipes and inherited descriptors are written
// directly. Errors are fatal unless a function says otherwise.
#pragma once

#include <stddef.h>

#include "paths.h"

enum output_flags {
    OUTPUT_BACKUP = 1,    // the commit keeps the previous contents as NAME.backup-N.EXT
    OUTPUT_OVERWRITE = 2, // may be read during the run, so the first write truncates it instead
    OUTPUT_SEEKS = 4,     // its writer seeks: a stream gets a copy of a temporary file at the end
    OUTPUT_BY_PATH = 8,   // its writer unlinks and creates `temporary_path`; implies OUTPUT_SEEKS
};

struct output_file {
    const char *option; // such as "--record"
    const char *path;   // as given, "-" for standard output; NULL if the output is not requested
    unsigned flags;

    // Set by output_file_claim():
    struct stat status;
    char target_path[PATH_MAX]; // `path` with symbolic links resolved
    bool is_stream;             // a device, pipe or inherited descriptor: never renamed or removed
    bool is_created;
    int stream_descriptor; // -1 until it is open

    // Set by output_file_open():
    int descriptor;                // to write to; -1 unless open
    char temporary_path[PATH_MAX]; // "" if the target is written directly
    bool needs_truncation;
};

// Identifies the file, and creates it empty if there is none. Changes no existing file.
void output_file_claim(struct output_file *file);

// Blocks until a FIFO has a reader.
void output_file_open(struct output_file *file);

// Unbuffered. output_file_try_write() is not fatal: it returns false with errno set.
void output_file_write(struct output_file *file, const void *bytes, size_t byte_count);
bool output_file_try_write(struct output_file *file, const void *bytes, size_t byte_count);

// As fail(), with the file's name and errno's text.
__attribute__((noreturn)) void output_file_fail(const struct output_file *file);

void output_file_close(struct output_file *file);
void output_file_commit(struct output_file *file);

// Never fatal, and valid at any stage. Leaves the previous contents of the target. With
// `keeps_data` it also keeps what was written, and prints its path if that is not the target's.
void output_file_abort(struct output_file *file, bool keeps_data);
