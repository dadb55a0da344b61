// giflib parses the records and decompresses the frames; animation.c composites them. DGifSlurp()
// would decode every frame before their total size could be checked against the limit.
#include "gif_reader.h"

#include "animation.h"
#include "lib/allocate.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

struct frame_record {
    GraphicsControlBlock control;
    long start_offset, end_offset; // in the file, of its image descriptor and pixel data
};

static int read_from_file(GifFileType *gif, GifByteType *bytes, int count)
{
    read_file_bytes(gif->UserData, bytes, count);
    return count;
}

static void check_status(const GifFileType *gif, int status)
{
    if (status != GIF_OK)
        fail_damaged(gif->UserData, gif->Error ? GifErrorString(gif->Error) : "invalid record");
}

static void read_extension(GifFileType *gif, GraphicsControlBlock *control)
{
    int label;
    GifByteType *block; // its length, then its data
    check_status(gif, DGifGetExtension(gif, &label, &block));
    if (label == GRAPHICS_EXT_FUNC_CODE &&
        (!block || DGifExtensionToGCB(block[0], block + 1, control) != GIF_OK))
        fail_damaged(gif->UserData, "invalid graphic control extension");
    while (block)
        check_status(gif, DGifGetExtensionNext(gif, &block));
}

// Reads past the next frame without decompressing it. Returns false at the trailer.
static bool scan_frame(GifFileType *gif, struct frame_record *record)
{
    const struct input_file *file = gif->UserData;
    record->control = (GraphicsControlBlock){ .TransparentColor = NO_TRANSPARENT_COLOR };
    GifRecordType type;
    do {
        check_status(gif, DGifGetRecordType(gif, &type));
        if (type == EXTENSION_RECORD_TYPE)
            read_extension(gif, &record->control);
    } while (type == EXTENSION_RECORD_TYPE);
    if (type == TERMINATE_RECORD_TYPE)
        return false;

    record->start_offset = ftell(file->stream);
    check_status(gif, DGifGetImageHeader(gif));
    GifByteType *block;
    do
        check_status(gif, DGifGetCodeNext(gif, &block));
    while (block);
    record->end_offset = ftell(file->stream);
    return true;
}

static int count_frames(GifFileType *gif)
{
    const struct input_file *file = gif->UserData;
    const GifImageDesc *region = &gif->Image;
    int frame_count = 0;
    for (struct frame_record record; scan_frame(gif, &record);) {
        image_check_limits(file->path, gif->SWidth, gif->SHeight, ++frame_count);
        if (region->Width == 0 || region->Height == 0 ||
            region->Left + region->Width > gif->SWidth ||
            region->Top + region->Height > gif->SHeight)
            fail_damaged(file, format_string("frame %d is not within the image", frame_count));
    }
    if (frame_count == 0)
        fail(file->path, 0, "the GIF file has no frame");
    return frame_count;
}

// Returns the frame's LZW minimum code size.
static int seek_to_pixel_data(GifFileType *gif, const struct frame_record *record)
{
    const struct input_file *file = gif->UserData;
    fseek(file->stream, record->start_offset, SEEK_SET);
    check_status(gif, DGifGetImageHeader(gif));
    fseek(file->stream, -1, SEEK_CUR); // giflib has read that byte, and keeps it private
    return getc(file->stream);
}

// DGifGetLine() returns arbitrary pixels for an undefined LZW code, and no error.
static void check_lzw_codes(GifFileType *gif, int min_code_size)
{
    int clear_code = 1 << min_code_size, code;
    if (DGifGetLZCodes(gif, &code) != GIF_OK || code < 0)
        return;
    if (code != clear_code)
        fail_damaged(gif->UserData, "no LZW clear code");
    // Each code after a clear code defines one more, which the next may already use.
    for (int max_code = clear_code + 1; DGifGetLZCodes(gif, &code) == GIF_OK && code >= 0;) {
        if (code > max_code)
            fail_damaged(gif->UserData, format_string("undefined LZW code %d", code));
        max_code = code == clear_code ? clear_code + 1 : max_code + 1;
    }
}

// Returns false, with `gif->Error` set, if it cannot decompress every row.
static bool decompress_rows(GifFileType *gif, uint8_t *indices)
{
    static const struct pass {
        int first_row, row_step;
    } SEQUENTIAL[] = { { 0, 1 }, { 0 } },
      INTERLACED[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0 } };
    const GifImageDesc *region = &gif->Image;
    for (const struct pass *pass = region->Interlace ? INTERLACED : SEQUENTIAL; pass->row_step;
         pass++)
        for (int y = pass->first_row; y < region->Height; y += pass->row_step)
            if (DGifGetLine(gif, indices + (size_t)y * region->Width, region->Width) != GIF_OK)
                return false;
    return true;
}

// If the frame has a transparent index, missing pixels and indices beyond its color table are
// transparent. Otherwise they are errors.
static struct index_plane decode_frame(GifFileType *gif, const struct frame_record *record)
{
    const struct input_file *file = gif->UserData;
    check_lzw_codes(gif, seek_to_pixel_data(gif, record));
    seek_to_pixel_data(gif, record);
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    if (!map)
        fail_damaged(file, "missing color table");
    struct index_plane plane = {
        color_table_parse((const uint8_t *)map->Colors, map->ColorCount, sizeof *map->Colors),
        image_create(file->path, gif->Image.Width, gif->Image.Height, 1),
    };
    int transparent_index = record->control.TransparentColor;
    bool has_transparency = transparent_index != NO_TRANSPARENT_COLOR;
    if (has_transparency)
        plane.table.colors[transparent_index].word = 0;

    size_t pixel_count = image_count_pixels(&plane.image);
    uint8_t *indices = memset(allocate_array(pixel_count, 1), transparent_index, pixel_count);
    if (!decompress_rows(gif, indices)) {
        if (gif->Error != D_GIF_ERR_EOF_TOO_SOON && ftell(file->stream) != record->end_offset)
            check_status(gif, GIF_ERROR);
        if (!has_transparency)
            fail_damaged(file, "a frame lacks pixels");
    }
    for (size_t i = 0; i < pixel_count; i++) {
        bool is_in_table = indices[i] < map->ColorCount;
        if (!is_in_table && !has_transparency)
            fail_damaged(file, format_string("index %d in a color table of %d entries", indices[i],
                                             map->ColorCount));
        plane.image.pixels[i].word = is_in_table ? indices[i] : (uint32_t)NO_INDEX;
    }
    free(indices);
    fseek(file->stream, record->end_offset, SEEK_SET);
    return plane;
}

static enum disposal get_disposal(const GraphicsControlBlock *control)
{
    return control->DisposalMode == DISPOSE_BACKGROUND ? DISPOSAL_BACKGROUND
           : control->DisposalMode == DISPOSE_PREVIOUS ? DISPOSAL_PREVIOUS
                                                       : DISPOSAL_NONE;
}

struct image read_gif(const struct input_file *file, struct index_plane *indices)
{
    int error = D_GIF_ERR_NO_SCRN_DSCR;
    GifFileType *gif = DGifOpen((void *)file, read_from_file, &error);
    if (!gif)
        fail_damaged(file, GifErrorString(error));
    image_check_limits(file->path, gif->SWidth, gif->SHeight, 1);

    long first_record_offset = ftell(file->stream);
    struct animation animation = {
        .image = image_create(file->path, gif->SWidth, gif->SHeight, count_frames(gif)),
    };
    fseek(file->stream, first_record_offset, SEEK_SET);
    struct frame_record record;
    while (animation.frame_index < animation.image.frame_count && scan_frame(gif, &record)) {
        struct index_plane plane = decode_frame(gif, &record);
        struct image frame = mark_used_entries(&plane);
        struct frame_control control = { gif->Image.Left, gif->Image.Top,
                                         get_disposal(&record.control), .blends = true };
        animation_draw_frame(&animation, control, &frame, &plane);
    }
    DGifCloseFile(gif, &error);
    return animation_finish(&animation, indices);
}
