// Sprite sheets, and the RGB444 bitmaps that are cut from them.
#pragma once

#include "common/image/image.h"

enum { MAX_BITMAP_SIZE = 64, OPAQUE_FLAG = 0x1000 };
enum { FLIP_X = 1, FLIP_Y = 2, FLIP_COMBINATIONS = 4 }; // a bit mask

// A PNG file that is a grid of frames.
struct sheet {
    char *path;
    struct image image;
    int frame_width, frame_height;
};

struct bitmap {
    int width, height;
    uint16_t pixels[MAX_BITMAP_SIZE][MAX_BITMAP_SIZE]; // OPAQUE_FLAG | 0xRGB, or 0 if transparent
    const char *path;                                  // the source file, for error messages
    int source_x, source_y;
};

// Exits unless the image is exactly `columns` by `rows` frames.
struct sheet sheet_load_png(const char *directory, const char *name, int frame_width,
                            int frame_height, int columns, int rows);
void sheet_free(struct sheet *sheet);

// The bitmap's `path` is valid until sheet_free().
struct bitmap sheet_crop_bitmap(const struct sheet *sheet, int x, int y, int width, int height);
struct bitmap sheet_get_frame(const struct sheet *sheet, int column, int row);

// Copies the opaque pixels of `overlay`, with its top left corner at x, y.
void bitmap_draw_overlay(struct bitmap *bitmap, const struct bitmap *overlay, int x, int y);

struct bitmap bitmap_copy_flipped(const struct bitmap *bitmap, bool flip_x, bool flip_y);

// Removes the transparent margins, and stores the widths of the left and the top one.
struct bitmap bitmap_trim_margins(const struct bitmap *bitmap, int *left_margin, int *top_margin);

bool bitmap_is_equal(const struct bitmap *a, const struct bitmap *b);
