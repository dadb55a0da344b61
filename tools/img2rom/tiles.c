#include "tiles.h"

#include "lib/allocate.h"
#include "lib/report.h"

#include <stdlib.h>
#include <string.h>

enum { MIRROR_SHIFT = LIMB_BITS - 2 }; // of the mirror bits, until the tile count is known

// A hash table of the distinct tiles, sized for the case that all are distinct.
struct tile_set {
    uint32_t *pixels;
    size_t area, count;
    uint32_t *slots; // a tile's index plus 1; 0 if empty
    size_t slot_count;
};

// The slot that holds an equal tile, or the empty one where it belongs.
static uint32_t *find_slot(const struct tile_set *set, const uint32_t *tile)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < set->area; i++)
        hash = (hash ^ hash >> 32 ^ tile[i]) * 0x9e3779b97f4a7c15U;
    size_t slot_index = (hash >> 32) * set->slot_count >> 32;
    while (set->slots[slot_index] && memcmp(set->pixels + (set->slots[slot_index] - 1) * set->area,
                                            tile, set->area * sizeof *tile) != 0)
        slot_index = slot_index + 1 < set->slot_count ? slot_index + 1 : 0;
    return &set->slots[slot_index];
}

// Returns the tile's map word. `scratch` is a buffer of one tile with --flips, else NULL.
static uint32_t intern_tile(struct tile_set *set, const uint32_t *tile, struct size size,
                            uint32_t *scratch)
{
    uint32_t *slot = find_slot(set, tile);
    if (*slot)
        return *slot - 1;
    for (unsigned mirror = MIRROR_X; scratch && mirror <= (MIRROR_X | MIRROR_Y); mirror++) {
        for (size_t i = 0; i < set->area; i++)
            scratch[i] = tile[get_mirrored_index(i, size, mirror)];
        uint32_t found = *find_slot(set, scratch);
        if (found)
            return (found - 1) | mirror << MIRROR_SHIFT;
    }
    memmove(set->pixels + set->count * set->area, tile, set->area * sizeof *tile);
    *slot = (uint32_t)++set->count;
    return (uint32_t)set->count - 1;
}

struct tile_map deduplicate_tiles(struct rom *pixels, const struct options *options)
{
    struct tile_set set = { .pixels = pixels->limbs,
                            .area = (size_t)options->tile.width * options->tile.height };
    struct rom map = rom_create(LIMB_BITS, pixels->depth / set.area);
    set.slot_count = map.depth * 7 / 4 + 1;
    set.slots = allocate_array(set.slot_count, sizeof *set.slots);
    uint32_t *scratch = options->flips ? allocate_array(set.area, sizeof *scratch) : NULL;
    for (size_t cell = 0; cell < map.depth; cell++)
        map.limbs[cell] =
            intern_tile(&set, pixels->limbs + cell * set.area, options->tile, scratch);
    free(scratch);
    free(set.slots);
    pixels->depth = set.count * set.area;

    int tile_index_bits = options->map_bits ? (int)options->map_bits : count_index_bits(set.count);
    if (tile_index_bits < count_index_bits(set.count))
        fail(options->images.values[0], 0, "%zu distinct tiles, but --map-bits %d indexes only %lu",
             set.count, tile_index_bits, 1UL << tile_index_bits);
    map.width = tile_index_bits + (options->flips ? 2 : 0);
    for (uint32_t *word = map.limbs; word < map.limbs + map.depth; word++)
        *word = *word % (1U << MIRROR_SHIFT) | *word >> MIRROR_SHIFT << tile_index_bits;
    return (struct tile_map){ map, tile_index_bits, set.count };
}
