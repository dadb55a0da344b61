#include "sheets.h"

#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"
#include "resize.h"

#include <stdlib.h>

bool has_transparency(const struct image *image, int min_alpha)
{
    // Most images are opaque. ANDing a run of pixels vectorizes, and shows that quickly.
    enum { RUN_PIXELS = 64 };
    size_t count = image_count_pixels(image), index = 0;
    for (; index + RUN_PIXELS <= count; index += RUN_PIXELS) {
        union pixel common = { .word = UINT32_MAX };
        for (size_t i = 0; i < RUN_PIXELS; i++)
            common.word &= image->pixels[index + i].word;
        if (common.a < min_alpha)
            break;
    }
    for (; index < count; index++)
        if (image->pixels[index].a < min_alpha)
            return true;
    return false;
}

static bool has_transparent_pixels(const struct sheet *sheet, int min_alpha)
{
    if (sheet->image.pixels)
        return has_transparency(&sheet->image, min_alpha);
    const struct color_table *table = &sheet->indices.table;
    for (int i = 0; i < table->entry_count; i++)
        if (table->is_used[i] && table->colors[i].a < min_alpha)
            return true;
    return false;
}

static void clear_color(union pixel *pixels, size_t count, union pixel color)
{
    for (size_t i = 0; i < count; i++)
        if (pixels[i].word == color.word)
            pixels[i].word = 0;
}

// Returns the size after slicing: `cell`, or `size` if `cell` is 0x0.
static struct size check_divisible(const char *path, struct size size, struct size cell,
                                   const char *cell_name)
{
    if (!cell.width)
        return size;
    if (size.width % cell.width || size.height % cell.height)
        fail(path, 0, "%dx%d does not divide into %s of %dx%d", size.width, size.height, cell_name,
             cell.width, cell.height);
    return cell;
}

static void resize_sheet(struct sheet *sheet, struct size size)
{
    struct image *indices = &sheet->indices.image;
    image_expand_indices(&sheet->image, &sheet->indices);
    sheet->is_resampled = !resize_image(&sheet->image, size, sheet->path);
    if (sheet->is_resampled) {
        free(indices->pixels);
        indices->pixels = NULL;
    } else if (indices->pixels) {
        resize_nearest(indices, size, sheet->path);
    }
}

static void load_sheet(struct sheet *sheet, const struct options *options, const char *path)
{
    struct image *image = &sheet->image;
    struct color_table *table = &sheet->indices.table;
    sheet->path = path;
    *image = image_read(open_input(path), path,
                        options->is_indexed && !options->renumber ? &sheet->indices : NULL);
    for (int i = 0; i < MAX_COLORS; i++)
        sheet->output_indices[i] = NO_INDEX;
    if (options->first_frame)
        image->frame_count = sheet->indices.image.frame_count = 1;
    if (options->size.width)
        image_check_size(image, path, options->size);
    // Art without alpha marks its background with the key color.
    if (options->has_key_option && !has_transparent_pixels(sheet, options->format.min_alpha)) {
        clear_color(image->pixels, image->pixels ? image_count_pixels(image) : 0, options->key);
        clear_color(table->colors, table->entry_count, options->key);
    }
    if (options->resize.width)
        resize_sheet(sheet, options->resize);

    sheet->size = (struct size){ image->width, image->height };
    sheet->frame_count = image->frame_count;
    check_divisible(path, check_divisible(path, sheet->size, options->frame, "frames"),
                    options->tile, "tiles");
}

struct sheets sheets_load(const struct options *options)
{
    struct sheets sheets = { .items = allocate_array(options->images.count, sizeof *sheets.items) };
    size_t pixel_count = 0;
    while (sheets.count < options->images.count) {
        struct sheet *sheet = &sheets.items[sheets.count];
        load_sheet(sheet, options, options->images.values[sheets.count++]);
        sheets.has_transparency |= has_transparent_pixels(sheet, options->format.min_alpha);
        pixel_count += sheet_count_pixels(sheet);
        if (pixel_count > MAX_PIXELS)
            fail(sheet->path, 0, "the images together are too large: the limit is %d megapixels",
                 MAX_PIXELS >> 20);
    }
    return sheets;
}
