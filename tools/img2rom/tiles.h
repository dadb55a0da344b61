// The distinct tiles of an image, and the tile map that reconstructs it.
#pragma once

#include "options.h"

enum { MIRROR_X = 1, MIRROR_Y = 2 };

struct tile_map {
    struct rom rom; // one word per cell: {mirror bits with --flips, tile index}
    int tile_index_bits;
    size_t tile_count;
};

// `pixels` has one word per pixel, tile after tile. Keeps the first of each distinct tile in it.
struct tile_map deduplicate_tiles(struct rom *pixels, const struct options *options);

// The index of the stored pixel that appears at `pixel_index` when `mirror` is applied.
static inline size_t get_mirrored_index(size_t pixel_index, struct size tile, unsigned mirror)
{
    size_t x = pixel_index % tile.width, y = pixel_index / tile.width;
    return (mirror & MIRROR_Y ? tile.height - 1 - y : y) * tile.width +
           (mirror & MIRROR_X ? tile.width - 1 - x : x);
}
