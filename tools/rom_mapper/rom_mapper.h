// The ROM mapper's subcommands, and what an FPGA family defines: block_ram and place_roms().
#pragma once

#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/options.h"
#include "rom_list.h"
#include "yosys_json.h"

// A block RAM in nextpnr's text output is a heading line followed by hex digits. Each mode (port
// width) divides it into lanes: a lane is one bit of each of `lane_words` consecutive ROM words.
extern const struct block_ram {
    const char *cell_types; // a glob
    const char *heading;    // the prefix of the heading line
    int digit_count, lane_words, mode_count;
    int (*count_lanes)(int mode);
    int (*get_bit_index)(int mode, int lane, int word); // 4 * digit index + bit within that digit
} block_ram;

// `operands` are those after LIST.
void place_roms(const struct rom_list *list, struct operands operands);
void write_placeholders(const struct rom_list *list);
void fill_design(const struct rom_list *list, const char *netlist_path, const char *routed_path,
                 const char *filled_path);

// Each returns the path of `name` in --roms or --output, and adds it to --depfile.
char *add_input_path(const char *name);
char *add_output_path(const char *name);
extern const char *output_directory;
