// A recipe as make passes it: the text as an argument, the rest in the variables of mk/runner.mk.
#pragma once

#include <stdbool.h>

// Each array ends with NULL.
struct recipe {
    const char *text;
    const char *target; // empty in a $(shell) call
    char **prerequisites, **order_only_prerequisites, **programs;
    char **build_directories;
    const char *record_directory;
    bool is_forced, is_verbose;
};

// Also removes those variables from the environment, so that a nested make does not inherit them.
void read_recipe(struct recipe *recipe, const char *text);

// The words of `text`, as a new array in one allocation.
char **split_words(const char *text, const char *separators);

bool is_in_build_directory(const struct recipe *recipe, const char *path);

// Runs each line in a shell of its own, as make does without .ONESHELL. Returns the exit status.
int run_recipe(const struct recipe *recipe);
