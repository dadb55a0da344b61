#include "level.h"

#include "lib/parse.h"
#include "lib/report.h"
#include "lib/text_file.h"

#include <ctype.h>
#include <string.h>

// A cell's value is the index of its symbol in this string.
static const char cell_symbols[] = ".roygbp?123x";
enum { BRICK_EMPTY = 0, BRICK_STONE = 11 };

// `column` counts from 0; messages count cells from 1.
static uint8_t parse_cell(const struct text_file *file, unsigned char symbol, int column)
{
    const char *match = strchr(cell_symbols, tolower(symbol));
    if (match)
        return (uint8_t)(match - cell_symbols);
    if (isgraph(symbol))
        fail(file->path, file->line_number, "cell %d is '%c'; expected one of %s", column + 1,
             symbol, cell_symbols);
    fail(file->path, file->line_number,
         "cell %d is not a printable ASCII character; expected one of %s", column + 1,
         cell_symbols);
}

static void parse_row(const struct text_file *file, const char *line, uint8_t cells[LEVEL_COLUMNS])
{
    int cell_count = 0;
    for (; *line; line++) {
        unsigned char symbol = (unsigned char)*line;
        if (isspace(symbol))
            continue;
        uint8_t cell = parse_cell(file, symbol, cell_count);
        if (cell_count < LEVEL_COLUMNS)
            cells[cell_count] = cell;
        cell_count++;
    }
    if (cell_count != LEVEL_COLUMNS)
        fail(file->path, file->line_number, "the row has %d cells; expected %d", cell_count,
             LEVEL_COLUMNS);
}

// Flood fill from below the grid: a ball can pass through every cell except a stone.
static void mark_reachable_cells(const struct level *level,
                                 bool reachable[LEVEL_ROWS][LEVEL_COLUMNS])
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int row = 0; row < LEVEL_ROWS; row++)
            for (int column = 0; column < LEVEL_COLUMNS; column++) {
                if (reachable[row][column] || level->cells[row][column] == BRICK_STONE)
                    continue;
                if (row == LEVEL_ROWS - 1 || reachable[row + 1][column] ||
                    (row > 0 && reachable[row - 1][column]) ||
                    (column > 0 && reachable[row][column - 1]) ||
                    (column < LEVEL_COLUMNS - 1 && reachable[row][column + 1])) {
                    reachable[row][column] = true;
                    changed = true;
                }
            }
    }
}

// Fails unless the level has a breakable brick and a ball can reach every one. `line_numbers` holds
// each row's line in the file at `path`.
static void validate_level(const struct level *level, const char *path,
                           const long line_numbers[LEVEL_ROWS])
{
    bool reachable[LEVEL_ROWS][LEVEL_COLUMNS] = { 0 };
    mark_reachable_cells(level, reachable);

    bool has_breakable_brick = false;
    for (int row = 0; row < LEVEL_ROWS; row++)
        for (int column = 0; column < LEVEL_COLUMNS; column++) {
            uint8_t cell = level->cells[row][column];
            if (cell == BRICK_EMPTY || cell == BRICK_STONE)
                continue;
            if (!reachable[row][column])
                fail(path, line_numbers[row], "cell %d is enclosed by stones: no ball can reach it",
                     column + 1);
            has_breakable_brick = true;
        }
    if (!has_breakable_brick)
        fail(path, 0, "the level has no breakable brick");
}

struct level level_read(const char *path)
{
    struct level level = { 0 };
    long line_numbers[LEVEL_ROWS] = { 0 };
    int row_count = 0;

    struct text_file file = text_file_load(path);
    for (char *line; (line = text_file_next_line(&file));) {
        line[strcspn(line, "#")] = '\0';
        line = trim_whitespace(line);
        if (*line == '\0')
            continue;
        if (row_count == LEVEL_ROWS)
            fail(path, file.line_number, "this is row %d; a level has at most %d rows",
                 row_count + 1, LEVEL_ROWS);
        line_numbers[row_count] = file.line_number;
        parse_row(&file, line, level.cells[row_count++]);
    }
    text_file_free(&file);

    validate_level(&level, path, line_numbers);
    return level;
}
