#include "apng.h"

#include "lib/allocate.h"

#include <stdlib.h>
#include <string.h>

// Sizes and offsets from the APNG specification.
enum { ACTL_BYTES = 8, FCTL_BYTES = 26, SEQUENCE_BYTES = 4 };
enum { FCTL_WIDTH = 4, FCTL_HEIGHT = 8, FCTL_LEFT = 12, FCTL_TOP = 16 };
enum { FCTL_DISPOSE_OP = 24, FCTL_BLEND_OP = 25 };

// ---- Decoding a frame ----

static void append_bytes(struct byte_buffer *buffer, const uint8_t *bytes, size_t count)
{
    if (buffer->size + count >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + count);
        buffer->bytes = reallocate_array(buffer->bytes, buffer->capacity, 1);
    }
    memcpy(buffer->bytes + buffer->size, bytes, count);
    buffer->size += count;
}

static void write_to_buffer(png_structp png, png_bytep bytes, size_t count)
{
    append_bytes(png_get_io_ptr(png), bytes, count);
}

static void read_from_buffer(png_structp png, png_bytep bytes, size_t count)
{
    struct byte_buffer *buffer = png_get_io_ptr(png);
    if (count > buffer->size - buffer->read_offset)
        png_error(png, "a frame lacks pixels");
    memcpy(bytes, buffer->bytes + buffer->read_offset, count);
    buffer->read_offset += count;
}

// A PNG of the pending frame, with the pixel format, PLTE and tRNS of the whole file.
static struct byte_buffer write_frame_as_png(const struct apng *apng)
{
    struct png_codec reader = apng->reader, writer = create_png_writer(apng->file);
    struct byte_buffer buffer = { 0 };
    png_set_write_fn(writer.png, &buffer, write_to_buffer, NULL);

    int bit_depth, color_type, interlace_type, count;
    png_get_IHDR(reader.png, reader.info, NULL, NULL, &bit_depth, &color_type, &interlace_type,
                 NULL, NULL);
    png_set_IHDR(writer.png, writer.info, apng->frame_size.width, apng->frame_size.height,
                 bit_depth, color_type, interlace_type, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_colorp entries;
    if (color_type == PNG_COLOR_TYPE_PALETTE &&
        png_get_PLTE(reader.png, reader.info, &entries, &count))
        png_set_PLTE(writer.png, writer.info, entries, count);
    png_bytep alphas = NULL;
    png_color_16p transparent_color = NULL;
    if (png_get_tRNS(reader.png, reader.info, &alphas, &count, &transparent_color))
        png_set_tRNS(writer.png, writer.info, alphas, count, transparent_color);

    png_write_info(writer.png, writer.info);
    png_write_chunk(writer.png, (png_const_bytep) "IDAT", apng->frame_data.bytes,
                    apng->frame_data.size);
    png_write_chunk(writer.png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&writer.png, &writer.info);
    return buffer;
}

static void draw_pending_frame(struct apng *apng)
{
    if (!apng->has_pending_frame)
        return;
    if (apng->frame_data.size == 0)
        fail_damaged(apng->file, "a frame has no pixel data");
    struct byte_buffer buffer = write_frame_as_png(apng);
    struct png_codec reader = create_png_reader(apng->file);
    png_set_read_fn(reader.png, &buffer, read_from_buffer);
    png_read_info(reader.png, reader.info);
    struct index_plane indices = { 0 };
    struct image frame = decode_png_pixels(reader, &indices);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(buffer.bytes);

    animation_draw_frame(&apng->animation, apng->frame_control, &frame, &indices);
    apng->has_pending_frame = false;
    apng->frame_data.size = 0;
}

// ---- Chunks ----

static void check_chunk_size(const struct apng *apng, const png_unknown_chunk *chunk,
                             size_t min_size, size_t max_size)
{
    if (chunk->size < min_size || chunk->size > max_size)
        fail_damaged(apng->file, format_string("%s chunk of %zu bytes", chunk->name, chunk->size));
}

static void check_sequence_number(struct apng *apng, const png_unknown_chunk *chunk)
{
    if (png_get_uint_32(chunk->data) != apng->sequence_number++)
        fail_damaged(apng->file, "fcTL and fdAT chunks out of sequence");
}

static void parse_actl(struct apng *apng, const png_unknown_chunk *chunk)
{
    check_chunk_size(apng, chunk, ACTL_BYTES, ACTL_BYTES);
    uint32_t frame_count = png_get_uint_32(chunk->data);
    if (apng->animation.image.pixels || frame_count == 0)
        fail_damaged(apng->file, "a second acTL chunk, or one that declares 0 frames");
    struct png_codec reader = apng->reader;
    apng->animation.image =
        image_create(apng->file->path, png_get_image_width(reader.png, reader.info),
                     png_get_image_height(reader.png, reader.info), frame_count);
}

static void parse_fctl(struct apng *apng, const png_unknown_chunk *chunk)
{
    check_chunk_size(apng, chunk, FCTL_BYTES, FCTL_BYTES);
    check_sequence_number(apng, chunk);
    draw_pending_frame(apng);

    const uint8_t *data = chunk->data;
    const struct image *canvas = &apng->animation.image;
    int64_t width = png_get_uint_32(data + FCTL_WIDTH), left = png_get_uint_32(data + FCTL_LEFT);
    int64_t height = png_get_uint_32(data + FCTL_HEIGHT), top = png_get_uint_32(data + FCTL_TOP);
    if (width == 0 || height == 0 || left + width > canvas->width || top + height > canvas->height)
        fail_damaged(apng->file, format_string("frame %d is not within the image",
                                               apng->animation.frame_index + 1));
    if (data[FCTL_DISPOSE_OP] > DISPOSAL_PREVIOUS || data[FCTL_BLEND_OP] > 1)
        fail_damaged(apng->file, "unknown dispose_op or blend_op");
    if (apng->animation.frame_index == canvas->frame_count)
        fail_damaged(apng->file, "more frames than acTL declares");

    apng->has_pending_frame = true;
    apng->frame_size = (struct size){ (int)width, (int)height };
    apng->frame_control =
        (struct frame_control){ (int)left, (int)top, data[FCTL_DISPOSE_OP], data[FCTL_BLEND_OP] };
}

static void parse_fdat(struct apng *apng, const png_unknown_chunk *chunk)
{
    check_chunk_size(apng, chunk, SEQUENCE_BYTES, SIZE_MAX);
    check_sequence_number(apng, chunk);
    if (!apng->has_pending_frame || !apng->is_after_default_image)
        fail_damaged(apng->file, "fdAT before its fcTL or before IDAT");
    append_bytes(&apng->frame_data, chunk->data + SEQUENCE_BYTES, chunk->size - SEQUENCE_BYTES);
}

// A file is animated only if acTL precedes IDAT.
void apng_parse_chunk(struct apng *apng, const png_unknown_chunk *chunk)
{
    const char *type = (const char *)chunk->name;
    if (strcmp(type, "acTL") == 0 && !apng->is_after_default_image)
        parse_actl(apng, chunk);
    else if (strcmp(type, "fcTL") == 0 && apng->animation.image.pixels)
        parse_fctl(apng, chunk);
    else if (strcmp(type, "fdAT") == 0 && apng->animation.image.pixels)
        parse_fdat(apng, chunk);
}

void apng_add_default_image(struct apng *apng, struct image *image, struct index_plane *indices)
{
    if (!apng->has_pending_frame) {
        free(image->pixels);
        free(indices->image.pixels);
        return;
    }
    if (apng->frame_size.width != image->width || apng->frame_size.height != image->height)
        fail_damaged(apng->file, "fcTL and IHDR differ in the size of frame 1");
    animation_draw_frame(&apng->animation, apng->frame_control, image, indices);
    apng->has_pending_frame = false;
}

struct image apng_finish(struct apng *apng, struct index_plane *indices)
{
    struct animation *animation = &apng->animation;
    draw_pending_frame(apng);
    free(apng->frame_data.bytes);
    if (animation->frame_index != animation->image.frame_count)
        fail_damaged(apng->file,
                     format_string("acTL declares %d frames, and the file has %d",
                                   animation->image.frame_count, animation->frame_index));
    return animation_finish(animation, indices);
}
