#include "encode.h"

#include "lib/allocate.h"
#include "lib/report.h"
#include "nearest.h"

#include <stdlib.h>
#include <string.h>

struct encoder {
    const struct color_format *format;
    const struct palette *palette;
    struct nearest_index *nearest; // with a palette
    bool reserves_key;             // whether opaque pixels must avoid the value `transparent`
    uint32_t transparent;          // the value of a transparent pixel
};

static inline uint32_t encode_color(const struct encoder *encoder, union pixel pixel)
{
    if (pixel.a < encoder->format->min_alpha)
        return encoder->transparent;
    uint32_t word = color_encode(encoder->format, pixel);
    return word == encoder->transparent && encoder->reserves_key
               ? color_encode_second_nearest(encoder->format, pixel)
               : word;
}

static uint32_t find_palette_index(const struct encoder *encoder, union pixel pixel)
{
    const struct palette *palette = encoder->palette;
    if (pixel.a < encoder->format->min_alpha)
        return encoder->transparent;
    int index = index_table_get(
        &palette->lookup, palette->is_exact ? color_encode(encoder->format, pixel) : pixel.word);
    return index >= 0 ? index
                      : nearest_index_find(encoder->nearest, color_project(encoder->format, pixel));
}

static void encode_colors(const struct encoder *encoder, union pixel *pixel, const union pixel *end)
{
    // Fast path for RGB formats, without a per-pixel test of the format.
    const struct color_format *format = encoder->format;
    const bool is_rgb = !format->is_gray && !format->bits[ALPHA];
    const uint32_t transparent = encoder->transparent, min_alpha = format->min_alpha;
    for (; is_rgb && pixel < end; pixel++) {
        uint32_t word = color_encode_rgb(format, *pixel);
        pixel->word = pixel->a < min_alpha  ? transparent
                      : word != transparent ? word
                                            : encode_color(encoder, *pixel);
    }
    for (; pixel < end; pixel++)
        pixel->word = encode_color(encoder, *pixel);
}

static void encode_indices(const struct encoder *encoder, union pixel *pixel,
                           const union pixel *end)
{
    struct {
        uint32_t word, index;
    } cache[INDEX_TABLE_SLOTS];
    for (int i = 0; i < INDEX_TABLE_SLOTS; i++) {
        cache[i].word = 0;
        cache[i].index = encoder->transparent;
    }
    for (; pixel < end; pixel++) {
        uint32_t slot = hash_word(pixel->word, INDEX_TABLE_BITS);
        if (cache[slot].word != pixel->word) {
            cache[slot].word = pixel->word;
            cache[slot].index = find_palette_index(encoder, *pixel);
        }
        pixel->word = cache[slot].index;
    }
}

static void encode_mask(int min_alpha, union pixel *pixel, const union pixel *end)
{
    for (; pixel < end; pixel++)
        pixel->word = pixel->a >= min_alpha;
}

// Errors are in sixteenths of a sample.
typedef int pixel_error[ALPHA];

// `current_row` and `next_row` point to the accumulated errors at this pixel's column.
static uint32_t dither_pixel(const struct encoder *encoder, union pixel pixel,
                             pixel_error *current_row, pixel_error *next_row, int direction)
{
    const struct color_format *format = encoder->format;
    if (pixel.a < format->min_alpha)
        return encoder->transparent;
    union pixel target = color_project(format, pixel);
    for (int channel = 0; channel < ALPHA; channel++) {
        int accumulated_error = current_row[0][channel];
        int sample =
            target.channel[channel] + (accumulated_error + (accumulated_error < 0 ? -8 : 8)) / 16;
        target.channel[channel] = sample < 0 ? 0 : sample > UINT8_MAX ? UINT8_MAX : sample;
    }
    uint32_t value =
        encoder->palette ? find_palette_index(encoder, target) : encode_color(encoder, target);
    union pixel quantized = color_decode(
        format, encoder->palette ? color_encode(format, encoder->palette->colors[value]) : value);
    for (int channel = 0; channel < ALPHA; channel++) {
        int error = target.channel[channel] - quantized.channel[channel];
        current_row[direction][channel] += 7 * error;
        next_row[-direction][channel] += 3 * error;
        next_row[0][channel] += 5 * error;
        next_row[direction][channel] += error;
    }
    return value;
}

// Floyd-Steinberg, serpentine. Errors reset for each frame or tile, so equal cells stay equal.
static void dither_image(const struct encoder *encoder, struct image *image)
{
    int width = image->width;
    size_t padded_width = (size_t)width + 2;
    pixel_error *errors = allocate_array(2 * padded_width, sizeof *errors);
    union pixel *row = image->pixels;
    for (int frame = 0; frame < image->frame_count; frame++) {
        memset(errors, 0, padded_width * sizeof *errors);
        for (int y = 0; y < image->height; y++, row += width) {
            pixel_error *current_row = errors + y % 2 * padded_width,
                        *next_row = errors + (y + 1) % 2 * padded_width;
            memset(next_row, 0, padded_width * sizeof *errors);
            int direction = y % 2 ? -1 : 1;
            for (int x = y % 2 ? width - 1 : 0; x >= 0 && x < width; x += direction)
                row[x].word =
                    dither_pixel(encoder, row[x], current_row + 1 + x, next_row + 1 + x, direction);
        }
    }
    free(errors);
}

// A fixed palette may lack a color, or have it only at the index of transparent pixels.
static void warn_about_missing_color(const struct sheet *sheet, const struct encoder *encoder)
{
    const struct palette *palette = encoder->palette;
    struct index_table words = { 0 };
    for (int i = 0; i < MAX_COLORS; i++)
        if (is_opaque_entry(palette, i))
            index_table_put(&words, color_encode(encoder->format, palette->colors[i]), i);

    const union pixel *pixel = sheet->image.pixels, *end = pixel + sheet_count_pixels(sheet);
    while (pixel < end && (pixel->a < encoder->format->min_alpha ||
                           index_table_get(&words, color_encode(encoder->format, *pixel)) >= 0))
        pixel++;
    if (pixel == end)
        return;
    bool is_reserved = palette->transparent != NO_INDEX &&
                       palette->colors[palette->transparent].word == pixel->word;
    print_warning(sheet->path, 0, "%02x%02x%02x %s; such pixels get the nearest palette color",
                  pixel->r, pixel->g, pixel->b,
                  is_reserved ? "is at the transparent index, which --transparent INDEX moves"
                              : "is not in the palette");
}

static bool has_all_output_indices(const struct sheet *sheet)
{
    for (int i = 0; i < MAX_COLORS; i++)
        if (sheet->indices.table.is_used[i] && sheet->output_indices[i] == NO_INDEX)
            return false;
    return sheet->indices.image.pixels;
}

// Overwrites the pixels whose index in the file has an output index, and releases the file's
// indices.
static void apply_output_indices(struct sheet *sheet)
{
    union pixel *indices = sheet->indices.image.pixels;
    if (!indices)
        return;
    if (!sheet->image.pixels)
        sheet->image = sheet->indices.image;
    union pixel *pixels = sheet->image.pixels;
    for (size_t i = 0, count = sheet_count_pixels(sheet); i < count; i++) {
        int index = sheet->output_indices[indices[i].word];
        if (index != NO_INDEX)
            pixels[i].word = index;
    }
    if (indices != pixels)
        free(indices);
    sheet->indices.image.pixels = NULL;
}

static void encode_by_color(struct sheet *sheet, const struct options *options,
                            const struct encoder *encoder)
{
    image_expand_indices(&sheet->image, &sheet->indices);
    union pixel *pixels = sheet->image.pixels, *end = pixels + sheet_count_pixels(sheet);
    if (encoder->palette && options->palette_path)
        warn_about_missing_color(sheet, encoder);
    if (options->mask)
        encode_mask(options->format.min_alpha, pixels, end);
    else if (options->dither)
        dither_image(encoder, &sheet->image);
    else if (encoder->palette)
        encode_indices(encoder, pixels, end);
    else
        encode_colors(encoder, pixels, end);
}

void encode_sheets(struct sheets *sheets, const struct options *options,
                   const struct palette *palette)
{
    struct encoder encoder = {
        .format = &options->format,
        .palette = palette,
        .nearest = palette ? nearest_index_create(palette, &options->format) : NULL,
        .reserves_key = sheets->has_transparency,
        .transparent = options->transparent,
    };
    for (struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count; sheet++) {
        if (!has_all_output_indices(sheet))
            encode_by_color(sheet, options, &encoder);
        apply_output_indices(sheet);
    }
    if (palette)
        nearest_index_free(encoder.nearest);
}
