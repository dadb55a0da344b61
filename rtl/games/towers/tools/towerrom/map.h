// A map's grid of terrain, and the path through it.
#pragma once

#include "game_data.h"

// Returns a new string, to be freed. `map_index` counts from 0.
char *map_get_directory(const char *asset_directory, int map_index);

// Reads map.csv. Exits unless a single path without forks leads from the start to the cat.
void map_read_csv(struct map *map, const char *map_directory);

// Coordinates outside the map are clamped to its edges.
enum terrain map_get_terrain(const struct map *map, int column, int row);

bool is_path(enum terrain terrain);

// True for free ground, except on the outer ring, where a menu would leave the screen.
bool map_is_buildable(const struct map *map, int column, int row);
