#include "map.h"

#include "common/csv/table.h"
#include "lib/allocate.h"
#include "lib/directory.h"
#include "lib/parse.h"
#include "lib/report.h"

#include <stdlib.h>

// Indexed by `enum terrain`.
static const char *const TERRAIN_LETTERS[] = { ".", "P", "S", "C", "W", "T", "R", NULL };
static const char *const COLUMN_NAMES[] = { "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K",
                                            "L", "M", "N", "O", "P", "Q", "R", "S", "T", NULL };

// For error messages.
struct source_file {
    char *path;
    long line_numbers[MAP_ROWS];
};

#define FAIL_AT_CELL(source, cell, format, ...)                                                    \
    fail((source)->path, (source)->line_numbers[(cell).row], "column %s: " format,                 \
         COLUMN_NAMES[(cell).column], __VA_ARGS__)

static int clamp_index(int index, int count)
{
    return index < 0 ? 0 : index >= count ? count - 1 : index;
}

char *map_get_directory(const char *asset_directory, int map_index)
{
    return format_string("%s/map%d", asset_directory, map_index + 1);
}

enum terrain map_get_terrain(const struct map *map, int column, int row)
{
    return map->terrain[clamp_index(row, MAP_ROWS)][clamp_index(column, MAP_COLUMNS)];
}

bool is_path(enum terrain terrain)
{
    return terrain == PATH || terrain == START || terrain == CAT;
}

bool map_is_buildable(const struct map *map, int column, int row)
{
    return map->terrain[row][column] == GROUND && column > 0 && column < MAP_COLUMNS - 1 &&
           row > 0 && row < MAP_ROWS - 1;
}

static void read_grid(struct map *map, struct source_file *source)
{
    struct table *table = table_open(source->path, COLUMN_NAMES, MAP_COLUMNS);
    int row = 0;
    for (; table_next_row(table); row++) {
        if (row == MAP_ROWS)
            fail(source->path, table_get_line_number(table), "too many rows: there must be %d",
                 MAP_ROWS);
        source->line_numbers[row] = table_get_line_number(table);
        for (int column = 0; column < MAP_COLUMNS; column++) {
            struct cell cell = { column, row };
            const char *text = table_get_text(table, column);
            int terrain = *text ? find_name(text, TERRAIN_LETTERS) : GROUND;
            if (terrain < 0)
                FAIL_AT_CELL(source, cell, "'%.40s' is none of . P S C W T R", text);
            map->terrain[row][column] = terrain;
        }
    }
    if (row < MAP_ROWS)
        fail(source->path, 0, "%d rows, but there must be %d; an empty row needs a '.'", row,
             MAP_ROWS);
    table_close(table);
}

// Exits unless exactly one cell has that terrain, which messages call `name`.
static struct cell find_unique_cell(const struct map *map, const struct source_file *source,
                                    enum terrain terrain, const char *name)
{
    struct cell match = { -1, -1 };
    for (int row = 0; row < MAP_ROWS; row++) {
        for (int column = 0; column < MAP_COLUMNS; column++) {
            if (map->terrain[row][column] != terrain)
                continue;
            struct cell cell = { column, row };
            if (match.row >= 0)
                FAIL_AT_CELL(source, cell, "a second %s", name);
            match = cell;
        }
    }
    if (match.row < 0)
        fail(source->path, 0, "there is no %s: mark one cell %s", name, TERRAIN_LETTERS[terrain]);
    return match;
}

// Exits unless exactly one neighbor of `current` is an unvisited path cell.
static struct cell find_next_cell(const struct map *map, const struct source_file *source,
                                  struct cell current, bool visited[MAP_ROWS][MAP_COLUMNS])
{
    static const struct cell OFFSETS[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
    struct cell next = current;
    int match_count = 0;
    for (int i = 0; i < 4; i++) {
        struct cell cell = { clamp_index(current.column + OFFSETS[i].column, MAP_COLUMNS),
                             clamp_index(current.row + OFFSETS[i].row, MAP_ROWS) };
        if (is_path(map->terrain[cell.row][cell.column]) && !visited[cell.row][cell.column]) {
            next = cell;
            match_count++;
        }
    }
    if (match_count != 1)
        FAIL_AT_CELL(source, current, "the path %s",
                     match_count ? "forks here" : "ends here, before it reaches the cat");
    return next;
}

static void trace_path(struct map *map, const struct source_file *source)
{
    bool visited[MAP_ROWS][MAP_COLUMNS] = { 0 };
    struct cell current = find_unique_cell(map, source, START, "start");
    find_unique_cell(map, source, CAT, "cat");
    for (;; current = find_next_cell(map, source, current, visited)) {
        if (map->path_length == MAX_PATH_CELLS)
            FAIL_AT_CELL(source, current, "the path is longer than %d cells", MAX_PATH_CELLS);
        map->path[map->path_length++] = current;
        visited[current.row][current.column] = true;
        if (map->terrain[current.row][current.column] == CAT)
            break;
    }
    for (int row = 0; row < MAP_ROWS; row++)
        for (int column = 0; column < MAP_COLUMNS; column++)
            if (is_path(map->terrain[row][column]) && !visited[row][column])
                fail(source->path, source->line_numbers[row],
                     "column %s: this path cell is not between the start and the cat",
                     COLUMN_NAMES[column]);
}

void map_read_csv(struct map *map, const char *map_directory)
{
    struct source_file source = { .path = directory_find_file(map_directory, "map.csv") };
    read_grid(map, &source);
    trace_path(map, &source);
    free(source.path);
}
