// Format detection. stb_image receives only JPEG, BMP and TGA files, which keeps its other
// decoders unreachable: the one for PNM overruns its buffer on 16-bit files.
#include "image.h"

#include "bmp_reader.h"
#include "gif_reader.h"
#include "lib/files.h"
#include "lib/report.h"
#include "orientation.h"
#include "png_reader.h"
#include "stb_decoder.h"

#include <stdlib.h>
#include <string.h>

enum format { UNKNOWN, PNG, JPEG, GIF, BMP, TGA };
static const char *const FORMAT_NAMES[] = { "", "PNG", "JPEG", "GIF", "BMP", "TGA" };

enum { HEADER_BYTES = 18 };

// TGA has no signature. Its second byte, 0 or 1, occurs in no other format that stb supports.
static bool is_tga(const uint8_t *header)
{
    int has_map = header[1], type = header[2] & ~8, bits = header[16];
    return (has_map ? has_map == 1 && type == 1 : type == 2 || type == 3) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static enum format detect_format(FILE *stream)
{
    uint8_t header[HEADER_BYTES] = { 0 };
    rewind(stream);
    size_t length = fread(header, 1, HEADER_BYTES, stream);
    rewind(stream);
    if (length == 0)
        return UNKNOWN;
    if (memcmp(header, "\x89PNG\r\n\x1a\n", 8) == 0)
        return PNG;
    if (memcmp(header, "\xff\xd8\xff", 3) == 0)
        return JPEG;
    if (memcmp(header, "GIF87a", 6) == 0 || memcmp(header, "GIF89a", 6) == 0)
        return GIF;
    if (memcmp(header, "BM", 2) == 0 && header[15] == 0)
        return BMP;
    return is_tga(header) ? TGA : UNKNOWN;
}

bool is_image(FILE *stream)
{
    return detect_format(stream) != UNKNOWN;
}

static struct image read_format(enum format format, const struct input_file *file,
                                struct index_plane *indices)
{
    if (format == PNG)
        return read_png(file, indices);
    if (format == GIF)
        return read_gif(file, indices);
    if (format == BMP)
        return read_bmp(file, indices);
    check_header_size(file);
    struct image image = decode_file(file);
    if (format == JPEG)
        apply_orientation(&image, read_jpeg_orientation(file->stream), file->path);
    return image;
}

struct image image_read(FILE *stream, const char *path, struct index_plane *indices)
{
    enum format format = detect_format(stream);
    if (format == UNKNOWN)
        fail(path, 0, "%s",
             fgetc(stream) == EOF ? "the file is empty" : "not a PNG, JPEG, BMP, TGA or GIF image");
    struct index_plane plane = { 0 };
    struct image image =
        read_format(format, &(struct input_file){ stream, path, FORMAT_NAMES[format] }, &plane);
    fclose(stream);
    if (indices) {
        *indices = plane;
    } else if (image.pixels) {
        free(plane.image.pixels);
    } else {
        image.pixels = plane.image.pixels;
        look_up_colors(&plane, image.pixels);
    }
    return image;
}

struct image image_load(const char *path)
{
    return image_read(open_input(path), path, NULL);
}
