#include "terrain.h"

#include "map.h"

#include <stdlib.h>

// The regions of terrain.png, by their top left tile. The first three are 2x2 tiles.
static const struct cell PATH_PATCH = { 0, 0 }, WATER_PATCH = { 2, 0 }, BIG_TREE = { 4, 0 };
static const struct cell PATH_CORNERS = { 6, 0 }, WATER_CORNERS = { 7, 0 };
static const struct cell TREES = { 6, 1 }, GROUNDS = { 0, 2 }, ROCKS = { 4, 2 };
static const struct cell TOWER_BASES = { 0, 3 }, SWATCHES = { 4, 3 };

enum { SHEET_COLUMNS = 8, SHEET_ROWS = 4, QUADRANT_SIZE = TILE_SIZE / 2 };
enum { SWATCH_SIZE = 3, SWATCH_PITCH = 4 };

struct sheet terrain_load_sheet(const char *asset_directory, int map_index)
{
    char *directory = map_get_directory(asset_directory, map_index);
    struct sheet terrain =
        sheet_load_png(directory, "terrain.png", TILE_SIZE, TILE_SIZE, SHEET_COLUMNS, SHEET_ROWS);
    free(directory);
    return terrain;
}

static struct bitmap get_tile(const struct sheet *terrain, struct cell region, int column, int row)
{
    return sheet_get_frame(terrain, region.column + column, region.row + row);
}

// A tile of a region, drawn over the first ground tile.
static struct bitmap render_on_ground(const struct sheet *terrain, struct cell region, int column,
                                      int row)
{
    struct bitmap tile = get_tile(terrain, GROUNDS, 0, 0);
    struct bitmap overlay = get_tile(terrain, region, column, row);
    bitmap_draw_overlay(&tile, &overlay, 0, 0);
    tile.source_x = overlay.source_x;
    tile.source_y = overlay.source_y;
    return tile;
}

// One tile can mix a patch, its inner corners and the ground, so they must share a bank.
static void reserve_patch_colors(const struct sheet *terrain, struct palette *palette,
                                 struct cell patch, struct cell corners)
{
    struct bitmap combined = sheet_crop_bitmap(terrain, patch.column * TILE_SIZE,
                                               patch.row * TILE_SIZE, 2 * TILE_SIZE, 2 * TILE_SIZE);
    struct bitmap ground = get_tile(terrain, GROUNDS, 0, 0);
    struct bitmap inner_corners = get_tile(terrain, corners, 0, 0);
    combined.height += TILE_SIZE;
    bitmap_draw_overlay(&combined, &ground, 0, 2 * TILE_SIZE);
    bitmap_draw_overlay(&combined, &inner_corners, TILE_SIZE, 2 * TILE_SIZE);
    palette_add_bitmap(palette, &combined);
}

static void reserve_tile_colors(const struct sheet *terrain, struct palette *palette,
                                struct cell region, int columns, int rows)
{
    for (int i = 0; i < columns * rows; i++) {
        struct bitmap tile = render_on_ground(terrain, region, i % columns, i / columns);
        palette_add_bitmap(palette, &tile);
    }
}

void terrain_reserve_colors(const struct sheet *terrain, struct palette *palette)
{
    reserve_patch_colors(terrain, palette, WATER_PATCH, WATER_CORNERS);
    reserve_patch_colors(terrain, palette, PATH_PATCH, PATH_CORNERS);
    reserve_tile_colors(terrain, palette, BIG_TREE, 2, 2);
    reserve_tile_colors(terrain, palette, TREES, 2, 1);
    reserve_tile_colors(terrain, palette, GROUNDS, 4, 1);
    reserve_tile_colors(terrain, palette, ROCKS, 2, 1);
    reserve_tile_colors(terrain, palette, TOWER_BASES, LEVEL_COUNT, 1);
}

// Whether water, or else path, continues at column, row. Only water extends past the map's edges.
static bool is_connected(const struct map *map, bool is_water, int column, int row)
{
    if (is_water)
        return map_get_terrain(map, column, row) == WATER;
    return column >= 0 && column < MAP_COLUMNS && row >= 0 && row < MAP_ROWS &&
           is_path(map->terrain[row][column]);
}

// Autotiling for path and water: each quadrant depends on the three cells that touch its corner.
// A patch is 4x4 quadrants. On each axis, a connected side takes an inner one, another side the
// outer one. If only the diagonal neighbor is not connected, the quadrant is an inner corner.
static struct bitmap render_autotile(const struct sheet *terrain, const struct map *map, int column,
                                     int row)
{
    bool is_water = map->terrain[row][column] == WATER;
    struct cell patch = is_water ? WATER_PATCH : PATH_PATCH;
    struct cell corners = is_water ? WATER_CORNERS : PATH_CORNERS;
    struct bitmap tile = get_tile(terrain, GROUNDS, 0, 0);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        int right = quadrant & 1, lower = quadrant >> 1;
        int neighbor_column = right ? column + 1 : column - 1;
        int neighbor_row = lower ? row + 1 : row - 1;
        bool connected_x = is_connected(map, is_water, neighbor_column, row);
        bool connected_y = is_connected(map, is_water, column, neighbor_row);
        bool connected_diagonal = is_connected(map, is_water, neighbor_column, neighbor_row);

        int x = 2 * patch.column + (connected_x ? 2 - right : 3 * right); // in quadrants
        int y = 2 * patch.row + (connected_y ? 2 - lower : 3 * lower);
        if (connected_x && connected_y && !connected_diagonal) {
            x = 2 * corners.column + right;
            y = 2 * corners.row + lower;
        }
        struct bitmap overlay = sheet_crop_bitmap(terrain, x * QUADRANT_SIZE, y * QUADRANT_SIZE,
                                                  QUADRANT_SIZE, QUADRANT_SIZE);
        bitmap_draw_overlay(&tile, &overlay, right * QUADRANT_SIZE, lower * QUADRANT_SIZE);
    }
    return tile;
}

// Four trees in a square at even coordinates make one big tree.
static bool is_in_big_tree(const struct map *map, int column, int row)
{
    return (row ^ 1) < MAP_ROWS && map->terrain[row][column ^ 1] == TREE &&
           map->terrain[row ^ 1][column] == TREE && map->terrain[row ^ 1][column ^ 1] == TREE;
}

// Returns 0..15.
static int hash_cell(int column, int row)
{
    unsigned hash = (column * 73U + row * 151U + 11) * 2654435761U;
    return (int)((hash ^ hash >> 15) * 2246822519U >> 28);
}

struct bitmap terrain_render_tile(const struct sheet *terrain, const struct map *map, int column,
                                  int row)
{
    static const int GROUND_VARIANTS[16] = { 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 0 };
    int hash = hash_cell(column, row);
    switch (map->terrain[row][column]) {
    case GROUND:
        return render_on_ground(terrain, GROUNDS, GROUND_VARIANTS[hash], 0);
    case ROCK:
        return render_on_ground(terrain, ROCKS, hash & 1, 0);
    case TREE:
        if (is_in_big_tree(map, column, row))
            return render_on_ground(terrain, BIG_TREE, column & 1, row & 1);
        return render_on_ground(terrain, TREES, hash & 1, 0);
    default:
        return render_autotile(terrain, map, column, row);
    }
}

struct bitmap terrain_render_tower_base(const struct sheet *terrain, int level_index)
{
    return render_on_ground(terrain, TOWER_BASES, level_index, 0);
}

struct bitmap terrain_get_swatches(const struct sheet *terrain)
{
    return sheet_crop_bitmap(terrain, SWATCHES.column * TILE_SIZE, SWATCHES.row * TILE_SIZE,
                             TERRAIN_COUNT * SWATCH_PITCH, SWATCH_SIZE);
}

struct bitmap terrain_render_thumbnail(const struct sheet *terrain, const struct map *map)
{
    struct bitmap thumbnail = { MAP_COLUMNS * SWATCH_SIZE, MAP_ROWS * SWATCH_SIZE,
                                .path = terrain->path };
    for (int row = 0; row < MAP_ROWS; row++) {
        for (int column = 0; column < MAP_COLUMNS; column++) {
            int x = SWATCHES.column * TILE_SIZE + SWATCH_PITCH * (int)map->terrain[row][column];
            struct bitmap swatch =
                sheet_crop_bitmap(terrain, x, SWATCHES.row * TILE_SIZE, SWATCH_SIZE, SWATCH_SIZE);
            bitmap_draw_overlay(&thumbnail, &swatch, column * SWATCH_SIZE, row * SWATCH_SIZE);
        }
    }
    return thumbnail;
}
