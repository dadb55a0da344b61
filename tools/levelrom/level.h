// The parser for a Bricks level's text file. levelrom and cardimage share it.
#pragma once

#include <stdint.h>

enum { LEVEL_ROWS = 16, LEVEL_COLUMNS = 16 };

struct level {
    uint8_t cells[LEVEL_ROWS][LEVEL_COLUMNS]; // the BRICK_ values of rtl/games/bricks/bricks.vh
};

// Parses the file at `path`; omitted rows are empty. Exits with an error message on an invalid row
// or cell, and on a level that cannot be cleared.
struct level level_read(const char *path);
