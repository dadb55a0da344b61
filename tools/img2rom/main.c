// img2rom: converts images to ROMs. main() lists the pipeline stages in order.
#include "color_count.h"
#include "describe.h"
#include "encode.h"
#include "layout.h"
#include "lib/files.h"
#include "lib/report.h"
#include "preview.h"
#include "slice.h"

#include <stdlib.h>

static void check_word_width(const struct options *options, int pixel_bits)
{
    if (pixel_bits * options->pack > MAX_WORD_BITS)
        fail_usage("--pack %ld of %d bits per pixel makes words of %ld bits; the limit is %d",
                   options->pack, pixel_bits, pixel_bits * options->pack, MAX_WORD_BITS);
}

static void write_outputs(struct options *options, const struct sheets *sheets,
                          struct outputs *outputs)
{
    if (options->palette_output_path)
        palette_write(outputs->palette, options);
    if (options->map_output_path)
        rom_write_secondary(&options->writer, options->map_output_path, &outputs->map.rom);
    FILE *preview_file = options->preview_path ? open_output(options->preview_path) : NULL;
    struct image preview =
        preview_file ? preview_decode(outputs, sheets, options) : (struct image){ 0 };
    add_header_constants(options, sheets, outputs);
    rom_write(&options->writer, &outputs->rom);

    // The PNG encoder needs memory, and the summary needs only the ROM's size.
    free(outputs->rom.limbs);
    outputs->rom.limbs = NULL;
    if (preview_file)
        image_write(&preview, preview_file);
    free(preview.pixels);
    commit_outputs();
}

int main(int argc, char **argv)
{
    struct options options = { 0 };
    parse_command_line(&options, argc, argv);
    struct sheets sheets = sheets_load(&options);

    struct outputs outputs = { .pixel_bits = options.mask ? 1 : options.format.width };
    if (options.is_indexed) {
        outputs.palette = palette_choose(&options, &sheets);
        outputs.pixel_bits = outputs.palette->bpp;
        if (outputs.palette->transparent != NO_INDEX)
            options.transparent = outputs.palette->transparent;
    }
    check_word_width(&options, outputs.pixel_bits);
    if (outputs.pixel_bits == 1 && !options.mask && !outputs.palette && sheets.has_transparency)
        print_warning(
            sheets.items->path, 0,
            "mono has one value for transparent and one for all else; --bpp 2 keeps more");

    for (int i = 0; i < sheets.count; i++)
        sheet_slice(&sheets.items[i], &options);
    encode_sheets(&sheets, &options, outputs.palette);
    outputs.rom = concatenate_sheets(&sheets, &options, outputs.pixel_bits);
    size_t color_count = count_colors(&outputs.rom, &sheets);
    if (options.tile.width)
        outputs.map = deduplicate_tiles(&outputs.rom, &options);
    pack_words(&outputs.rom, (int)options.pack);

    write_outputs(&options, &sheets, &outputs);
    print_outputs_summary(&options, &sheets, &outputs, color_count);

    rom_free(&outputs.map.rom);
    free(outputs.palette);
    free(sheets.items);
    return EXIT_SUCCESS;
}
