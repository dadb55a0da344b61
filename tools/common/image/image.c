#include "image.h"

#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"

#include <stb/stb_image_write.h>

void image_check_limits(const char *path, long width, long height, long frame_count)
{
    if (width < 1 || height < 1)
        fail(path, 0, "%ldx%ld has no pixels", width, height);
    if (width > MAX_SIDE_PX || height > MAX_SIDE_PX)
        fail(path, 0, "%ldx%ld is too large: the limit is %d pixels per side", width, height,
             MAX_SIDE_PX);
    if (width * height > MAX_PIXELS)
        fail(path, 0, "%ldx%ld is too large: the limit is %d megapixels", width, height,
             MAX_PIXELS >> 20);
    if (frame_count > MAX_PIXELS / (width * height))
        fail(path, 0, "%ld frames of %ldx%ld are too large: the limit is %d megapixels",
             frame_count, width, height, MAX_PIXELS >> 20);
}

struct image image_create(const char *path, long width, long height, long frame_count)
{
    image_check_limits(path, width, height, frame_count);
    struct image image = { (int)width, (int)height, (int)frame_count, NULL };
    image.pixels = allocate_array(image_count_pixels(&image), sizeof *image.pixels);
    return image;
}

void image_check_size(const struct image *image, const char *path, struct size size)
{
    if (image->width != size.width || image->height != size.height)
        fail(path, 0, "the image is %dx%d, and must be %dx%d", image->width, image->height,
             size.width, size.height);
}

struct image mark_used_entries(struct index_plane *indices)
{
    struct color_table *table = &indices->table;
    const union pixel *pixels = indices->image.pixels;
    for (size_t i = 0, count = image_count_pixels(&indices->image); i < count; i++)
        if (pixels[i].word < MAX_COLORS)
            table->is_used[pixels[i].word] = true;
    for (int i = table->entry_count; i < MAX_COLORS; i++)
        if (table->is_used[i])
            table->entry_count = i + 1;
    return (struct image){ indices->image.width, indices->image.height, 1, NULL };
}

void look_up_colors(const struct index_plane *indices, union pixel *colors)
{
    const union pixel *pixels = indices->image.pixels;
    for (size_t i = 0, count = image_count_pixels(&indices->image); i < count; i++)
        colors[i].word =
            pixels[i].word < MAX_COLORS ? indices->table.colors[pixels[i].word].word : 0;
}

void image_expand_indices(struct image *image, const struct index_plane *indices)
{
    if (image->pixels)
        return;
    *image = indices->image;
    image->pixels = allocate_array(image_count_pixels(image), sizeof *image->pixels);
    look_up_colors(indices, image->pixels);
}

static void write_bytes(void *stream, void *bytes, int count)
{
    write_output(stream, bytes, (size_t)count);
}

void image_write(const struct image *image, FILE *stream)
{
    if (!stbi_write_png_to_func(write_bytes, stream, image->width,
                                image->height * image->frame_count, 4, image->pixels, 0))
        fail(NULL, 0, "out of memory");
}

void image_save(const struct image *image, const char *path)
{
    image_write(image, open_output(path));
}
