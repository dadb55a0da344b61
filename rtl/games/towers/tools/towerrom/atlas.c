#include "atlas.h"

#include "lib/allocate.h"
#include "lib/report.h"

#include <stdlib.h>

enum { CELL_SIZE = 8, WORDS_PER_LINE = ATLAS_COLUMNS * CELL_SIZE / PIXELS_PER_WORD };

struct atlas_entry {
    struct bitmap bitmap;
    int first_cell, bank;
};

static int count_cells(int length_px)
{
    return (length_px + CELL_SIZE - 1) / CELL_SIZE;
}

static bool is_area_free(const struct atlas *atlas, int column, int row, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        if (atlas->is_used[row + i / width][column + i % width])
            return false;
    return true;
}

// First fit. Returns the index of the top left cell.
static int allocate_cells(struct atlas *atlas, const struct bitmap *bitmap)
{
    int width = count_cells(bitmap->width), height = count_cells(bitmap->height);
    for (int row = 0; row + height <= ATLAS_ROWS; row++) {
        for (int column = 0; column + width <= ATLAS_COLUMNS; column++) {
            if (!is_area_free(atlas, column, row, width, height))
                continue;
            for (int i = 0; i < width * height; i++)
                atlas->is_used[row + i / width][column + i % width] = true;
            return row * ATLAS_COLUMNS + column;
        }
    }
    fail(bitmap->path, 0, "the sprites need more than %d cells of 8x8", ATLAS_ROWS * ATLAS_COLUMNS);
}

static const struct atlas_entry *find_entry(const struct atlas *atlas, const struct bitmap *bitmap)
{
    for (int i = 0; i < atlas->entry_count; i++)
        if (bitmap_is_equal(&atlas->entries[i].bitmap, bitmap))
            return &atlas->entries[i];
    return NULL;
}

static const struct atlas_entry *append_entry(struct atlas *atlas, const struct bitmap *bitmap)
{
    atlas->entries =
        reallocate_array(atlas->entries, atlas->entry_count + 1, sizeof *atlas->entries);
    struct atlas_entry *entry = &atlas->entries[atlas->entry_count++];
    entry->bitmap = *bitmap;
    entry->first_cell = allocate_cells(atlas, bitmap);
    entry->bank = palette_add_bitmap(atlas->palette, bitmap);
    return entry;
}

struct sprite atlas_add_bitmap(struct atlas *atlas, const struct bitmap *bitmap, bool pad_above)
{
    struct sprite sprite = { 0 };
    struct bitmap trimmed = bitmap_trim_margins(bitmap, &sprite.x, &sprite.y);

    // An entry's padding is below it, so `pad_above` needs one that is drawn with flip_y.
    const struct atlas_entry *entry = NULL;
    for (int flips = pad_above ? FLIP_Y : 0; flips < FLIP_COMBINATIONS && !entry; flips++) {
        sprite.flip_x = flips & FLIP_X;
        sprite.flip_y = flips & FLIP_Y;
        struct bitmap flipped = bitmap_copy_flipped(&trimmed, sprite.flip_x, sprite.flip_y);
        entry = find_entry(atlas, &flipped);
    }
    if (!entry) {
        sprite.flip_x = false;
        sprite.flip_y = pad_above;
        struct bitmap flipped = bitmap_copy_flipped(&trimmed, false, pad_above);
        entry = append_entry(atlas, &flipped);
    }

    sprite.image = entry->first_cell;
    sprite.bank = entry->bank;
    sprite.width = count_cells(trimmed.width);
    sprite.height = count_cells(trimmed.height);
    sprite.x -= sprite.flip_x ? sprite.width * CELL_SIZE - trimmed.width : 0;
    sprite.y -= sprite.flip_y ? sprite.height * CELL_SIZE - trimmed.height : 0;
    return sprite;
}

struct rom atlas_build_rom(struct atlas *atlas)
{
    // The depth is rounded up, so that a small edit of an image leaves sprites.vh unchanged.
    enum { ROW_GRANULARITY = 8 };
    int row_count = ROW_GRANULARITY;
    while (row_count < ATLAS_ROWS &&
           !is_area_free(atlas, 0, row_count, ATLAS_COLUMNS, ATLAS_ROWS - row_count))
        row_count += ROW_GRANULARITY;

    struct rom rom = rom_create(16, row_count * CELL_SIZE * WORDS_PER_LINE);
    for (int i = 0; i < atlas->entry_count; i++) {
        const struct atlas_entry *entry = &atlas->entries[i];
        int left = entry->first_cell % ATLAS_COLUMNS * CELL_SIZE;
        int top = entry->first_cell / ATLAS_COLUMNS * CELL_SIZE;
        for (int y = 0; y < entry->bitmap.height; y++)
            for (int x = 0; x < entry->bitmap.width; x += PIXELS_PER_WORD)
                rom_set_field(
                    &rom, (top + y) * WORDS_PER_LINE + (left + x) / PIXELS_PER_WORD, 0, 16,
                    palette_pack_pixels(atlas->palette, entry->bank, &entry->bitmap, x, y));
    }
    free(atlas->entries);
    return rom;
}
