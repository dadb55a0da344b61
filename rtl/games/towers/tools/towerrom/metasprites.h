// Metasprites: the lists of sprites that towers_sprite_writer.v draws as one object.
#pragma once

#include "atlas.h"
#include "game_data.h"

// Writes the lists and their pointer tables, and adds their bitmaps to the atlas.
void metasprites_add_all(struct rom *tables, struct atlas *atlas, const struct game_data *game,
                         const char *asset_directory);
