#include "common/image/image.h"
#include "fuzz.h"
#include "lib/files.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD_BYTES = 12, IHDR_WIDTH = 16, IHDR_HEIGHT = 20 };
enum { MAX_FUZZED_FRAMES = 64 };

void parse_fuzzed_file(const char *path)
{
    static uint8_t bytes[1 << 12];
    size_t size = fread(bytes, 1, sizeof bytes, open_input(path));
    if (size < IHDR_HEIGHT + 4 || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0 ||
        png_get_uint_32(bytes + IHDR_WIDTH) > MAX_FUZZED_SIDE_PX ||
        png_get_uint_32(bytes + IHDR_HEIGHT) > MAX_FUZZED_SIDE_PX)
        return;

    // Recompute each CRC, or no mutation would get past libpng.
    for (size_t offset = SIGNATURE_BYTES; offset + CHUNK_OVERHEAD_BYTES <= size;) {
        size_t length = png_get_uint_32(bytes + offset);
        uint8_t *type = bytes + offset + 4, *data = type + 4;
        offset += CHUNK_OVERHEAD_BYTES + length;
        if (offset > size)
            break;
        if (memcmp(type, "acTL", 4) == 0 && png_get_uint_32(data) > MAX_FUZZED_FRAMES)
            return;
        png_save_uint_32(data + length, crc32(0, type, length + 4));
    }
    static FILE *stream; // image_read() closes it, unless it fails
    if (stream)
        fclose(stream);
    stream = fmemopen(bytes, size, "rb");
    image_read(stream, path, NULL);
    stream = NULL;
}
