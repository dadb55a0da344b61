#pragma once

#include "common/image/image.h"

// Reads an image, or as one row of pixels a GIMP palette or a list of hex colors.
// For an image, fills `indices` as image_read() does.
struct image palette_file_read(const char *path, struct index_plane *indices);

// Whether a palette image is a list of entries, with fixed indices, rather than artwork.
static inline bool is_color_list(const struct image *image)
{
    return (image->width == 1 || image->height == 1) && image_count_pixels(image) <= MAX_COLORS;
}
