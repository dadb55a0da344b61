// The sprite atlas. It stores each bitmap once, trimmed; a mirror image shares the same cells.
#pragma once

#include "palette.h"

enum { ATLAS_COLUMNS = 16, ATLAS_ROWS = 128 }; // in cells of 8x8 pixels

// The console's sprite attributes. x and y are in image pixels from the untrimmed bitmap's corner.
struct sprite {
    int x, y, image, width, height, bank;
    bool flip_x, flip_y;
};

struct atlas {
    struct palette *palette;
    struct atlas_entry *entries;
    int entry_count;
    bool is_used[ATLAS_ROWS][ATLAS_COLUMNS];
};

// A sprite is padded to whole cells with transparent lines: below, or above if `pad_above`.
struct sprite atlas_add_bitmap(struct atlas *atlas, const struct bitmap *bitmap, bool pad_above);

// Returns the ROM that sprite_renderer.v reads, and frees the entries.
struct rom atlas_build_rom(struct atlas *atlas);
