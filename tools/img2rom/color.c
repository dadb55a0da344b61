#include "color.h"

#include "lib/options.h"

#include <limits.h>
#include <string.h>

static const char *const NAMES[] = { "rgb444", "rgb332", "rgb565", "rgb888", "rgba8888",
                                     "gray4",  "gray8",  "mono",   NULL };
static const int BITS[][CHANNELS] = { { 4, 4, 4 },    { 3, 3, 2 }, { 5, 6, 5 }, { 8, 8, 8 },
                                      { 8, 8, 8, 8 }, { 4 },       { 8 },       { 1 } };

static uint32_t get_max_level(const struct color_format *format, int channel)
{
    return (1U << format->bits[channel]) - 1;
}

static int get_field_shift(const struct color_format *format, int channel)
{
    int bit = 0;
    while (++channel < CHANNELS)
        bit += format->bits[channel];
    return bit;
}

static uint32_t extract_level(const struct color_format *format, uint32_t word, int channel)
{
    return word >> get_field_shift(format, channel) & get_max_level(format, channel);
}

void color_format_init(struct color_format *format, const char *name)
{
    int format_index = parse_option_choice("--color", name, NAMES);
    format->name = NAMES[format_index];
    memcpy(format->bits, BITS[format_index], sizeof format->bits);
    format->width = format->bits[0] + get_field_shift(format, 0);
    format->is_gray = format->bits[1] == 0;
    format->min_alpha = format->bits[ALPHA] ? 1 : MIN_OPAQUE_ALPHA;
    for (int channel = 0; channel < CHANNELS; channel++)
        for (uint32_t sample = 0; sample <= UINT8_MAX; sample++)
            format->field[channel][sample] = quantize_sample(sample, get_max_level(format, channel))
                                             << get_field_shift(format, channel);
}

union pixel color_decode(const struct color_format *format, uint32_t word)
{
    union pixel pixel = { .a = UINT8_MAX };
    for (int channel = 0; channel < CHANNELS; channel++) {
        uint32_t max_level = get_max_level(format, channel);
        if (max_level)
            pixel.channel[channel] =
                (extract_level(format, word, channel) * 255 + max_level / 2) / max_level;
    }
    if (format->is_gray)
        pixel.g = pixel.b = pixel.r;
    return pixel;
}

uint32_t color_encode_second_nearest(const struct color_format *format, union pixel pixel)
{
    uint32_t nearest = color_encode(format, pixel), best = nearest;
    int best_distance = INT_MAX;
    for (int channel = 0; channel < ALPHA; channel++) {
        for (int step = -1; step <= 1; step += 2) {
            if (extract_level(format, nearest, channel) + step > get_max_level(format, channel))
                continue;
            uint32_t word = nearest + ((uint32_t)step << get_field_shift(format, channel));
            int distance =
                get_squared_distance(color_project(format, pixel), color_decode(format, word));
            if (distance < best_distance) {
                best = word;
                best_distance = distance;
            }
        }
    }
    return best;
}
