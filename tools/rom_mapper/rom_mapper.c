// The ROM mapper; see docs/boards.md. boards/shared/roms/roms.mk links it with each family's part.

#include "rom_mapper.h"

#include "common/tool_options.h"
#include "lib/directory.h"

#include <string.h>

static const char HELP[] =
    "Usage: rom_mapper [--roms DIRECTORY] [--output DIRECTORY] [--depfile FILE] SUBCOMMAND\n"
    "  place LIST [OPERAND]...          assign ROMs to RAM that is loaded from the flash\n"
    "  placeholders LIST                write placeholders.vh and placeholders/*.hex\n"
    "  fill LIST NETLIST ROUTED FILLED  replace the placeholders with the ROMs' words\n"
    "LIST is Yosys's JSON of the `rom` cells. FILE lists the files used in the directories.\n";

static const char *rom_directory = ".";
const char *output_directory = ".";
static struct path_list inputs, outputs;

static char *add_path(struct path_list *list, const char *directory, const char *name)
{
    list->paths = (char **)reallocate_array((void *)list->paths, list->count + 1, sizeof(char *));
    return list->paths[list->count++] = format_string("%s/%s", directory, name);
}

char *add_input_path(const char *name)
{
    return add_path(&inputs, rom_directory, name);
}

char *add_output_path(const char *name)
{
    return add_path(&outputs, output_directory, name);
}

// Writes `OUTPUT... : INPUT...` in make's syntax.
static void write_depfile(FILE *file)
{
    for (int i = 0; i < outputs.count + inputs.count; i++) {
        fputs(i == outputs.count ? " : " : " ", file);
        const char *path = i < outputs.count ? outputs.paths[i] : inputs.paths[i - outputs.count];
        for (; *path; path++)
            fprintf(file, "%s%c", *path == ' ' ? "\\" : "", *path);
    }
}

int main(int argc, char **argv)
{
    const char *depfile_path = NULL;
    const struct option_spec options[] = { { "roms", .text = &rom_directory },
                                           { "output", .text = &output_directory },
                                           { "depfile", .text = &depfile_path },
                                           { 0 } };
    struct operands operands = parse_tool_options(argc, argv, "rom_mapper", HELP, options);
    if (operands.count < 2)
        fail_usage("expected a SUBCOMMAND and a LIST");
    char **values = operands.values;
    static struct rom_list list;
    read_rom_list(values[1], &list);
    if (strcmp(values[0], "place") == 0)
        place_roms(&list, (struct operands){ values + 2, operands.count - 2 });
    else if (strcmp(values[0], "placeholders") == 0 && operands.count == 2)
        write_placeholders(&list);
    else if (strcmp(values[0], "fill") == 0 && operands.count == 5)
        fill_design(&list, values[2], values[3], values[4]);
    else
        fail_usage("there is no subcommand '%s' with %d operands", values[0], operands.count - 1);
    if (depfile_path)
        write_depfile(open_output(depfile_path));
    commit_outputs();
    return 0;
}
