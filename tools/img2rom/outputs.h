// The ROMs that one conversion produces.
#pragma once

#include "palette.h"
#include "tiles.h"

struct outputs {
    struct rom rom;
    int pixel_bits;
    struct palette *palette; // NULL unless the pixels are indices
    struct tile_map map;     // with --tiles
};
