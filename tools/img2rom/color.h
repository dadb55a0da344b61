// Color formats: encodes a pixel as the nearest word, and decodes a word to 8-bit samples.
#pragma once

#include "common/pixel.h"

enum { CHANNELS = 4, ALPHA = 3 };

struct color_format {
    const char *name;
    int bits[CHANNELS]; // of red, green, blue and alpha; a gray format uses only bits[0]
    int width;          // of a word
    bool is_gray;
    int min_alpha;                 // a pixel with less is transparent
    uint32_t field[CHANNELS][256]; // each sample's nearest level, shifted to its field
};

// Exits on an unknown `name`.
void color_format_init(struct color_format *format, const char *name);

// Rec. 601 luma, from 0 to LUMA_WHITE.
enum { LUMA_WHITE = 255000 };
static inline uint32_t compute_luma(union pixel pixel)
{
    return 299U * pixel.r + 587U * pixel.g + 114U * pixel.b;
}

// For a format that is not gray; without alpha.
static inline uint32_t color_encode_rgb(const struct color_format *format, union pixel pixel)
{
    return format->field[0][pixel.r] | format->field[1][pixel.g] | format->field[2][pixel.b];
}

static inline uint32_t color_encode(const struct color_format *format, union pixel pixel)
{
    if (format->is_gray)
        return (compute_luma(pixel) * ((1U << format->width) - 1) + LUMA_WHITE / 2) / LUMA_WHITE;
    return color_encode_rgb(format, pixel) | format->field[ALPHA][pixel.a];
}

union pixel color_decode(const struct color_format *format, uint32_t word);

// For an opaque pixel whose nearest word is the transparent key.
uint32_t color_encode_second_nearest(const struct color_format *format, union pixel pixel);

// Projects the pixel onto the format's channels (gray, or without alpha), keeping 8-bit samples.
static inline union pixel color_project(const struct color_format *format, union pixel pixel)
{
    if (format->is_gray)
        pixel.r = pixel.g = pixel.b = (uint8_t)((compute_luma(pixel) + 500) / 1000);
    if (!format->bits[ALPHA])
        pixel.a = UINT8_MAX;
    return pixel;
}

static inline int get_squared_distance(union pixel a, union pixel b)
{
    int r = a.r - b.r, g = a.g - b.g, blue = a.b - b.b, alpha = a.a - b.a;
    return r * r + g * g + blue * blue + alpha * alpha;
}
