#include "palette.h"

#include "lib/report.h"

enum { BANK_WORDS = 16, INDEX_BITS = 4, MAX_CHANNEL = 15 };

// Returns 1..MAX_BANK_COLORS, or 0 if the color is transparent or not in the bank.
static int find_color_index(const struct bank *bank, uint16_t color)
{
    for (int i = 0; i < bank->color_count; i++)
        if (bank->colors[i] == color)
            return i + 1;
    return 0;
}

// Returns false if the color is new and the bank is full.
static bool add_color(struct bank *bank, uint16_t color)
{
    if (!color || find_color_index(bank, color))
        return true;
    if (bank->color_count == MAX_BANK_COLORS)
        return false;
    bank->colors[bank->color_count++] = color;
    return true;
}

// `scope` says in the error message what the color limit applies to.
static void collect_colors(struct bank *color_set, const struct bitmap *bitmap, const char *scope)
{
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            if (!add_color(color_set, bitmap->pixels[y][x]))
                fail(bitmap->path, 0, "pixel %d,%d: a 16th color, but %s may have %d",
                     bitmap->source_x + x, bitmap->source_y + y, scope, MAX_BANK_COLORS);
}

static int append_bank(struct palette *palette, struct bank bank, const char *path)
{
    if (palette->bank_count == MAX_BANKS)
        fail(path, 0, "the images need more than %d palette banks of %d colors: reuse colors",
             MAX_BANKS, MAX_BANK_COLORS);
    palette->banks[palette->bank_count] = bank;
    return palette->bank_count++;
}

// Best fit: merges into the untinted bank that needs the fewest new colors, or appends a bank.
static int merge_colors(struct palette *palette, const struct bank *color_set, const char *path)
{
    int best_bank = -1, min_missing_count = MAX_BANK_COLORS + 1;
    for (int i = 0; i < palette->bank_count; i++) {
        const struct bank *bank = &palette->banks[i];
        int missing_count = 0;
        for (int c = 0; c < color_set->color_count; c++)
            missing_count += !find_color_index(bank, color_set->colors[c]);
        bool has_room = bank->color_count + missing_count <= MAX_BANK_COLORS;
        bool is_better = missing_count < min_missing_count ||
                         (missing_count == min_missing_count && i == palette->preferred_bank);
        if (bank->tint == TINT_NONE && has_room && is_better) {
            best_bank = i;
            min_missing_count = missing_count;
        }
    }
    if (best_bank < 0)
        return append_bank(palette, *color_set, path);
    for (int c = 0; c < color_set->color_count; c++)
        add_color(&palette->banks[best_bank], color_set->colors[c]);
    return best_bank;
}

int palette_add_bitmap(struct palette *palette, const struct bitmap *bitmap)
{
    struct bank color_set = { 0 };
    collect_colors(&color_set, bitmap, "a sprite or a tile");
    return merge_colors(palette, &color_set, bitmap->path);
}

int palette_add_sheet(struct palette *palette, const struct sheet *sheet)
{
    struct bank color_set = { 0 };
    for (int row = 0; row < sheet->image.height / sheet->frame_height; row++) {
        for (int column = 0; column < sheet->image.width / sheet->frame_width; column++) {
            struct bitmap frame = sheet_get_frame(sheet, column, row);
            collect_colors(&color_set, &frame, "this file");
        }
    }
    return merge_colors(palette, &color_set, sheet->path);
}

int palette_get_tinted_bank(struct palette *palette, int bank, enum tint tint, const char *path)
{
    if (tint == TINT_NONE)
        return bank;
    for (int i = 0; i < palette->bank_count; i++)
        if (palette->banks[i].tint == tint && palette->banks[i].source_bank == bank)
            return i;
    return append_bank(palette, (struct bank){ .tint = tint, .source_bank = bank }, path);
}

unsigned palette_pack_pixels(const struct palette *palette, int bank, const struct bitmap *bitmap,
                             int x, int y)
{
    unsigned word = 0;
    for (int i = 0; i < PIXELS_PER_WORD; i++)
        word |= find_color_index(&palette->banks[bank], bitmap->pixels[y][x + i]) << INDEX_BITS * i;
    return word;
}

static int clamp_channel(int channel)
{
    return channel < MAX_CHANNEL ? channel : MAX_CHANNEL;
}

// Returns RGB444. Both tints keep only the luma: TINT_GLUE maps it to lime, TINT_GRAY to dim gray.
static int apply_tint(int color, enum tint tint)
{
    int luma = (5 * (color >> 8 & 15) + 8 * (color >> 4 & 15) + 3 * (color & 15)) / 16;
    if (tint == TINT_GLUE)
        return clamp_channel(luma * 9 / 8) << 8 | clamp_channel(luma * 3 / 2 + 1) << 4 | luma / 3;
    if (tint == TINT_GRAY)
        return 0x111 * (luma * 2 / 3 + 2);
    return color & ~OPAQUE_FLAG;
}

struct rom palette_build_rom(const struct palette *palette)
{
    struct rom rom = rom_create(12, MAX_BANKS * BANK_WORDS);
    for (int i = 0; i < palette->bank_count; i++) {
        const struct bank *bank = &palette->banks[i];
        const struct bank *source =
            bank->tint == TINT_NONE ? bank : &palette->banks[bank->source_bank];
        for (int c = 0; c < source->color_count; c++)
            rom_set_field(&rom, BANK_WORDS * i + c + 1, 0, 12,
                          apply_tint(source->colors[c], bank->tint));
    }
    return rom;
}
