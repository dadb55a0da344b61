// A ROM's contents: words of 1 to 128 bits.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MAX_WORD_BITS = 128, LIMB_BITS = 32 };

struct rom {
    int width;
    size_t depth;
    uint32_t
        *limbs; // rom_count_limbs() per word, least significant first; bits above `width` are 0
    size_t capacity; // in words
};

// A ROM of `depth` zero words; 0 for one that rom_append_word() fills.
struct rom rom_create(int width, size_t depth);
void rom_free(struct rom *rom);

static inline int rom_count_limbs(const struct rom *rom)
{
    return (rom->width + LIMB_BITS - 1) / LIMB_BITS;
}

// Appends a word: the low bits of `value`, so a negative one becomes two's complement.
void rom_append_word(struct rom *rom, uint64_t value);

// A field of 1 to 32 bits that starts at bit `lsb` of a word.
void rom_set_field(struct rom *rom, size_t address, int lsb, int bit_count, uint32_t value);
uint32_t rom_get_field(const struct rom *rom, size_t address, int lsb, int bit_count);

// The width of an index into `count` items; at least 1.
int count_index_bits(size_t count);

// The fewest block RAMs that hold a memory, all in one aspect ratio: iCE40 4-kbit, ECP5 18-kbit.
size_t count_ice40_blocks(int width, size_t depth);
size_t count_ecp5_blocks(int width, size_t depth);
