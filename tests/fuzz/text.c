#include "fuzz.h"
#include "textrom/encode.h"

#include <assert.h>

void parse_fuzzed_file(const char *path)
{
    struct text_source source = text_source_load(path, NULL, MAX_DIGITS);
    for (int page = 0; page < source.page_count; page++)
        for (int row = 0; row < ROWS; row++)
            assert(encode_row(&source, page, row).length <= MAX_ROW_CODES);
}
