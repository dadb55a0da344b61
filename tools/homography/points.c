#include "points.h"

#include "common/csv/table.h"
#include "lib/allocate.h"
#include "lib/report.h"

#include <math.h>

// Squares and products of coordinates must stay finite.
static const double MAX_COORDINATE = 1e15;

static const char *const COLUMNS[] = { "x", "y", "u", "v", NULL };

static double read_coordinate(struct table *table, const char *path, int column)
{
    double value = table_get_number(table, column);
    if (fabs(value) > MAX_COORDINATE)
        fail(path, table_get_line_number(table), "%s is %g: the limit is %g", COLUMNS[column],
             value, MAX_COORDINATE);
    return value;
}

struct pairs pairs_read(const char *path, bool with_targets)
{
    struct pairs pairs = { .path = path, .items = allocate_array(MAX_POINTS, sizeof *pairs.items) };
    int column_count = with_targets ? 4 : 2;
    struct table *table = table_open(path, COLUMNS, column_count);
    for (bool is_first = true; table_next_row(table); is_first = false) {
        if (is_first && !table_row_has_digit(table)) {
            print_warning(path, table_get_line_number(table),
                          "this row has no number; skipped as a row of units");
            continue;
        }
        if (pairs.count == MAX_POINTS)
            fail(path, table_get_line_number(table), "too many points: the limit is %d",
                 MAX_POINTS);
        double values[4] = { 0 };
        for (int column = 0; column < column_count; column++)
            values[column] = read_coordinate(table, path, column);
        pairs.items[pairs.count++] = (struct pair){ { values[0], values[1] },
                                                    { values[2], values[3] },
                                                    table_get_line_number(table) };
    }
    table_close(table);
    return pairs;
}
