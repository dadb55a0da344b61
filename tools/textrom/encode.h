// Encodes one row of one page as the code string that rtl/video/text_layer.v interprets.
#pragma once

#include "source.h"

enum { END_OF_ROW = 0xbf };

// Each code advances at least half a cell. Add a style code left of the screen, and END_OF_ROW.
enum { MAX_ROW_CODES = 2 * COLUMNS + 2 };

struct row_codes {
    uint8_t codes[MAX_ROW_CODES];
    size_t length; // 0 for a row without text
};

// Fails if two of the row's items collide.
struct row_codes encode_row(const struct text_source *source, int page, int row);
