// The palette: 16 banks of 15 colors, allocated as the bitmaps need them. Index 0 is transparent.
#pragma once

#include "bitmap.h"
#include "common/rom.h"

enum { MAX_BANKS = 16, MAX_BANK_COLORS = 15, PIXELS_PER_WORD = 4 };

enum tint { TINT_NONE, TINT_GLUE, TINT_GRAY };

struct bank {
    uint16_t colors[MAX_BANK_COLORS];
    int color_count;
    enum tint tint; // unless TINT_NONE, the colors are derived from those of `source_bank`
    int source_bank;
};

struct palette {
    struct bank banks[MAX_BANKS];
    int bank_count;
    int preferred_bank; // breaks ties in palette_add_bitmap()
};

// Adds the bitmap's colors to the bank that has room and lacks the fewest. Returns its index.
int palette_add_bitmap(struct palette *palette, const struct bitmap *bitmap);

// The same for all frames of a sheet, so that a single tinted bank serves them all.
int palette_add_sheet(struct palette *palette, const struct sheet *sheet);

// Finds or allocates the tinted variant of `bank`. `path` is for the error message.
int palette_get_tinted_bank(struct palette *palette, int bank, enum tint tint, const char *path);

// Packs the color indices of PIXELS_PER_WORD pixels from x, y, with the leftmost in the low bits.
unsigned palette_pack_pixels(const struct palette *palette, int bank, const struct bitmap *bitmap,
                             int x, int y);

struct rom palette_build_rom(const struct palette *palette);
