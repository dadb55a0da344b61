// The output options and ROM writer of every converter:
//
//     struct rom_writer writer = { 0 };
//     parse_tool_options(argc, argv, "tool", "..." ROM_HELP, (struct option_spec[]){
//         ROM_OPTIONS(writer), { 0 } });
//     rom_writer_validate_options(&writer);
//     ...
//     header_add_constant(&writer, "FRAMES", frames);
//     rom_write(&writer, &rom);
//     commit_outputs();
#pragma once

#include "header.h"
#include "rom.h"

enum { MAX_DEPTH = 1 << 28 };

struct rom_writer {
    const char *path, *format, *radix, *header_path; // as on the command line
    long depth;
    struct header_constant *constants;
    size_t constant_count;
};

// clang-format off
#define ROM_OPTIONS(writer)                                                                        \
    { "output", 'o', .text = &(writer).path },                                                     \
    { "format", .text = &(writer).format },                                                        \
    { "radix", .text = &(writer).radix },                                                          \
    { "depth", .number = &(writer).depth, .min = 1, .max = MAX_DEPTH },                            \
    { "header", .text = &(writer).header_path }
// clang-format on

#define ROM_FORMAT_LIST "hex, memb, coe, mif, mi, ihex or bin"

#define ROM_HELP                                                                                   \
    "Output:\n"                                                                                    \
    "  -o, --output FILE    the ROM file (default: standard output)\n"                             \
    "  --format NAME        " ROM_FORMAT_LIST "\n"                                                 \
    "                       (default: FILE's extension, else hex)\n"                               \
    "  --radix 2|10|16      of the words in COE and MIF; 2 or 16 in MI (default: 16)\n"            \
    "  --depth N            pad the ROM with zeros to N words\n"                                   \
    "  --header FILE.vh     write its sizes as Verilog localparams, named after FILE\n"            \
    "  -q, --quiet          print no summary\n"                                                    \
    "  -h, --help, --version\n"

// Exits on inconsistent options. Call it before reading any input.
void rom_writer_validate_options(const struct rom_writer *writer);

// Writes the ROM and its header.
void rom_write(struct rom_writer *writer, const struct rom *rom);

// Writes a second ROM, such as a palette, unpadded. Its format is that of its extension, else that
// of the first; mi and ihex are inherited from --format only. Exits on an unsupported extension.
void rom_write_secondary(const struct rom_writer *writer, const char *path, const struct rom *rom);

// "256 words of 4 = 1024 bits, block RAMs: 1 iCE40, 1 ECP5", for a summary; with the padding
// of --depth. The next call overwrites it.
const char *rom_describe(const struct rom_writer *writer, const struct rom *rom);
