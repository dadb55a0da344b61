// Preserves the indices and the palette order of indexed image files.
#pragma once

#include "palette.h"

// Without --palette: builds the palette from the images' color tables, and sets each sheet's
// `output_indices`. Returns false if no image is indexed, or with a warning if they do not fit.
bool keep_source_indices(struct palette *palette, const struct options *options,
                         struct sheets *sheets);

// Builds the palette from the color table of an indexed --palette file. Returns false, with a
// warning, if it does not fit.
bool copy_palette_table(struct palette *palette, const struct options *options,
                        const struct sheets *sheets, struct index_plane *file_indices);

// With --palette: sets `output_indices` so that a pixel keeps its index wherever the palette has
// its color at that index.
void match_source_indices(struct palette *palette, const struct options *options,
                          struct sheets *sheets);
