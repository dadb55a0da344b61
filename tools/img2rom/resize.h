#pragma once

#include "common/image/image.h"

// Scales every frame. Where repeating or dropping pixels loses nothing, as in pixel art at an
// integer scale, no color is added. Otherwise it filters, in linear light and weighted by alpha.
// Returns whether it was lossless.
bool resize_image(struct image *image, struct size size, const char *path);

// Scales every frame by repeating or dropping pixels.
void resize_nearest(struct image *image, struct size size, const char *path);
