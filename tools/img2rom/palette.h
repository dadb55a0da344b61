// The palette of an indexed ROM: the images' own colors, a quantized set, or a palette file's.
#pragma once

#include "index_table.h"
#include "sheets.h"

struct palette {
    int bpp;
    int transparent;                 // its index, or NO_INDEX
    union pixel colors[MAX_COLORS];  // as given; an entry with alpha 0 is unused
    bool is_transparent[MAX_COLORS]; // in the indexed file that the entries come from
    bool is_exact;                   // it contains every pixel's word
    struct index_table lookup;       // by word if `is_exact`, else by color as given
};

// Whether an opaque pixel may use this entry.
static inline bool is_opaque_entry(const struct palette *palette, int index)
{
    return index != palette->transparent && palette->colors[index].a;
}

static inline int get_smallest_bpp(int entry_count)
{
    return entry_count <= 2 ? 1 : entry_count <= 4 ? 2 : entry_count <= 16 ? 4 : 8;
}

// To be freed. Also sets the sheets' `output_indices`.
struct palette *palette_choose(const struct options *options, struct sheets *sheets);

// The palette as a ROM of 2^bpp words. An unused entry is 0, or the key at a transparent index.
struct rom palette_to_rom(const struct palette *palette, const struct options *options);

// Writes --palette-out.
void palette_write(const struct palette *palette, const struct options *options);
