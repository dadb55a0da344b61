#include "bmp_reader.h"

#include "lib/allocate.h"
#include "stb_decoder.h"

#include <stdlib.h>
#include <string.h>

// Offsets in the file. The OS/2 core header has 16-bit dimensions and 3-byte table entries.
enum { DATA_OFFSET = 10, INFO_SIZE = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26, BIT_COUNT = 28 };
enum { CORE_HEIGHT = 20, CORE_BIT_COUNT = 24 };
enum { FILE_HEADER_BYTES = 14, CORE_BYTES = 12, INFO_BYTES = 40, ENTRY_BYTES = 4 };
enum { HEADER_BYTES = FILE_HEADER_BYTES + INFO_BYTES, TABLE_BYTES = MAX_COLORS * ENTRY_BYTES };

struct bmp {
    long table_offset, data_offset;
    int32_t width, height; // `height` is negative if the top row is first
    int bit_count, entry_size;
};

static uint32_t get_little_endian(const uint8_t *bytes, int size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static void put_little_endian(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static struct bmp read_header(const struct input_file *file)
{
    uint8_t header[BIT_COUNT + 2];
    fseek(file->stream, 0, SEEK_SET);
    read_file_bytes(file, header, sizeof header);
    long info_size = get_little_endian(header + INFO_SIZE, 4);
    bool is_core = info_size == CORE_BYTES;
    int dimension_size = is_core ? 2 : 4;
    return (struct bmp){
        .table_offset = FILE_HEADER_BYTES + info_size,
        .data_offset = get_little_endian(header + DATA_OFFSET, 4),
        .width = (int32_t)get_little_endian(header + WIDTH, dimension_size),
        .height =
            (int32_t)get_little_endian(header + (is_core ? CORE_HEIGHT : HEIGHT), dimension_size),
        .bit_count = (int)get_little_endian(header + (is_core ? CORE_BIT_COUNT : BIT_COUNT), 2),
        .entry_size = is_core ? 3 : ENTRY_BYTES,
    };
}

static struct color_table read_color_table(const struct input_file *file, const struct bmp *bmp)
{
    long entry_count = (bmp->data_offset - bmp->table_offset) / bmp->entry_size;
    if (entry_count < 1)
        fail_damaged(file, "missing color table");
    if (entry_count > 1 << bmp->bit_count)
        entry_count = 1 << bmp->bit_count;
    uint8_t bytes[TABLE_BYTES];
    fseek(file->stream, bmp->table_offset, SEEK_SET);
    read_file_bytes(file, bytes, entry_count * bmp->entry_size);
    struct color_table table = color_table_parse(bytes, (int)entry_count, bmp->entry_size);
    for (union pixel *color = table.colors; color < table.colors + entry_count; color++)
        *color = (union pixel){ { color->b, color->g, color->r, color->a } };
    return table;
}

// stb_image returns only colors, so it decodes a copy whose table has gray level i at index i.
static struct image decode_indices(const struct input_file *file, const struct bmp *bmp)
{
    size_t row_size = ((size_t)bmp->width * bmp->bit_count + 31) / 32 * 4;
    size_t data_size = row_size * labs(bmp->height), data_offset = HEADER_BYTES + TABLE_BYTES;
    uint8_t *bytes = allocate_array(data_offset + data_size, 1);
    bytes[0] = 'B';
    bytes[1] = 'M';
    put_little_endian(bytes + DATA_OFFSET, data_offset);
    put_little_endian(bytes + INFO_SIZE, INFO_BYTES);
    put_little_endian(bytes + WIDTH, bmp->width);
    put_little_endian(bytes + HEIGHT, bmp->height);
    bytes[PLANES] = 1;
    bytes[BIT_COUNT] = bmp->bit_count;
    for (size_t i = 0; i < MAX_COLORS; i++)
        memset(bytes + HEADER_BYTES + i * ENTRY_BYTES, (int)i, ENTRY_BYTES);
    fseek(file->stream, bmp->data_offset, SEEK_SET);
    read_file_bytes(file, bytes + data_offset, data_size);
    struct image levels = decode_buffer(file, bytes, data_offset + data_size);
    free(bytes);
    for (size_t i = 0, count = image_count_pixels(&levels); i < count; i++)
        levels.pixels[i].word = levels.pixels[i].r;
    return levels;
}

struct image read_bmp(const struct input_file *file, struct index_plane *indices)
{
    check_header_size(file); // also rejects run-length coding
    struct bmp bmp = read_header(file);
    if (bmp.bit_count > 8)
        return decode_file(file);
    indices->table = read_color_table(file, &bmp);
    indices->image = decode_indices(file, &bmp);
    return mark_used_entries(indices);
}
