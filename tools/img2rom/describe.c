#include "describe.h"

#include "lib/report.h"

static struct size get_frame_size(const struct options *options, const struct sheet *sheet)
{
    return options->frame.width ? options->frame : sheet->size;
}

static long count_frames(const struct options *options, const struct sheets *sheets)
{
    long frame_count = 0;
    for (const struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count;
         sheet++) {
        struct size frame = get_frame_size(options, sheet);
        frame_count += (long)sheet_count_pixels(sheet) / frame.width / frame.height;
    }
    return frame_count;
}

static void add_offset_constants(struct options *options, const struct sheets *sheets)
{
    size_t pixels_per_word = options->tile.width
                                 ? (size_t)options->tile.width * options->tile.height
                                 : (size_t)options->pack;
    for (const struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count; sheet++)
        header_add_file_constant(&options->writer, sheet->path, "OFFSET",
                                 (long long)(sheet->start / pixels_per_word));
}

void add_header_constants(struct options *options, const struct sheets *sheets,
                          const struct outputs *outputs)
{
    struct rom_writer *writer = &options->writer;
    struct size size = sheets->items->size, frame = get_frame_size(options, sheets->items);
    header_add_constant(writer, "IMAGE_WIDTH", size.width);
    header_add_constant(writer, "IMAGE_HEIGHT", size.height);
    header_add_constant(writer, "FRAMES", count_frames(options, sheets));
    header_add_constant(writer, "FRAME_WIDTH", frame.width);
    header_add_constant(writer, "FRAME_HEIGHT", frame.height);
    header_add_constant(writer, "PIXEL_BITS", outputs->pixel_bits);
    header_add_constant(writer, "PACK", options->pack);
    header_add_constant(writer, "TRANSPARENT", options->transparent);
    if (options->tile.width) {
        header_add_constant(writer, "TILES", (long long)outputs->map.tile_count);
        header_add_constant(writer, "TILE_WIDTH", options->tile.width);
        header_add_constant(writer, "TILE_HEIGHT", options->tile.height);
        header_add_constant(writer, "TILE_NUMBER_BITS", outputs->map.tile_index_bits);
        header_add_constant(writer, "MAP_COLUMNS", frame.width / options->tile.width);
        header_add_constant(writer, "MAP_ROWS", frame.height / options->tile.height);
        header_add_constant(writer, "MAP_WIDTH", outputs->map.rom.width);
        header_add_constant(writer, "MAP_DEPTH", (long long)outputs->map.rom.depth);
    }
    if (sheets->count > 1)
        add_offset_constants(options, sheets);
}

void print_outputs_summary(const struct options *options, const struct sheets *sheets,
                           const struct outputs *outputs, size_t color_count)
{
    char others[32] = "", frames[32] = "", tiles[32] = "", map[160] = "";
    if (sheets->count > 1)
        snprintf(others, sizeof others, " and %d more", sheets->count - 1);
    if (count_frames(options, sheets) > sheets->count)
        snprintf(frames, sizeof frames, ", %ld frames", count_frames(options, sheets));
    if (options->tile.width) {
        snprintf(tiles, sizeof tiles, ", %zu distinct tiles", outputs->map.tile_count);
        snprintf(map, sizeof map, "; map of %s",
                 rom_describe(&(struct rom_writer){ 0 }, &outputs->map.rom));
    }
    const char *note = options->is_indexed && !options->palette_output_path
                           ? "; the words are palette indices, and no --palette-out was given"
                           : "";
    print_summary(sheets->items->path, "%dx%d%s%s%s, %zu color%s, %s%s%s",
                  sheets->items->size.width, sheets->items->size.height, others, frames, tiles,
                  color_count, color_count == 1 ? "" : "s",
                  rom_describe(&options->writer, &outputs->rom), map, note);
}
