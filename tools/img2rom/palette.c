#include "palette.h"

#include "lib/allocate.h"
#include "lib/report.h"
#include "palette_file.h"
#include "quantize.h"
#include "source_indices.h"

#include <stdlib.h>

// Lists the opaque colors, rounded to the format, in order of appearance. Stops at `capacity` + 1.
static int list_colors(const struct sheets *sheets, const struct color_format *format, int capacity,
                       union pixel *colors)
{
    struct index_table words = { 0 };
    uint32_t pixel_cache[INDEX_TABLE_SLOTS] = {
        0
    }; // recent pixels; 0 is transparent, and needs no entry
    int count = 0;
    for (const struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count;
         sheet++) {
        const union pixel *pixel = sheet->image.pixels;
        for (const union pixel *end = pixel + image_count_pixels(&sheet->image); pixel < end;
             pixel++) {
            uint32_t *cached_word = &pixel_cache[hash_word(pixel->word, INDEX_TABLE_BITS)];
            if (*cached_word == pixel->word)
                continue;
            *cached_word = pixel->word;
            uint32_t word = color_encode(format, *pixel);
            if (pixel->a < format->min_alpha || index_table_get(&words, word) >= 0)
                continue;
            if (count == capacity)
                return capacity + 1;
            index_table_put(&words, word, count);
            colors[count++] = color_decode(format, word);
        }
    }
    return count;
}

// Fills the entries in order, omitting `skipped_index`.
static void store_colors(struct palette *palette, const union pixel *colors, int count,
                         int skipped_index)
{
    for (int i = 0; i < count; i++)
        palette->colors[i + (skipped_index != NO_INDEX && i >= skipped_index)] = colors[i];
}

static void build_from_pixels(struct palette *palette, const struct options *options,
                              struct sheets *sheets)
{
    for (int i = 0; i < sheets->count; i++)
        image_expand_indices(&sheets->items[i].image, &sheets->items[i].indices);
    union pixel colors[MAX_COLORS];
    int capacity = (1 << palette->bpp) - (palette->transparent != NO_INDEX);
    int count = list_colors(sheets, &options->format, capacity, colors);
    palette->is_exact = count <= capacity;
    if (!palette->is_exact) {
        count = capacity;
        quantize_colors(sheets, &options->format, colors, count);
        print_warning(sheets->items->path, 0,
                      "more %s colors than --bpp %d holds%s: quantized to %d", options->format.name,
                      palette->bpp, palette->transparent == NO_INDEX ? "" : " beside transparent",
                      count);
    }
    store_colors(palette, colors, count, palette->transparent);
}

// An image's colors in order of appearance. Colors that round alike stay distinct if they fit,
// so that the indices do not depend on --color.
static void collect_image_colors(struct palette *palette, const struct options *options,
                                 struct image image)
{
    bool reserves_index =
        options->has_index_option || has_transparency(&image, options->format.min_alpha);
    struct sheets sheets = { .items = &(struct sheet){ .image = image }, .count = 1 };
    struct color_format unrounded;
    color_format_init(&unrounded, options->format.bits[ALPHA] ? "rgba8888" : "rgb888");

    union pixel colors[MAX_COLORS];
    int capacity = (options->bpp ? 1 << options->bpp : MAX_COLORS) - reserves_index;
    int count = list_colors(&sheets, &unrounded, capacity, colors);
    if (count > capacity)
        count = list_colors(&sheets, &options->format, capacity, colors);
    if (count > capacity)
        fail(options->palette_path, 0, "more than the %d colors that the palette holds", capacity);
    store_colors(palette, colors, count, reserves_index ? options->transparent_index : NO_INDEX);
}

static void copy_palette_pixels(struct palette *palette, const struct options *options,
                                struct image file)
{
    if (is_color_list(&file)) {
        for (size_t i = 0; i < image_count_pixels(&file); i++)
            if (file.pixels[i].a >= options->format.min_alpha)
                palette->colors[i] = file.pixels[i];
    } else {
        collect_image_colors(palette, options, file);
    }
}

static void build_from_file(struct palette *palette, const struct options *options,
                            struct sheets *sheets)
{
    struct index_plane indices = { 0 };
    struct image file =
        palette_file_read(options->palette_path, options->renumber ? NULL : &indices);
    image_expand_indices(&file, &indices);
    if (!indices.table.entry_count || !copy_palette_table(palette, options, sheets, &indices))
        copy_palette_pixels(palette, options, file);
    free(indices.image.pixels);
    free(file.pixels);

    int entry_count = 0, opaque_count = 0;
    for (int i = 0; i < MAX_COLORS; i++)
        if (palette->colors[i].a || i == palette->transparent)
            entry_count = i + 1;
    if (palette->bpp && entry_count > 1 << palette->bpp)
        fail(options->palette_path, 0, "%d entries, but --bpp %d holds %d", entry_count,
             palette->bpp, 1 << palette->bpp);
    if (!palette->bpp)
        palette->bpp = get_smallest_bpp(entry_count);

    match_source_indices(palette, options, sheets);
    for (int i = 0; i < MAX_COLORS; i++)
        opaque_count += is_opaque_entry(palette, i);
    if (opaque_count == 0)
        fail(options->palette_path, 0, "no color is left for opaque pixels");
}

struct palette *palette_choose(const struct options *options, struct sheets *sheets)
{
    struct palette *palette = allocate_array(1, sizeof *palette);
    palette->bpp = options->bpp;
    palette->transparent = sheets->has_transparency || options->has_index_option
                               ? options->transparent_index
                               : NO_INDEX;
    if (options->palette_path)
        build_from_file(palette, options, sheets);
    else if (!keep_source_indices(palette, options, sheets))
        build_from_pixels(palette, options, sheets);

    for (int i = 0; i < MAX_COLORS; i++) {
        union pixel color = palette->colors[i];
        if (is_opaque_entry(palette, i))
            index_table_put(&palette->lookup,
                            palette->is_exact ? color_encode(&options->format, color) : color.word,
                            i);
    }
    return palette;
}

struct rom palette_to_rom(const struct palette *palette, const struct options *options)
{
    const struct color_format *format = &options->format;
    struct rom rom = rom_create(format->width, (size_t)1 << palette->bpp);
    for (int i = 0; i < (int)rom.depth; i++) {
        if (palette->colors[i].a)
            rom.limbs[i] = color_encode(format, palette->colors[i]);
        else if (palette->is_transparent[i] ||
                 i == (options->palette_path ? (int)options->transparent : palette->transparent))
            rom.limbs[i] = options->key_word;
    }
    return rom;
}

void palette_write(const struct palette *palette, const struct options *options)
{
    if (has_extension(options->palette_output_path, "png")) {
        struct image swatch = { 1 << palette->bpp, 1, 1, (union pixel *)palette->colors };
        image_save(&swatch, options->palette_output_path);
        return;
    }
    struct rom rom = palette_to_rom(palette, options);
    rom_write_secondary(&options->writer, options->palette_output_path, &rom);
    rom_free(&rom);
}
