#include "png_decoder.h"

#include "lib/allocate.h"

#include <stdlib.h>
#include <string.h>

static void handle_error(png_structp png, const char *message)
{
    fail_damaged(png_get_error_ptr(png), message);
}

// libpng only warns of an invalid ancillary chunk, but these chunks affect the pixels.
static void handle_warning(png_structp png, const char *message)
{
    static const char *const PREFIXES[] = { "tRNS:", "eXIf:", "acTL:", "fcTL:", "fdAT:", NULL };
    for (const char *const *prefix = PREFIXES; *prefix; prefix++)
        if (strncmp(message, *prefix, strlen(*prefix)) == 0)
            handle_error(png, message);
}

static struct png_codec create_codec(png_structp png)
{
    png_infop info = png_create_info_struct(png);
    if (!info)
        fail(NULL, 0, "out of memory");
    return (struct png_codec){ png, info };
}

struct png_codec create_png_reader(const struct input_file *file)
{
    struct png_codec reader = create_codec(
        png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)file, handle_error, handle_warning));
    png_set_keep_unknown_chunks(reader.png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_check_for_invalid_index(reader.png, 0); // such an index is opaque black
#ifdef PNG_IGNORE_ADLER32
    png_set_option(reader.png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); // the CRC covers the same bytes
#endif
    return reader;
}

struct png_codec create_png_writer(const struct input_file *file)
{
    return create_codec(
        png_create_write_struct(PNG_LIBPNG_VER_STRING, (void *)file, handle_error, handle_warning));
}

static struct color_table get_color_table(struct png_codec reader)
{
    png_colorp entries = NULL;
    png_bytep alphas = NULL;
    int entry_count = 0, alpha_count = 0;
    png_get_PLTE(reader.png, reader.info, &entries, &entry_count);
    png_get_tRNS(reader.png, reader.info, &alphas, &alpha_count, NULL);
    struct color_table table =
        color_table_parse((const uint8_t *)entries, entry_count, sizeof *entries);
    for (int i = 0; i < alpha_count; i++)
        table.colors[i].a = alphas[i];
    return table;
}

// Each row of `image` starts with one byte per pixel. Widens these to words, in place.
static void widen_indices(struct image *image)
{
    for (int y = 0; y < image->height; y++) {
        union pixel *row = image->pixels + (size_t)y * image->width;
        for (int x = image->width - 1; x >= 0; x--)
            row[x].word = ((const uint8_t *)row)[x];
    }
}

struct image decode_png_pixels(struct png_codec reader, struct index_plane *indices)
{
    const struct input_file *file = png_get_error_ptr(reader.png);
    bool is_indexed = png_get_color_type(reader.png, reader.info) == PNG_COLOR_TYPE_PALETTE;
    if (is_indexed) {
        png_set_packing(reader.png);
    } else {
        png_set_expand(reader.png);
        png_set_strip_16(reader.png);
        png_set_gray_to_rgb(reader.png);
        png_set_add_alpha(reader.png, UINT8_MAX, PNG_FILLER_AFTER);
    }

    struct image image = image_create(file->path, png_get_image_width(reader.png, reader.info),
                                      png_get_image_height(reader.png, reader.info), 1);
    png_bytep *rows = allocate_array(image.height, sizeof *rows);
    for (int y = 0; y < image.height; y++)
        rows[y] = (png_bytep)(image.pixels + (size_t)y * image.width);
    png_read_image(reader.png, rows);
    free(rows);
    if (!is_indexed)
        return image;

    widen_indices(&image);
    *indices = (struct index_plane){ get_color_table(reader), image };
    return mark_used_entries(indices);
}
