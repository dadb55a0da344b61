#include "rom.h"

#include "lib/allocate.h"

#include <assert.h>
#include <stdlib.h>

struct rom rom_create(int width, size_t depth)
{
    assert(width >= 1 && width <= MAX_WORD_BITS);
    struct rom rom = { .width = width, .depth = depth, .capacity = depth };
    rom.limbs = allocate_array(depth, rom_count_limbs(&rom) * sizeof *rom.limbs);
    return rom;
}

void rom_free(struct rom *rom)
{
    free(rom->limbs);
    *rom = (struct rom){ 0 };
}

static uint64_t make_mask(int bit_count)
{
    return bit_count >= 64 ? UINT64_MAX : (UINT64_C(1) << bit_count) - 1;
}

void rom_append_word(struct rom *rom, uint64_t value)
{
    int limbs = rom_count_limbs(rom);
    if (rom->depth == rom->capacity) {
        rom->capacity = 2 * rom->capacity + 256;
        rom->limbs = reallocate_array(rom->limbs, rom->capacity, limbs * sizeof *rom->limbs);
    }
    uint32_t *word = rom->limbs + rom->depth++ * limbs;
    value &= make_mask(rom->width);
    for (int i = 0; i < limbs; i++, value >>= LIMB_BITS)
        word[i] = (uint32_t)value;
}

void rom_set_field(struct rom *rom, size_t address, int lsb, int bit_count, uint32_t value)
{
    assert(address < rom->depth && bit_count <= LIMB_BITS && lsb + bit_count <= rom->width);
    uint32_t *limb = rom->limbs + address * rom_count_limbs(rom) + lsb / LIMB_BITS;
    int shift = lsb % LIMB_BITS;
    uint64_t mask = make_mask(bit_count) << shift, field = (uint64_t)value << shift & mask;
    limb[0] = (uint32_t)((limb[0] & ~mask) | field);
    if (shift + bit_count > LIMB_BITS)
        limb[1] = (uint32_t)((limb[1] & ~(mask >> LIMB_BITS)) | field >> LIMB_BITS);
}

uint32_t rom_get_field(const struct rom *rom, size_t address, int lsb, int bit_count)
{
    assert(address < rom->depth && bit_count <= LIMB_BITS && lsb + bit_count <= rom->width);
    const uint32_t *limb = rom->limbs + address * rom_count_limbs(rom) + lsb / LIMB_BITS;
    int shift = lsb % LIMB_BITS;
    uint64_t pair = limb[0] | (shift + bit_count > LIMB_BITS ? (uint64_t)limb[1] << LIMB_BITS : 0);
    return (uint32_t)(pair >> shift & make_mask(bit_count));
}

int count_index_bits(size_t count)
{
    int bit_count = 1;
    while (bit_count < 63 && UINT64_C(1) << bit_count < count)
        bit_count++;
    return bit_count;
}

// A block is `max_depth` words of widths[0] bits, and half as deep at each next width.
static size_t count_blocks(int width, size_t depth, const int *widths, size_t max_depth)
{
    size_t min_count = SIZE_MAX;
    for (size_t block_depth = max_depth; *widths; widths++, block_depth /= 2) {
        size_t block_count =
            (size_t)((width + *widths - 1) / *widths) * ((depth + block_depth - 1) / block_depth);
        if (block_count < min_count)
            min_count = block_count;
    }
    return min_count;
}

size_t count_ice40_blocks(int width, size_t depth)
{
    return count_blocks(width, depth, (const int[]){ 2, 4, 8, 16, 0 }, 2048);
}

size_t count_ecp5_blocks(int width, size_t depth)
{
    return count_blocks(width, depth, (const int[]){ 1, 2, 4, 9, 18, 36, 0 }, 16384);
}
