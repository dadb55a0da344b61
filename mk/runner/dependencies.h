// Which files a recipe reads and writes.
#pragma once

#include "recipe.h"
#include "record.h"

// Lists the prerequisites, with all files under those that are directories, and sets command_hash.
// Reads no contents.
void list_prerequisites(struct record *record, const struct recipe *recipe);

// Before the run: adds the target, the order-only prerequisites and each word of the recipe.
void list_named_files(struct file_list *list, const struct recipe *recipe);

// After the run: adds the files of "OUTPUT... : INPUT..." in `depfile_path`, if that exists.
// An input whose state was not read before `start_time` must not have changed since.
void list_depfile(struct file_list *list, const char *depfile_path, struct timespec start_time);

// After the run: makes each named file an input or an output, reads the outputs' states, and marks
// the inputs that changed meanwhile, so that the next make runs the recipe again.
void resolve_roles(struct file_list *list, const struct file_list *previous,
                   const struct recipe *recipe);
