// A table of named columns, as people type it or a spreadsheet saves it: commas, semicolons, tabs,
// bars or spaces; decimal points or commas; a title, blank rows and # comments; columns in any
// order and case, with a unit after the name, among other, ignored columns.
//
//     struct table *table = table_open(path, (const char *[]){ "x", "y", "note", NULL }, 2);
//     while (table_next_row(table))
//         add(table_get_number(table, 0), table_get_number(table, 1), table_get_text(table, 2));
//     table_close(table);
#pragma once

#include <stdbool.h>

struct table;

// `names`, NULL-terminated, are the columns that the caller knows; the first `required_count` must
// exist. A file without a header row has them in this order.
struct table *table_open(const char *path, const char *const *names, int required_count);

// Moves to the next row that is not blank. False after the last.
bool table_next_row(struct table *table);

// False for a row of units, such as "m, m, px", which some files have below their header.
bool table_row_has_digit(const struct table *table);

// The current row's line, for fail().
long table_get_line_number(const struct table *table);

// The current row's cell under names[column], trimmed; "" if it is empty or there is no such
// column.
const char *table_get_text(const struct table *table, int column);

// The same as a finite number. Fails on anything else, an empty cell included.
double table_get_number(struct table *table, int column);

// Fails if the numbers read are ambiguous, as 1,234 can be. Call it before using them.
void table_close(struct table *table);
