// One row of a CSV file, split into trimmed cells by libcsv.
#pragma once

#include <csv.h>
#include <stdbool.h>

enum { MAX_CELLS = 256 };

struct row {
    struct csv_parser parser;
    char *cells[MAX_CELLS];
    int count;        // up to the last cell that is not empty
    int position;     // of the next cell
    bool is_complete; // false while a quoted cell continues on the next line
};

// Empties a row, which must be all zeros or in use. With ' ', a run of blanks is one separator.
void row_start(struct row *row, char separator);

void row_add_line(struct row *row, const char *line);

// Returns "" beyond the last cell.
const char *row_get_cell(const struct row *row, int position);

void row_free(struct row *row);
