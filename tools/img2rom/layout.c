#include "layout.h"

#include "lib/allocate.h"
#include "lib/report.h"

#include <stdlib.h>
#include <string.h>

struct rom concatenate_sheets(struct sheets *sheets, const struct options *options, int pixel_bits)
{
    // Tiles are packed only once the distinct ones are known.
    size_t alignment =
        options->tile.width ? 1 : (size_t)options->pack * (options->bank ? options->bank : 1);
    struct rom rom = { .width = pixel_bits };
    for (int i = 0; i < sheets->count; i++) {
        sheets->items[i].start = rom.depth;
        rom.depth +=
            (sheet_count_pixels(&sheets->items[i]) + alignment - 1) / alignment * alignment;
    }
    if (rom.depth > (size_t)2 * MAX_PIXELS)
        fail_usage("--bank %ld pads the ROM past %d megapixels", options->bank,
                   2 * MAX_PIXELS >> 20);

    rom.capacity = rom.depth;
    rom.limbs = reallocate_array(sheets->items->image.pixels, rom.depth, sizeof *rom.limbs);
    for (int i = 0; i < sheets->count; i++) {
        struct sheet *sheet = &sheets->items[i];
        size_t end = sheet->start + sheet_count_pixels(sheet);
        size_t next = i + 1 < sheets->count ? sheet[1].start : rom.depth;
        if (i > 0) {
            memcpy(rom.limbs + sheet->start, sheet->image.pixels,
                   sheet_count_pixels(sheet) * sizeof *rom.limbs);
            free(sheet->image.pixels);
        }
        sheet->image.pixels = NULL;
        memset(rom.limbs + end, 0, (next - end) * sizeof *rom.limbs);
    }
    return rom;
}

void pack_words(struct rom *rom, int pixels_per_word)
{
    if (pixels_per_word == 1)
        return;
    struct rom packed = rom_create(rom->width * pixels_per_word,
                                   (rom->depth + pixels_per_word - 1) / pixels_per_word);
    const uint32_t *pixel = rom->limbs, *end = pixel + rom->depth;
    int width = rom->width, limb_count = rom_count_limbs(&packed);
    for (uint32_t *word = packed.limbs; pixel < end; word += limb_count) {
        uint32_t *limb = word;
        uint64_t pending = 0;
        int pending_bits = 0;
        for (const uint32_t *last = end - pixel < pixels_per_word ? end : pixel + pixels_per_word;
             pixel < last; pixel++) {
            pending |= (uint64_t)*pixel << pending_bits;
            pending_bits += width;
            if (pending_bits >= LIMB_BITS) {
                *limb++ = (uint32_t)pending;
                pending >>= LIMB_BITS;
                pending_bits -= LIMB_BITS;
            }
        }
        if (pending_bits)
            *limb = (uint32_t)pending;
    }
    rom_free(rom);
    *rom = packed;
}
