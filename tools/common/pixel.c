#include "pixel.h"

#include <stdlib.h>
#include <string.h>

bool color_parse(const char *text, size_t digit_count, union pixel *color)
{
    if ((digit_count != 3 && digit_count != 6 && digit_count != 8) ||
        strspn(text, "0123456789abcdefABCDEF") != digit_count)
        return false;
    size_t digits_per_channel = digit_count == 3 ? 1 : 2;
    color->a = UINT8_MAX;
    for (size_t i = 0; i < digit_count; i += digits_per_channel) {
        char pair[] = { text[i], text[i + digits_per_channel - 1], '\0' };
        color->channel[i / digits_per_channel] = (uint8_t)strtol(pair, NULL, 16);
    }
    return true;
}
