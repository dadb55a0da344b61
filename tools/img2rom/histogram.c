#include "histogram.h"

#include "index_table.h"
#include "lib/allocate.h"

#include <stdlib.h>

enum { MAX_BINS = 1 << 14, SLOT_BITS = 16, SLOTS = 1 << SLOT_BITS };

// `key_part` maps each sample to its field of the bin key. Returns false if MAX_BINS is exceeded.
static bool add_pixels(struct histogram *histogram, uint16_t *slots, const struct image *image,
                       const struct color_format *format, uint32_t key_part[CHANNELS][256])
{
    for (size_t i = 0, count = image_count_pixels(image); i < count; i++) {
        if (image->pixels[i].a < format->min_alpha)
            continue;
        union pixel pixel = color_project(format, image->pixels[i]);
        uint32_t key = key_part[0][pixel.r] | key_part[1][pixel.g] | key_part[2][pixel.b] |
                       key_part[ALPHA][pixel.a];
        uint32_t slot = hash_word(key, SLOT_BITS);
        while (slots[slot] && histogram->bins[slots[slot] - 1].key != key)
            slot = (slot + 1) % SLOTS;
        if (!slots[slot]) {
            if (histogram->count == MAX_BINS)
                return false;
            histogram->bins[histogram->count++] = (struct bin){ .key = key };
            slots[slot] = (uint16_t)histogram->count;
        }
        struct bin *bin = &histogram->bins[slots[slot] - 1];
        bin->count++;
        for (int channel = 0; channel < CHANNELS; channel++)
            bin->sums[channel] += pixel.channel[channel];
    }
    return true;
}

struct histogram histogram_create(const struct sheets *sheets, const struct color_format *format)
{
    struct histogram histogram = { .bins = allocate_array(MAX_BINS, sizeof *histogram.bins) };
    for (int key_shift = 0;; key_shift++) {
        uint32_t key_part[CHANNELS][256];
        for (int channel = 0; channel < CHANNELS; channel++) {
            uint32_t max_level = (1U << format->bits[channel]) - 1;
            for (uint32_t sample = 0; sample <= UINT8_MAX; sample++) {
                uint32_t step =
                    max_level == UINT8_MAX ? sample : sample * 2 * max_level / UINT8_MAX + 1;
                key_part[channel][sample] = step >> key_shift << 8 * channel;
            }
        }
        uint16_t *slots = allocate_array(SLOTS, sizeof *slots);
        histogram.count = 0;
        bool fits = true;
        for (int i = 0; fits && i < sheets->count; i++)
            fits = add_pixels(&histogram, slots, &sheets->items[i].image, format, key_part);
        free(slots);
        if (fits)
            return histogram;
    }
}
