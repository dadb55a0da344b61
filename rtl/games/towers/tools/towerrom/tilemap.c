#include "tilemap.h"

#include "lib/allocate.h"
#include "lib/report.h"
#include "map.h"
#include "tables.h"
#include "terrain.h"

#include <stdlib.h>

// The tile map starts at the world's origin and wraps, so the left and top borders come last.
enum { TILEMAP_COLUMNS = 26, TILEMAP_ROWS = 19, LEFT_BORDER_COLUMNS = 3, TOP_BORDER_ROWS = 1 };
enum { TILE_INDEX_BITS = 8, MAX_TILES = 1 << TILE_INDEX_BITS };
enum { MIN_TILES = 144 }; // over 128, so that the tile layer's index always has TILE_INDEX_BITS
enum { WORDS_PER_TILE = TILE_SIZE * TILE_SIZE / PIXELS_PER_WORD };
enum { CELL_BUILDABLE = 1 << 15, CELL_ON_MAP = 1 << 14 };

struct tile_set {
    struct palette *palette;
    struct bitmap bitmaps[MAX_TILES];
    int banks[MAX_TILES];
    int count;
};

// The tile layer's format: {bank, flip_y, flip_x, tile index}.
static int encode_cell(const struct tile_set *set, int index, int flips)
{
    return (set->banks[index] << 2 | flips) << TILE_INDEX_BITS | index;
}

// Adds the bitmap unless the set has it or a mirror image. Returns the cell that shows it.
static int add_tile(struct tile_set *set, struct bitmap bitmap)
{
    for (int flips = 0; flips < FLIP_COMBINATIONS; flips++) {
        struct bitmap flipped = bitmap_copy_flipped(&bitmap, flips & FLIP_X, flips & FLIP_Y);
        for (int i = 0; i < set->count; i++)
            if (bitmap_is_equal(&set->bitmaps[i], &flipped))
                return encode_cell(set, i, flips);
    }
    if (set->count == MAX_TILES)
        fail(bitmap.path, 0, "the maps need more than %d distinct tiles", MAX_TILES);
    int index = set->count++;
    set->bitmaps[index] = bitmap;
    set->banks[index] = palette_add_bitmap(set->palette, &bitmap);
    return encode_cell(set, index, 0);
}

static void add_map(struct rom *tables, struct tile_set *set, const struct map *map, int map_index,
                    const struct sheet *terrain, const struct sheet *border)
{
    for (int row = 0; row < TILEMAP_ROWS; row++) {
        for (int column = 0; column < TILEMAP_COLUMNS; column++) {
            int map_row = row - TOOLBAR_ROWS, word;
            if (column < MAP_COLUMNS && map_row >= 0 && map_row < MAP_ROWS) {
                word = add_tile(set, terrain_render_tile(terrain, map, column, map_row));
                word |= CELL_ON_MAP | (map_is_buildable(map, column, map_row) ? CELL_BUILDABLE : 0);
            } else {
                int border_column = (column + LEFT_BORDER_COLUMNS) % TILEMAP_COLUMNS;
                int border_row = (row + TOP_BORDER_ROWS) % TILEMAP_ROWS;
                word = add_tile(set, sheet_get_frame(border, border_column, border_row));
            }
            tables_set_word(tables, CELL_BASE | row << 7 | map_index << 5 | column, word);
        }
    }
    for (int level_index = 0; level_index < LEVEL_COUNT; level_index++) {
        int word = add_tile(set, terrain_render_tower_base(terrain, level_index));
        for (int family = 0; family < FAMILY_COUNT; family++) {
            int type = encode_tower_type(family, level_index);
            tables_set_word(tables, TOWER_TILE_BASE | map_index << 4 | type, word);
        }
    }
}

static struct rom build_tile_rom(const struct tile_set *set)
{
    int capacity = set->count < MIN_TILES ? MIN_TILES : (set->count + 15) / 16 * 16;
    struct rom rom = rom_create(16, capacity * WORDS_PER_TILE);
    for (int tile = 0; tile < set->count; tile++) {
        for (int word = 0; word < WORDS_PER_TILE; word++) {
            int x = word * PIXELS_PER_WORD % TILE_SIZE, y = word * PIXELS_PER_WORD / TILE_SIZE;
            rom_set_field(
                &rom, tile * WORDS_PER_TILE + word, 0, 16,
                palette_pack_pixels(set->palette, set->banks[tile], &set->bitmaps[tile], x, y));
        }
    }
    return rom;
}

struct rom tilemap_add_maps(struct rom *tables, struct palette *palette,
                            const struct game_data *game, const char *asset_directory)
{
    struct tile_set *set = allocate_array(1, sizeof *set);
    set->palette = palette;
    struct sheet border = sheet_load_png(asset_directory, "frame.png", TILE_SIZE, TILE_SIZE,
                                         TILEMAP_COLUMNS, TILEMAP_ROWS);
    for (int map_index = 0; map_index < MAP_COUNT; map_index++) {
        struct sheet terrain = terrain_load_sheet(asset_directory, map_index);
        terrain_reserve_colors(&terrain, palette);
        add_map(tables, set, &game->maps[map_index], map_index, &terrain, &border);
        sheet_free(&terrain);
    }
    struct rom rom = build_tile_rom(set);
    sheet_free(&border);
    free(set);
    return rom;
}
