// Decodes one PNG image with libpng.
#pragma once

#include "image.h"
#include "input_file.h"

#include <png.h>

struct png_codec {
    png_structp png;
    png_infop info;
};

// A libpng reader or writer whose errors call fail_damaged(file). The reader skips every ancillary
// chunk but tRNS, or passes it to the user chunk callback.
struct png_codec create_png_reader(const struct input_file *file);
struct png_codec create_png_writer(const struct input_file *file);

// Call after png_read_info(). For an indexed image, fills `indices` and returns an image without
// pixels. Leaves `reader.info` as the file defines it.
struct image decode_png_pixels(struct png_codec reader, struct index_plane *indices);
