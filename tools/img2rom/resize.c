#include "resize.h"

#include "lib/report.h"

#include <stdlib.h>

// Versions 1 and 2 declare the same function with different parameters. Debian 13 has both headers,
// but its library implements version 1.
#if __has_include(<stb/stb_image_resize.h>)
#include <stb/stb_image_resize.h>
#define RGBA_LAYOUT 4, 3, 0 // channel count, alpha channel, flags
#else
#include <stb/stb_image_resize2.h>
#define RGBA_LAYOUT STBIR_RGBA
#endif

static bool is_integer_ratio(int from, int to)
{
    return to % from == 0 || from % to == 0;
}

// Whether the pixels that shrinking would merge are all equal.
static bool has_uniform_blocks(const struct image *image, struct size size)
{
    size_t block_width = image->width > size.width ? image->width / size.width : 1;
    size_t block_height = image->height > size.height ? image->height / size.height : 1;
    size_t width = image->width, row_count = (size_t)image->height * image->frame_count;
    for (size_t y = 0; y < row_count; y++)
        for (size_t x = 0; x < width; x++)
            if (image->pixels[y * width + x].word !=
                image->pixels[(y - y % block_height) * width + x - x % block_width].word)
                return false;
    return true;
}

static void sample_nearest(const struct image *from, struct image *to)
{
    union pixel *destination = to->pixels;
    for (size_t y = 0; y < (size_t)to->height * to->frame_count; y++) {
        const union pixel *row = from->pixels + y * from->height / to->height * from->width;
        for (int x = 0; x < to->width; x++)
            *destination++ = row[x * from->width / to->width];
    }
}

static void filter_pixels(const struct image *from, struct image *to, const char *path)
{
    for (size_t frame = 0; frame < (size_t)from->frame_count; frame++)
        if (!stbir_resize_uint8_srgb(from->pixels[frame * from->width * from->height].channel,
                                     from->width, from->height, 0,
                                     to->pixels[frame * to->width * to->height].channel, to->width,
                                     to->height, 0, RGBA_LAYOUT))
            fail(path, 0, "out of memory");
}

void resize_nearest(struct image *image, struct size size, const char *path)
{
    struct image resized = image_create(path, size.width, size.height, image->frame_count);
    sample_nearest(image, &resized);
    free(image->pixels);
    *image = resized;
}

bool resize_image(struct image *image, struct size size, const char *path)
{
    if (is_integer_ratio(image->width, size.width) &&
        is_integer_ratio(image->height, size.height) && has_uniform_blocks(image, size)) {
        resize_nearest(image, size, path);
        return true;
    }
    struct image resized = image_create(path, size.width, size.height, image->frame_count);
    filter_pixels(image, &resized, path);
    free(image->pixels);
    *image = resized;
    return false;
}
