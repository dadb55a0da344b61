// img2rom's command-line options.
#pragma once

#include "color.h"
#include "common/image/image.h"
#include "common/rom_writer.h"
#include "lib/options.h"

struct options {
    struct operands images;
    struct size size, resize, frame, tile; // 0x0 when not given
    bool first_frame;

    struct color_format format;
    bool mask, dither;
    union pixel key;
    bool has_key_option;
    uint32_t key_word;    // the color word of a transparent pixel
    uint32_t transparent; // its value in the ROM: `key_word`, an index or a mask bit

    bool is_indexed;
    int bpp; // 0 for direct color, or to let the palette file decide
    const char *palette_path, *palette_output_path;
    int transparent_index;
    bool has_index_option;
    bool renumber; // ignore the indices and the palette order of indexed files

    const char *map_output_path;
    long map_bits; // 0 for the minimum
    bool flips;

    long pack, bank;
    const char *preview_path;
    struct rom_writer writer;
};

// Exits on a usage error.
void parse_command_line(struct options *options, int argc, char **argv);
