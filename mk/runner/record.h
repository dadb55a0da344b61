// The record of a recipe's last successful run, stored in one file per target.
#pragma once

#include "file_list.h"

struct record {
    uint64_t command_hash; // of the recipe, its programs and its prerequisites' names
    struct file_list list;
};

// Selects the record of `target` in `directory`, and waits for any other process that builds that
// target. Child processes inherit the lock, so it outlasts a runner that is killed alone.
void lock_record(const char *directory, const char *target);

// A secondary output is a file that the recipe of another target writes, such as a ROM's header.
void set_secondary_output(const char *path, bool is_secondary);
bool is_secondary_output(const char *path);

// A record that is absent or incomplete has a command_hash of 0.
void read_record(struct record *record);

// Creates the next record's temporary file. Returns the time on the file system's clock.
struct timespec begin_record(void);

// Replaces the stored record atomically. Returns false, with errno set, if a write fails.
bool commit_record(const struct record *record);
