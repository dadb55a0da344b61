// Renders a map's tiles and thumbnail from its terrain.png.
#pragma once

#include "game_data.h"
#include "palette.h"

enum { TILE_SIZE = 16 }; // in image pixels

struct sheet terrain_load_sheet(const char *asset_directory, int map_index);

// Adds the colors of every possible tile, so that editing map.csv never changes the palette.
void terrain_reserve_colors(const struct sheet *terrain, struct palette *palette);

struct bitmap terrain_render_tile(const struct sheet *terrain, const struct map *map, int column,
                                  int row);

// The tile under a tower.
struct bitmap terrain_render_tower_base(const struct sheet *terrain, int level_index);

// The 3x3 swatches that a thumbnail consists of, side by side: one for each `enum terrain`.
struct bitmap terrain_get_swatches(const struct sheet *terrain);

// The whole map, with one swatch per cell.
struct bitmap terrain_render_thumbnail(const struct sheet *terrain, const struct map *map);
