#include "options.h"

#include "report.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

// Return values of getopt_long().
enum { OPERAND_CODE = 1, FIRST_LONG_OPTION_CODE = 256 };

int parse_option_choice(const char *label, const char *text, const char *const *names)
{
    int index = find_name(text, names);
    if (index >= 0)
        return index;
    char list[256] = "";
    for (int i = 0; names[i]; i++) {
        const char *separator = i == 0 ? "" : names[i + 1] ? ", " : " or ";
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", separator, names[i]);
    }
    fail_usage("%s is %s, not '%s'", label, list, text);
}

// Applies the option that getopt_long() has just returned.
static void apply_option(const struct option_spec *option, int argc, char **argv)
{
    if (option->flag)
        *option->flag = true;
    if (option->action)
        option->action();
    if (option->text && !*optarg)
        fail_usage("--%s needs a value", option->name);
    if (option->text)
        *option->text = optarg;
    if (option->second_text) {
        if (optind == argc || argv[optind][0] == '-')
            fail_usage("--%s needs two values", option->name);
        *option->second_text = argv[optind++];
    }
    if (option->size && !parse_size(optarg, option->size))
        fail_usage("--%s takes WxH, such as 16x16, with sides from 1 to %d, not '%s'", option->name,
                   MAX_SIDE_PX, optarg);
    if (option->number && !parse_unsigned(optarg, option->min, option->max, option->number))
        fail_usage("--%s takes an integer from %ld to %ld, not '%s'", option->name, option->min,
                   option->max, optarg);
}

struct operands parse_options(int argc, char **argv, const struct option_spec *options)
{
    // "-" returns operands in order; ":" distinguishes a missing value from an unknown option.
    char short_options[2 * MAX_OPTIONS + 3] = "-:";
    struct option long_options[MAX_OPTIONS + 1] = { 0 };
    for (int i = 0; options[i].name; i++) {
        assert(i < MAX_OPTIONS);
        const struct option_spec *option = &options[i];
        bool has_value = !option->flag && !option->action;
        int code = option->short_name ? option->short_name : FIRST_LONG_OPTION_CODE + i;
        long_options[i] = (struct option){ option->name, has_value, NULL, code };
        if (option->short_name)
            sprintf(short_options + strlen(short_options), "%c%s", code, has_value ? ":" : "");
    }

    // Operands overwrite the elements of argv that getopt_long() has already consumed.
    struct operands operands = { argv + 1, 0 };
    for (;;) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, short_options, long_options, NULL);
        if (code == -1)
            break;
        if (code == ':')
            fail_usage("%s needs a value", argument);
        if (code == '?')
            fail_usage("unknown option '%s'", argument);
        if (code == OPERAND_CODE)
            operands.values[operands.count++] = optarg;
        for (int i = 0; options[i].name; i++)
            if (long_options[i].val == code)
                apply_option(&options[i], argc, argv);
    }
    while (optind < argc)
        operands.values[operands.count++] = argv[optind++];
    return operands;
}
