#include "preview.h"

#include "lib/allocate.h"
#include "lib/report.h"
#include "slice.h"

#include <stdlib.h>
#include <string.h>

// `pixel_index` counts through the sliced and concatenated sheets.
static uint32_t read_pixel_value(const struct outputs *outputs, const struct options *options,
                                 size_t pixel_index)
{
    if (options->tile.width) {
        size_t area = (size_t)options->tile.width * options->tile.height;
        uint32_t word = outputs->map.rom.limbs[pixel_index / area];
        int tile_index_bits = outputs->map.tile_index_bits;
        pixel_index =
            word % (1U << tile_index_bits) * area +
            get_mirrored_index(pixel_index % area, options->tile, word >> tile_index_bits);
    }
    return rom_get_field(&outputs->rom, pixel_index / options->pack,
                         (int)(pixel_index % options->pack) * outputs->pixel_bits,
                         outputs->pixel_bits);
}

static void decode_sheet(struct sheet sheet, bool reserves_key, const struct outputs *outputs,
                         const struct options *options)
{
    const struct palette *palette = outputs->palette;
    struct rom colors = palette ? palette_to_rom(palette, options) : (struct rom){ 0 };
    for (size_t i = 0, count = sheet_count_pixels(&sheet); i < count; i++) {
        uint32_t value = read_pixel_value(outputs, options, sheet.start + i);
        union pixel *pixel = &sheet.image.pixels[i];
        if (options->mask)
            *pixel = (union pixel){ .word = value ? UINT32_MAX : 0 };
        else if ((reserves_key && value == options->transparent) ||
                 (palette && palette->is_transparent[value]))
            pixel->word = 0;
        else
            *pixel = color_decode(&options->format, palette ? colors.limbs[value] : value);
    }
    rom_free(&colors);
    sheet_unslice(&sheet, options);
}

struct image preview_decode(const struct outputs *outputs, const struct sheets *sheets,
                            const struct options *options)
{
    // A long animation may be taller than MAX_SIDE_PX, so only the area is limited.
    struct image preview = { .width = 1, .height = 1 };
    for (int i = 0; i < sheets->count; i++) {
        if (sheets->items[i].size.width > preview.width)
            preview.width = sheets->items[i].size.width;
        preview.frame_count += sheets->items[i].size.height * sheets->items[i].frame_count;
    }
    if (image_count_pixels(&preview) > MAX_PIXELS)
        fail(options->preview_path, 0, "%dx%d is too large: the limit is %d megapixels",
             preview.width, preview.frame_count, MAX_PIXELS >> 20);
    preview.pixels = allocate_array(image_count_pixels(&preview), sizeof *preview.pixels);

    union pixel *top = preview.pixels;
    for (int i = 0; i < sheets->count; i++) {
        struct sheet sheet = sheets->items[i];
        sheet.image.pixels = top;
        decode_sheet(sheet, sheets->has_transparency, outputs, options);
        // Move a narrow sheet's rows to the preview's stride, in place, the last row first.
        size_t width = sheet.size.width, row_count = sheet_count_pixels(&sheet) / width;
        for (size_t y = row_count; y-- > 0;) {
            union pixel *row = top + y * preview.width;
            memmove(row, top + y * width, width * sizeof *row);
            memset(row + width, 0, (preview.width - width) * sizeof *row);
        }
        top += row_count * preview.width;
    }
    return preview;
}
