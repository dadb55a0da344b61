// The pixel type, and the color syntax and rounding that all tools share.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MIN_OPAQUE_ALPHA = 128 };

// Alpha is straight, not premultiplied. `word` is all four bytes, or the value that they are
// encoded as.
union pixel {
    struct {
        uint8_t r, g, b, a;
    };
    uint8_t channel[4];
    uint32_t word;
};

// The level from 0 to `max_level` that is nearest to an 8-bit sample.
static inline uint32_t quantize_sample(uint32_t sample, uint32_t max_level)
{
    return (sample * max_level + UINT8_MAX / 2) / UINT8_MAX;
}

static inline int pixel_to_rgb444(union pixel pixel)
{
    return (int)(quantize_sample(pixel.r, 15) << 8 | quantize_sample(pixel.g, 15) << 4 |
                 quantize_sample(pixel.b, 15));
}

// Parses `digit_count` hex digits: 3 (RGB), 6 (RRGGBB) or 8 (RRGGBBAA).
bool color_parse(const char *text, size_t digit_count, union pixel *color);
