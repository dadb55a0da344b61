// The input images.
#pragma once

#include "options.h"

struct sheet {
    const char *path;
    struct size size;   // of one frame of the file, before slicing
    int frame_count;    // of the file: 1 unless it is animated
    struct image image; // its frames are the cells; may have no pixels while `indices` has
    size_t start;       // index of its first pixel in the concatenation of all sheets

    struct index_plane indices;     // the file's own; zero with --renumber or direct color
    bool is_resampled;              // whether --resize has filtered it, which discards the indices
    int output_indices[MAX_COLORS]; // for each of the file's; NO_INDEX to choose one by color
};

struct sheets {
    struct sheet *items;
    int count;
    bool has_transparency; // in any pixel
};

static inline size_t sheet_count_pixels(const struct sheet *sheet)
{
    return (size_t)sheet->size.width * sheet->size.height * sheet->frame_count;
}

bool has_transparency(const struct image *image, int min_alpha);

// Loads, validates and resizes the images.
struct sheets sheets_load(const struct options *options);
