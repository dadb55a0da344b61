#include "orientation.h"

#include "lib/allocate.h"
#include "lib/report.h"

#include <libexif/exif-loader.h>
#include <stdlib.h>
#include <string.h>

// Releases `data`, which may be NULL.
static int extract_orientation(ExifData *data)
{
    if (!data)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                          ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                          : 1;
    exif_data_unref(data);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

int read_jpeg_orientation(FILE *jpeg)
{
    ExifLoader *loader = exif_loader_new();
    if (!loader)
        fail(NULL, 0, "out of memory");
    rewind(jpeg);
    unsigned char block[1024];
    for (size_t count; (count = fread(block, 1, sizeof block, jpeg)) > 0;)
        if (!exif_loader_write(loader, block, (unsigned)count))
            break;
    ExifData *data = exif_loader_get_data(loader);
    exif_loader_unref(loader);
    return extract_orientation(data);
}

int parse_exif_orientation(const uint8_t *bytes, size_t size)
{
    // libexif requires the identifier of a JPEG's APP1 segment, which eXIf should omit.
    static const uint8_t IDENTIFIER[] = { 'E', 'x', 'i', 'f', 0, 0 };
    bool has_identifier =
        size >= sizeof IDENTIFIER && memcmp(bytes, IDENTIFIER, sizeof IDENTIFIER) == 0;
    size_t offset = has_identifier ? 0 : sizeof IDENTIFIER;
    uint8_t *segment = allocate_array(offset + size, 1);
    memcpy(segment, IDENTIFIER, offset);
    memcpy(segment + offset, bytes, size);
    ExifData *data = exif_data_new_from_data(segment, (unsigned)(offset + size));
    free(segment);
    return extract_orientation(data);
}

void apply_orientation(struct image *image, int orientation, const char *path)
{
    // The mapping from output coordinates to those of the stored image, for each orientation.
    static const struct {
        bool flips_x, flips_y, transposes;
    } TRANSFORMS[] = {
        [2] = { 1, 0, 0 }, [3] = { 1, 1, 0 }, [4] = { 0, 1, 0 }, [5] = { 0, 0, 1 },
        [6] = { 0, 1, 1 }, [7] = { 1, 1, 1 }, [8] = { 1, 0, 1 },
    };
    if (orientation == 1)
        return;

    bool transposes = TRANSFORMS[orientation].transposes;
    if (!image->pixels) {
        if (transposes)
            *image = (struct image){ image->height, image->width, image->frame_count, NULL };
        return;
    }
    struct image oriented =
        image_create(path, transposes ? image->height : image->width,
                     transposes ? image->width : image->height, image->frame_count);
    union pixel *destination = oriented.pixels;
    for (int y = 0; y < oriented.height * oriented.frame_count; y++) {
        size_t first_row = (size_t)(y / oriented.height) * image->height;
        int frame_y = y % oriented.height;
        for (int x = 0; x < oriented.width; x++) {
            int column = transposes ? frame_y : x, row = transposes ? x : frame_y;
            if (TRANSFORMS[orientation].flips_x)
                column = image->width - 1 - column;
            if (TRANSFORMS[orientation].flips_y)
                row = image->height - 1 - row;
            *destination++ = image->pixels[(first_row + row) * image->width + column];
        }
    }
    free(image->pixels);
    *image = oriented;
}
