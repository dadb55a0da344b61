#include "fuzz.h"
#include "img2rom/palette_file.h"
#include "lib/files.h"

void parse_fuzzed_file(const char *path)
{
    if (!is_image(open_input(path))) // images have their own fuzzers
        palette_file_read(path, NULL);
}
