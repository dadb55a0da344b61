// towerrom: compiles the CSV and PNG files of Towers into its four ROMs.

#include "common/rom_writer.h"
#include "common/tool_options.h"
#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"
#include "metasprites.h"
#include "tables.h"
#include "tilemap.h"

#include <stdlib.h>

static const char HELP[] =
    "Usage: towerrom ASSET_DIRECTORY OUTPUT_DIRECTORY [--format NAME]\n"
    "\n"
    "Compiles the CSV and PNG files under ASSET_DIRECTORY into the ROMs of Towers (tables,\n"
    "sprites, tiles and palette) and their Verilog headers. rtl/games/towers/README.md describes\n"
    "the files.\n"
    "\n"
    "  --format NAME        " ROM_FORMAT_LIST " (default: hex)\n"
    "  -q, --quiet          print no summary\n"
    "  -h, --help, --version\n";

struct output {
    const char *name;
    bool has_header;
    void (*add_constants)(struct rom_writer *writer); // to the header; may be NULL
    struct rom rom;
    char *path, *header_path;
};

static void write_rom_files(struct output *output, const char *directory, const char *format)
{
    output->path = format_string("%s/%s.%s", directory, output->name, format);
    output->header_path =
        output->has_header ? format_string("%s/%s.vh", directory, output->name) : NULL;
    struct rom_writer writer = { .path = output->path,
                                 .format = format,
                                 .header_path = output->header_path };
    if (output->add_constants)
        output->add_constants(&writer);
    rom_write(&writer, &output->rom);
}

int main(int argc, char **argv)
{
    const char *format = "hex";
    struct operands operands =
        parse_tool_options(argc, argv, "towerrom", HELP,
                           (struct option_spec[]){ { "format", .text = &format }, { 0 } });
    if (operands.count != 2)
        fail_usage("expected 2 arguments, ASSET_DIRECTORY and OUTPUT_DIRECTORY, but got %d",
                   operands.count);
    rom_writer_validate_options(&(struct rom_writer){ .format = format });
    const char *asset_directory = operands.values[0], *output_directory = operands.values[1];

    static struct game_data game;
    static struct palette palette;
    static struct atlas atlas = { .palette = &palette };
    game_data_read(&game, asset_directory);

    struct rom tables = rom_create(16, TABLES_DEPTH);
    tables_add_rules(&tables, &game);
    metasprites_add_all(&tables, &atlas, &game, asset_directory);
    struct rom tiles = tilemap_add_maps(&tables, &palette, &game, asset_directory);

    struct output outputs[] = {
        { "tables", .has_header = true, .add_constants = tables_export_bases, .rom = tables },
        { "sprites", .has_header = true, .rom = atlas_build_rom(&atlas) },
        { "tiles", .has_header = true, .rom = tiles },
        { "palette", .rom = palette_build_rom(&palette) },
    };
    enum { OUTPUT_COUNT = sizeof outputs / sizeof *outputs };
    for (int i = 0; i < OUTPUT_COUNT; i++)
        write_rom_files(&outputs[i], output_directory, format);
    commit_outputs();

    for (struct output *output = outputs; output < outputs + OUTPUT_COUNT; output++) {
        print_summary(output->path, "%s", rom_describe(&(struct rom_writer){ 0 }, &output->rom));
        rom_free(&output->rom);
        free(output->path);
        free(output->header_path);
    }
    return 0;
}
