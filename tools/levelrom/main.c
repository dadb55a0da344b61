// levelrom: converts the text files of Bricks levels to a ROM or to blocks for the SD card.
#include "common/rom_writer.h"
#include "common/tool_options.h"
#include "level.h"
#include "lib/directory.h"
#include "lib/files.h"
#include "lib/report.h"

#include <stdlib.h>

enum { MAX_LEVELS = 255 };

static const char help[] =
    "Usage: levelrom LEVEL.txt|DIRECTORY... [OPTION]...\n"
    "Converts Bricks levels to a ROM: 256 bytes each, one per cell, row by row.\n"
    "A DIRECTORY is expanded to its .txt files, sorted by name.\n"
    "\n"
    "A level is up to 16 rows of 16 cells, from the top of the field:\n"
    "  .            empty\n"
    "  r o y g b p  a red, orange, yellow, green, blue or purple brick\n"
    "  ?            a crate with a gift in it\n"
    "  1 2 3        a tough brick, which takes that many hits\n"
    "  x            a stone, which never breaks\n"
    "Case, spaces and blank lines are ignored, and # starts a comment.\n"
    "\n" ROM_HELP;

int main(int argc, char **argv)
{
    struct rom_writer writer = { 0 };
    struct operands operands = parse_tool_options(
        argc, argv, "levelrom", help, (struct option_spec[]){ ROM_OPTIONS(writer), { 0 } });
    if (operands.count == 0)
        fail_usage("missing operand: expected LEVEL.txt or DIRECTORY");
    struct path_list level_files = directory_expand_operands(operands, "txt");
    if (level_files.count > MAX_LEVELS)
        fail_usage("%d level files; the maximum is %d", level_files.count, MAX_LEVELS);
    rom_writer_validate_options(&writer);

    struct rom rom = rom_create(8, 0);
    for (int i = 0; i < level_files.count; i++) {
        struct level level = level_read(level_files.paths[i]);
        for (int row = 0; row < LEVEL_ROWS; row++)
            for (int column = 0; column < LEVEL_COLUMNS; column++)
                rom_append_word(&rom, level.cells[row][column]);
    }

    header_add_constant(&writer, "COUNT", level_files.count);
    rom_write(&writer, &rom);
    commit_outputs();
    print_summary(operands.values[0], "%d level%s, %s", level_files.count,
                  level_files.count == 1 ? "" : "s", rom_describe(&writer, &rom));
    rom_free(&rom);
    path_list_free(&level_files);
    return EXIT_SUCCESS;
}
