// Finds the palette entry nearest to a color, without an exhaustive search.
#pragma once

#include "palette.h"

struct nearest_index;

struct nearest_index *nearest_index_create(const struct palette *palette,
                                           const struct color_format *format);
void nearest_index_free(struct nearest_index *nearest);

// Searches the opaque entries, rounded to the format. A tie gives the lowest index.
int nearest_index_find(struct nearest_index *nearest, union pixel color);
