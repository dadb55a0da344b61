// The images' opaque pixels, reduced to a few thousand weighted colors.
#pragma once

#include "sheets.h"

struct bin {
    uint64_t sums[CHANNELS]; // of its pixels' samples, after color_project()
    uint32_t count;
    uint32_t key;
};

struct histogram {
    struct bin *bins; // to be freed
    int count;
};

// A bin is half a level of the format wide, so that all its pixels round alike. If that gives too
// many bins, as for a photo in RGB888, the bins are widened.
struct histogram histogram_create(const struct sheets *sheets, const struct color_format *format);
