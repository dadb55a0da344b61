#include "common/image/image.h"
#include "fuzz.h"
#include "lib/files.h"

enum { SCREEN_WIDTH = 6, SCREEN_HEIGHT = 8 };

void parse_fuzzed_file(const char *path)
{
    FILE *stream = open_input(path);
    uint8_t header[SCREEN_HEIGHT + 2] = { 0 };
    if (!fread(header, 1, sizeof header, stream) ||
        (header[SCREEN_WIDTH] | header[SCREEN_WIDTH + 1] << 8) > MAX_FUZZED_SIDE_PX ||
        (header[SCREEN_HEIGHT] | header[SCREEN_HEIGHT + 1] << 8) > MAX_FUZZED_SIDE_PX)
        return;
    if (header[0] == 'G' && is_image(stream))
        image_read(stream, path, NULL);
}
