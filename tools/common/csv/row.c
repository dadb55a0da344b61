#include "row.h"

#include "lib/allocate.h"
#include "lib/parse.h"
#include "lib/report.h"

#include <stdlib.h>
#include <string.h>

void row_free(struct row *row)
{
    for (int i = 0; i < row->count; i++)
        free(row->cells[i]);
    csv_free(&row->parser);
    *row = (struct row){ 0 };
}

void row_start(struct row *row, char separator)
{
    row_free(row);
    csv_init(&row->parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&row->parser, (unsigned char)separator);
}

static void handle_cell(void *bytes, size_t length, void *user)
{
    struct row *row = user;
    const char *text = length ? trim_whitespace(bytes) : "";
    if (*text && row->position < MAX_CELLS) {
        row->cells[row->position] = format_string("%s", text);
        row->count = row->position + 1;
    }
    row->position += *text || csv_get_delim(&row->parser) != ' ';
}

static void handle_row_end(int terminator, void *user)
{
    (void)terminator;
    ((struct row *)user)->is_complete = true;
}

void row_add_line(struct row *row, const char *line)
{
    if (csv_parse(&row->parser, line, strlen(line), handle_cell, handle_row_end, row) !=
            strlen(line) ||
        csv_parse(&row->parser, "\n", 1, handle_cell, handle_row_end, row) != 1)
        fail(NULL, 0, "out of memory");
}

const char *row_get_cell(const struct row *row, int position)
{
    return position >= 0 && position < row->count && row->cells[position] ? row->cells[position]
                                                                          : "";
}
