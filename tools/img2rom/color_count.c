#include "color_count.h"

#include "lib/allocate.h"
#include "lib/report.h"

#include <stdlib.h>

// A two-level bitmap: one 16x16x16 cube of the RGB space is allocated on first use. A flat bitmap
// of all 24-bit colors costs more in page faults than converting a small image.
enum { COLOR_BITS = 24, CUBE_COUNT = 4096, CUBE_COLORS = 4096, CUBE_WORDS = CUBE_COLORS / 64 };

static void mark_colors(uint64_t **cubes, const uint32_t *word, const uint32_t *end, int alpha_bits)
{
    for (; word < end; word++) {
        // Swap two nibbles, so that the high nibbles of red, green and blue form the cube index.
        uint32_t color = *word >> alpha_bits, swap = (color ^ color >> 12) & 0xf0;
        color ^= swap | swap << 12;
        uint64_t **cube = &cubes[color / CUBE_COLORS];
        if (!*cube)
            *cube = allocate_array(CUBE_WORDS, sizeof **cube);
        (*cube)[color / 64 % CUBE_WORDS] |= UINT64_C(1) << color % 64;
    }
}

static size_t count_24_bit_colors(const struct rom *pixels, const struct sheets *sheets)
{
    uint64_t *cubes[CUBE_COUNT] = { 0 };
    for (const struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count;
         sheet++) {
        const uint32_t *first = pixels->limbs + sheet->start;
        mark_colors(cubes, first, first + sheet_count_pixels(sheet), pixels->width - COLOR_BITS);
    }
    size_t color_count = 0;
    for (int cube = 0; cube < CUBE_COUNT; cube++) {
        for (int i = 0; cubes[cube] && i < CUBE_WORDS; i++)
            color_count += __builtin_popcountll(cubes[cube][i]);
        free(cubes[cube]);
    }
    return color_count;
}

// Up to 16 bits, one byte per value is faster.
static size_t count_16_bit_colors(const struct rom *pixels, const struct sheets *sheets)
{
    size_t value_count = (size_t)1 << pixels->width, color_count = 0;
    bool *is_used = allocate_array(value_count, sizeof *is_used);
    for (const struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count;
         sheet++) {
        const uint32_t *word = pixels->limbs + sheet->start;
        for (const uint32_t *end = word + sheet_count_pixels(sheet); word < end; word++)
            is_used[*word] = true;
    }
    for (size_t value = 0; value < value_count; value++)
        color_count += is_used[value];
    free(is_used);
    return color_count;
}

size_t count_colors(const struct rom *pixels, const struct sheets *sheets)
{
    if (is_quiet)
        return 0;
    return pixels->width < COLOR_BITS ? count_16_bit_colors(pixels, sheets)
                                      : count_24_bit_colors(pixels, sheets);
}
