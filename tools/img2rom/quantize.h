#pragma once

#include "sheets.h"

// Chooses `count` colors, all distinct in the format, for images that have more than that.
void quantize_colors(const struct sheets *sheets, const struct color_format *format,
                     union pixel *colors, int count);
