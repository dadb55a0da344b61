// The palette that an indexed image file stores.
#pragma once

#include "common/pixel.h"

enum { MAX_COLORS = 256, NO_INDEX = -1 };

struct color_table {
    int entry_count;
    union pixel colors[MAX_COLORS]; // opaque black from `entry_count` on
    bool is_used[MAX_COLORS];       // whether a pixel has the index
};

// Opaque entries from `entry_count` records of `entry_size` bytes, each starting with R, G and B.
struct color_table color_table_parse(const uint8_t *bytes, int entry_count, int entry_size);

// Records that a pixel of `color` has `index`. Returns false if one of another color has it.
bool color_table_use_entry(struct color_table *table, int index, union pixel color);

// The highest index below `limit` that no pixel has, or NO_INDEX.
int color_table_find_unused(const struct color_table *table, int limit);

// The lowest index below `limit` with alpha 0, preferring a used one, or NO_INDEX.
int color_table_find_transparent(const struct color_table *table, int limit);
