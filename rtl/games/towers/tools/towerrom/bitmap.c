#include "bitmap.h"

#include "lib/directory.h"

#include <stdlib.h>
#include <string.h>

struct sheet sheet_load_png(const char *directory, const char *name, int frame_width,
                            int frame_height, int columns, int rows)
{
    char *path = directory_find_file(directory, name);
    struct image image = image_load(path);
    image_check_size(&image, path, (struct size){ columns * frame_width, rows * frame_height });
    return (struct sheet){ path, image, frame_width, frame_height };
}

void sheet_free(struct sheet *sheet)
{
    free(sheet->path);
    free(sheet->image.pixels);
}

struct bitmap sheet_crop_bitmap(const struct sheet *sheet, int x, int y, int width, int height)
{
    struct bitmap bitmap = { width, height, .path = sheet->path, .source_x = x, .source_y = y };
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            union pixel pixel = sheet->image.pixels[(y + row) * sheet->image.width + x + column];
            if (pixel.a >= MIN_OPAQUE_ALPHA)
                bitmap.pixels[row][column] = OPAQUE_FLAG | pixel_to_rgb444(pixel);
        }
    }
    return bitmap;
}

struct bitmap sheet_get_frame(const struct sheet *sheet, int column, int row)
{
    return sheet_crop_bitmap(sheet, column * sheet->frame_width, row * sheet->frame_height,
                             sheet->frame_width, sheet->frame_height);
}

void bitmap_draw_overlay(struct bitmap *bitmap, const struct bitmap *overlay, int x, int y)
{
    for (int row = 0; row < overlay->height; row++)
        for (int column = 0; column < overlay->width; column++)
            if (overlay->pixels[row][column])
                bitmap->pixels[y + row][x + column] = overlay->pixels[row][column];
}

struct bitmap bitmap_copy_flipped(const struct bitmap *bitmap, bool flip_x, bool flip_y)
{
    struct bitmap flipped = *bitmap;
    for (int y = 0; y < bitmap->height; y++) {
        int flipped_y = flip_y ? bitmap->height - 1 - y : y;
        for (int x = 0; x < bitmap->width; x++)
            flipped.pixels[flipped_y][flip_x ? bitmap->width - 1 - x : x] = bitmap->pixels[y][x];
    }
    return flipped;
}

struct bitmap bitmap_trim_margins(const struct bitmap *bitmap, int *left_margin, int *top_margin)
{
    int left = bitmap->width, top = bitmap->height, right = 0, bottom = 0;
    for (int row = 0; row < bitmap->height; row++) {
        for (int column = 0; column < bitmap->width; column++) {
            if (!bitmap->pixels[row][column])
                continue;
            left = column < left ? column : left;
            top = row < top ? row : top;
            right = column >= right ? column + 1 : right;
            bottom = row + 1;
        }
    }
    if (bottom == 0) // fully transparent
        left = top = 0;

    struct bitmap trimmed = { right - left, bottom - top, .path = bitmap->path,
                              .source_x = bitmap->source_x + left,
                              .source_y = bitmap->source_y + top };
    for (int row = 0; row < trimmed.height; row++)
        memcpy(trimmed.pixels[row], &bitmap->pixels[top + row][left],
               trimmed.width * sizeof(uint16_t));
    *left_margin = left;
    *top_margin = top;
    return trimmed;
}

bool bitmap_is_equal(const struct bitmap *a, const struct bitmap *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, a->height * sizeof a->pixels[0]) == 0;
}
