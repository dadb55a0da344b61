// The options that every converter has: --help, --version and --quiet.
#pragma once

#include "lib/options.h"

// Sets `program_name` to `name`, and calls parse_options() with those three added to `options`.
struct operands parse_tool_options(int argc, char **argv, const char *name, const char *help,
                                   const struct option_spec *options);
