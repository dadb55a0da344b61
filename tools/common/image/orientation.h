// The EXIF Orientation tag: 1 to 8, where 1, also the value without a tag, is the identity.
#pragma once

#include "image.h"

int read_jpeg_orientation(FILE *jpeg);

// `bytes` are the contents of a PNG's eXIf chunk.
int parse_exif_orientation(const uint8_t *bytes, size_t size);

// Rotates and mirrors every frame as `orientation` specifies. `image` may have no pixels.
void apply_orientation(struct image *image, int orientation, const char *path);
