#pragma once

#include "common/image/image.h"
#include "matrix.h"

// Fills `destination`, in (u, v), from the first frame of `source`, in (x, y). Integer coordinates
// are pixel centers. What lies outside `source` or beyond the horizon is transparent.
void warp_image(const struct image *source, struct image *destination, const struct matrix *h,
                bool nearest);
