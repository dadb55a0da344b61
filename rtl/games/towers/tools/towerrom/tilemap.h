// The tile maps: each map with its border, and the bases of its towers.
#pragma once

#include "game_data.h"
#include "palette.h"

// Fills the CELL and TOWER_TILE tables. Returns the ROM of distinct tiles, for the tile layer.
struct rom tilemap_add_maps(struct rom *tables, struct palette *palette,
                            const struct game_data *game, const char *asset_directory);
