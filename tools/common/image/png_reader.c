#include "png_reader.h"

#include "apng.h"
#include "orientation.h"

#include <string.h>

// Offsets in the file, whose first chunk is IHDR.
enum { IHDR_TYPE = 12, IHDR_WIDTH = 16, IHDR_HEIGHT = 20, IHDR_SIZE_END = 24 };

struct chunk_state {
    struct apng apng;
    int orientation;
};

static void read_from_file(png_structp png, png_bytep bytes, size_t count)
{
    read_file_bytes(png_get_io_ptr(png), bytes, count);
}

// libpng's user chunk callback. Returning 0 for a critical chunk makes libpng reject the file.
static int handle_chunk(png_structp png, png_unknown_chunkp chunk)
{
    struct chunk_state *state = png_get_user_chunk_ptr(png);
    if (strcmp((const char *)chunk->name, "eXIf") == 0 && chunk->size)
        state->orientation = parse_exif_orientation(chunk->data, chunk->size);
    apng_parse_chunk(&state->apng, chunk);
    bool is_ancillary = chunk->name[0] >= 'a';
    return is_ancillary;
}

// png_read_info() returns only at the first IDAT chunk, and the limits apply before that.
static void check_ihdr_limits(const struct input_file *file)
{
    uint8_t header[IHDR_SIZE_END];
    read_file_bytes(file, header, sizeof header);
    if (memcmp(header + IHDR_TYPE, "CgBI", 4) == 0)
        fail(file->path, 0, "Apple's CgBI variant of PNG is unsupported: save a standard PNG");
    if (memcmp(header + IHDR_TYPE, "IHDR", 4) != 0)
        fail_damaged(file, "the first chunk is not IHDR");
    image_check_limits(file->path, png_get_uint_32(header + IHDR_WIDTH),
                       png_get_uint_32(header + IHDR_HEIGHT), 1);
}

struct image read_png(const struct input_file *file, struct index_plane *indices)
{
    check_ihdr_limits(file);
    struct png_codec reader = create_png_reader(file);
    struct chunk_state state = { .apng = { .file = file, .reader = reader }, .orientation = 1 };
    // One fdAT chunk may exceed libpng's default limit, but not the size of the file.
    size_t file_size = (size_t)get_file_size(file);
    if (file_size > png_get_chunk_malloc_max(reader.png))
        png_set_chunk_malloc_max(reader.png, file_size);
    png_set_read_fn(reader.png, (void *)file, read_from_file);
    png_set_read_user_chunk_fn(reader.png, &state, handle_chunk);

    png_read_info(reader.png, reader.info);
    struct image image = decode_png_pixels(reader, indices);
    bool is_animated = state.apng.animation.image.pixels;
    state.apng.is_after_default_image = true;
    if (is_animated)
        apng_add_default_image(&state.apng, &image, indices);
    png_read_end(reader.png, reader.info);
    if (is_animated)
        image = apng_finish(&state.apng, indices);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);

    apply_orientation(&image, state.orientation, file->path);
    apply_orientation(&indices->image, state.orientation, file->path);
    return image;
}
