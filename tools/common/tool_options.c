#include "tool_options.h"

#include "lib/files.h"
#include "lib/report.h"

#include <assert.h>
#include <stdlib.h>

static const char *help_text;

static void print_help(void)
{
    fputs(help_text, open_output(NULL));
    commit_outputs();
    exit(EXIT_SUCCESS);
}

static void print_version(void)
{
    fprintf(open_output(NULL), "%s (gatecade) %s\n", program_name, VERSION);
    commit_outputs();
    exit(EXIT_SUCCESS);
}

struct operands parse_tool_options(int argc, char **argv, const char *name, const char *help,
                                   const struct option_spec *options)
{
    program_name = name;
    help_text = help;
    struct option_spec all_options[MAX_OPTIONS + 1] = {
        { "help", 'h', .action = print_help },
        { "version", .action = print_version },
        { "quiet", 'q', .flag = &is_quiet },
    };
    for (int count = 3; options->name; count++) {
        assert(count < MAX_OPTIONS);
        all_options[count] = *options++;
    }
    return parse_options(argc, argv, all_options);
}
