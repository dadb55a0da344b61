// Images in memory, and image files.
#pragma once

#include "color_table.h"
#include "common/pixel.h"
#include "lib/parse.h"

#include <stdio.h>

enum { MAX_PIXELS = 64 << 20 };

struct image {
    int width, height;   // of one frame
    int frame_count;     // 1, except in an animated GIF or PNG
    union pixel *pixels; // row by row, frame after frame; to be freed
};

// The palette and the indices of an indexed PNG, BMP or GIF. All zeros for any other file.
struct index_plane {
    struct color_table table;
    // Each pixel's `word` is its index; to be freed. `pixels` is NULL if the frames of an animation
    // have colors that no single table holds at their indices.
    struct image image;
};

static inline size_t image_count_pixels(const struct image *image)
{
    return (size_t)image->width * image->height * image->frame_count;
}

// A transparent image. Fails, naming `path`, if it would exceed the limits.
struct image image_create(const char *path, long width, long height, long frame_count);
void image_check_limits(const char *path, long width, long height, long frame_count);

// Fails unless the image has exactly this size.
void image_check_size(const struct image *image, const char *path, struct size size);

// Reads PNG, JPEG, BMP, TGA or GIF, and applies its EXIF orientation. Fails on a truncated
// file, and before decoding on one that exceeds the limits.
struct image image_load(const char *path);

// The same from an open_input() stream, which it closes. Fills `indices` unless it is NULL;
// the result may then have no pixels until image_expand_indices(), which saves memory and time.
struct image image_read(FILE *stream, const char *path, struct index_plane *indices);

// If `image` has no pixels, allocates them as the colors of `indices`.
void image_expand_indices(struct image *image, const struct index_plane *indices);

// For a reader that has stored one frame of indices: fills `is_used`, and extends the table to the
// highest used index. Returns an image of the same size without pixels.
struct image mark_used_entries(struct index_plane *indices);

// Writes the color of each index to `colors`, which may be `indices->image.pixels`.
void look_up_colors(const struct index_plane *indices, union pixel *colors);

// Whether the stream has the signature of a format that image_read() supports.
bool is_image(FILE *stream);

// Writes a PNG, frames one below the other, through open_output().
void image_save(const struct image *image, const char *path);

// The same to an open_output() stream.
void image_write(const struct image *image, FILE *stream);
