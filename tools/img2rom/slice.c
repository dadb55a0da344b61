#include "slice.h"

#include "lib/allocate.h"

#include <stdlib.h>
#include <string.h>

// Splits or merges frames in place; `frame` divides the current size or is a multiple of it. A band
// (one row of cells) occupies the same memory in both orders, so only one is copied at a time.
static void reshape_frames(struct image *image, struct size frame)
{
    if (!frame.width || !image->pixels)
        return;
    size_t pixel_count = image_count_pixels(image);
    bool is_splitting = frame.width <= image->width && frame.height <= image->height;
    struct size cell = is_splitting ? frame : (struct size){ image->width, image->height };
    size_t width = is_splitting ? image->width : frame.width, band_pixels = width * cell.height;

    union pixel *band_copy = allocate_array(band_pixels, sizeof *band_copy);
    for (union pixel *band = image->pixels; band < image->pixels + pixel_count;
         band += band_pixels) {
        memcpy(band_copy, band, band_pixels * sizeof *band_copy);
        size_t cell_order_index = 0;
        for (size_t left = 0; left < width; left += cell.width) {
            for (int y = 0; y < cell.height; y++, cell_order_index += cell.width) {
                size_t row_order_index = y * width + left;
                memcpy(band + (is_splitting ? cell_order_index : row_order_index),
                       band_copy + (is_splitting ? row_order_index : cell_order_index),
                       cell.width * sizeof *band_copy);
            }
        }
    }
    free(band_copy);
    *image = (struct image){ frame.width, frame.height,
                             (int)(pixel_count / frame.width / frame.height), image->pixels };
}

void sheet_slice(struct sheet *sheet, const struct options *options)
{
    reshape_frames(&sheet->image, options->frame);
    reshape_frames(&sheet->image, options->tile);
    reshape_frames(&sheet->indices.image, options->frame);
    reshape_frames(&sheet->indices.image, options->tile);
}

void sheet_unslice(struct sheet *sheet, const struct options *options)
{
    reshape_frames(&sheet->image, options->frame);
    reshape_frames(&sheet->image, sheet->size);
}
