// Tells comments from data rows whose label starts with #, such as "#1 hairpin,90,200,12".
#pragma once

#include "row.h"

// What the data rows that do not start with # have in one column.
struct column_profile {
    bool has_number;
    bool has_text;            // a cell that is neither empty nor a number
    bool has_unnumbered_cell; // a cell that does not start with a digit
};

enum hash_row_kind { HASH_ROW_DATA, HASH_ROW_COMMENT, HASH_ROW_AMBIGUOUS };

// Whether `line` starts with # or is a Markdown code fence. A spreadsheet's error values (#N/A,
// #REF!) do not count: they are invalid cells.
bool has_comment_prefix(const char *line);

void update_column_profile(struct column_profile *profile, const char *cell);

// Classifies a `line` with a comment prefix whose other cells form a data row. `label` is its first
// cell. `is_named_column`: the caller of table_open() reads the label's column.
enum hash_row_kind classify_hash_row(const char *line, const char *label,
                                     struct column_profile profile, bool is_named_column);
