// A table-driven command-line parser.
#pragma once

#include "parse.h"

// One option. Set exactly one destination; it is unchanged if the option is absent.
struct option_spec {
    const char *name; // without the dashes; NULL terminates the table
    char short_name;  // 0 if there is none
    bool *flag;
    void (*action)(void);     // called as soon as the option is parsed, as for --help
    const char **text;        // not empty
    const char **second_text; // together with `text`, for an option with two values
    struct size *size;        // WxH
    long *number;             // a decimal integer from `min` to `max`, without a sign
    long min, max;
};

enum { MAX_OPTIONS = 48 };

// The arguments that are not options, in order. `values` points into argv.
struct operands {
    char **values;
    int count;
};

// Stores the value of each option and reorders `argv`. Calls fail_usage() on an error.
struct operands parse_options(int argc, char **argv, const struct option_spec *options);

// find_name() for an option's value. Without a match, calls fail_usage() with `label` and `names`.
int parse_option_choice(const char *label, const char *text, const char *const *names);
