#include "table.h"

#include "comment.h"
#include "lib/allocate.h"
#include "lib/report.h"
#include "lib/text_file.h"
#include "number.h"
#include "row.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_COLUMNS = 32, LOOKAHEAD_LINES = 100, MAX_LINE_BYTES = 1 << 16, ABSENT = -1 };

// The comma comes late, because it is also a decimal mark.
static const char SEPARATORS[] = "\t;|, ";

struct line {
    char *text;
    long number;
};

struct table {
    struct text_file text;
    struct line
        lookahead[LOOKAHEAD_LINES]; // the first lines, read ahead to find where the table starts
    int lookahead_count, lookahead_index;

    const char *const *names;
    int name_count, required_count;
    int positions[MAX_COLUMNS]; // of each name's cell in a row
    int width;                  // the most cells that a row may have
    char separator;

    // Of the data rows in `lookahead` that have no comment prefix.
    struct column_profile profiles[MAX_CELLS];
    int unprefixed_row_count;

    struct row row;
    long line;

    // The decimal mark inferred from the numbers read so far.
    char decimal_mark;
    long decimal_mark_line;
    char *first_decimal_text;
    bool is_decimal_mark_certain, has_integers;
};

// The next line that is not blank; its text is NULL after the last.
static struct line read_nonblank_line(struct text_file *text)
{
    char *line;
    while ((line = text_file_next_line(text)) && !line[strspn(line, " \t")])
        ;
    if (line && strlen(line) > MAX_LINE_BYTES)
        fail(text->path, text->line_number, "a line of more than %d bytes", MAX_LINE_BYTES);
    return (struct line){ line, text->line_number };
}

static struct line get_next_line(struct table *table)
{
    return table->lookahead_index < table->lookahead_count
               ? table->lookahead[table->lookahead_index++]
               : read_nonblank_line(&table->text);
}

static void split_line(struct table *table, struct line line, char separator)
{
    row_start(&table->row, separator);
    row_add_line(&table->row, line.text);
    table->line = line.number;
}

// Matches the name "x" with "x", "X", "# x", "x (m)" and "x [px]".
static bool is_heading(const char *cell, const char *name)
{
    cell += strspn(cell, "# ");
    if (strncasecmp(cell, name, strlen(name)) != 0)
        return false;
    cell += strlen(name);
    cell += strspn(cell, " ");
    return !*cell || *cell == '(' || *cell == '[' || strcmp(cell, ":") == 0;
}

// The position of the column's heading in the current row, from `start` on, or ABSENT.
static int find_heading(const struct table *table, int column, int start)
{
    for (int position = start; position < table->row.count; position++)
        if (is_heading(row_get_cell(&table->row, position), table->names[column]))
            return position;
    return ABSENT;
}

static int count_headings(const struct table *table)
{
    int count = 0;
    for (int column = 0; column < table->required_count; column++)
        count += find_heading(table, column, 0) != ABSENT;
    return count;
}

static int count_numbers(const struct row *row)
{
    int count = 0;
    struct number number;
    for (int position = 0; position < row->count; position++)
        count += number_parse(row_get_cell(row, position), &number);
    return count;
}

static void parse_header(struct table *table)
{
    table->width = table->row.count;
    for (int column = 0; column < table->name_count; column++) {
        int position = table->positions[column] = find_heading(table, column, 0);
        if (position != ABSENT && find_heading(table, column, position + 1) != ABSENT)
            fail(table->text.path, table->line, "two columns are named %s", table->names[column]);
    }
}

static bool find_header(struct table *table)
{
    for (int i = 0; i < table->lookahead_count; i++) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            split_line(table, table->lookahead[i], *separator);
            // A sentence may hold the names as words; a header split at spaces holds little else.
            if (count_headings(table) < table->required_count ||
                (*separator == ' ' && table->row.count > table->name_count + 1))
                continue;
            if (*separator == ' ' && strcmp(row_get_cell(&table->row, 0), "#") == 0)
                split_line(table,
                           (struct line){ strchr(table->lookahead[i].text, '#') + 1, table->line },
                           ' ');
            parse_header(table);
            table->separator = *separator;
            table->lookahead_index = i + 1;
            return true;
        }
    }
    return false;
}

// The line above the first numbers is a title, or a header with unknown column names.
static void check_line_above(struct table *table, struct line above, int data_cell_count)
{
    split_line(table, above, table->separator);
    if (has_comment_prefix(above.text) || table->row.count < data_cell_count)
        return;
    for (int column = 0; count_headings(table) && column < table->required_count; column++)
        if (find_heading(table, column, 0) == ABSENT)
            fail(table->text.path, table->line, "the header has no column named %s",
                 table->names[column]);
    print_warning(table->text.path, table->line,
                  "no column here is named %s; taking them in their order", table->names[0]);
}

// Without a header, the table starts at the first line with two numbers on it.
static void find_first_data_row(struct table *table)
{
    for (int i = 0; i < table->lookahead_count; i++) {
        int max_number_count = 0, cell_count = 0;
        for (const char *separator = SEPARATORS; *separator; separator++) {
            split_line(table, table->lookahead[i], *separator);
            int count = count_numbers(&table->row);
            if (count > max_number_count && 2 * count >= table->row.count) {
                max_number_count = count;
                cell_count = table->row.count;
                table->separator = *separator;
            }
        }
        if (max_number_count < (table->required_count < 2 ? 1 : 2) ||
            has_comment_prefix(table->lookahead[i].text))
            continue;
        if (i > 0)
            check_line_above(table, table->lookahead[i - 1], cell_count);
        table->width = table->name_count;
        for (int column = 0; column < table->name_count; column++)
            table->positions[column] = column;
        table->lookahead_index = i;
        return;
    }
    fail(table->text.path, 0, "found no row of numbers, and no header that names %s%s%s",
         table->names[0], table->required_count > 1 ? " to " : "",
         table->required_count > 1 ? table->names[table->required_count - 1] : "");
}

// Whether the current row has numbers in two required columns other than `skipped_position`.
static bool has_data_cells(const struct table *table, int skipped_position)
{
    int number_count = 0;
    struct number number;
    for (int column = 0; column < table->required_count; column++)
        number_count += table->positions[column] != skipped_position &&
                        number_parse(table_get_text(table, column), &number);
    return number_count >= 2;
}

static bool has_excess_cells(const struct table *table)
{
    return table->row.count > table->width && *row_get_cell(&table->row, table->width) != '#';
}

static void profile_columns(struct table *table)
{
    for (int i = table->lookahead_index; i < table->lookahead_count; i++) {
        split_line(table, table->lookahead[i], table->separator);
        if (has_comment_prefix(table->lookahead[i].text) || !has_data_cells(table, ABSENT))
            continue;
        table->unprefixed_row_count++;
        for (int position = 0; position < table->row.count; position++)
            update_column_profile(&table->profiles[position], row_get_cell(&table->row, position));
    }
}

// Whether the current row, split from `line`, is a comment. Warns if it could also be data.
static bool is_comment_row(const struct table *table, const char *line)
{
    if (!has_comment_prefix(line))
        return false;
    int position = 0;
    while (position < table->row.count && !*row_get_cell(&table->row, position))
        position++;
    if (!has_data_cells(table, position) || has_excess_cells(table))
        return true;
    if (table->unprefixed_row_count == 0 && table->lookahead_count < LOOKAHEAD_LINES)
        return false; // every label of the file starts with #

    bool is_named_column = false;
    for (int column = 0; column < table->name_count; column++)
        is_named_column |= table->positions[column] == position;
    const char *label = row_get_cell(&table->row, position);
    enum hash_row_kind kind =
        classify_hash_row(line, label, table->profiles[position], is_named_column);
    if (kind == HASH_ROW_AMBIGUOUS)
        print_warning(
            table->text.path, table->line,
            "this row is skipped as a comment; if it is data, write its label as \"%.40s\", with "
            "the quotes",
            label);
    return kind != HASH_ROW_DATA;
}

struct table *table_open(const char *path, const char *const *names, int required_count)
{
    struct table *table = allocate_array(1, sizeof *table);
    table->text = text_file_load(path);
    table->names = names;
    table->required_count = required_count;
    while (table->name_count < MAX_COLUMNS && names[table->name_count])
        table->name_count++;
    while (table->lookahead_count < LOOKAHEAD_LINES &&
           (table->lookahead[table->lookahead_count] = read_nonblank_line(&table->text)).text)
        table->lookahead_count++;
    if (!find_header(table))
        find_first_data_row(table);
    profile_columns(table);
    return table;
}

// Concatenated tables leave a header in the middle.
static bool repeats_header(const struct table *table)
{
    for (int column = 0; column < table->required_count; column++)
        if (!is_heading(table_get_text(table, column), table->names[column]))
            return false;
    return true;
}

bool table_next_row(struct table *table)
{
    for (struct line line; (line = get_next_line(table)).text;) {
        split_line(table, line, table->separator);
        if (is_comment_row(table, line.text))
            continue;
        while (!table->row.is_complete) {
            if (!(line = get_next_line(table)).text)
                fail(table->text.path, table->line, "a quote is never closed");
            row_add_line(&table->row, line.text);
        }
        if (table->row.count == 0 || repeats_header(table))
            continue;
        if (has_excess_cells(table))
            fail(table->text.path, table->line, "%d cells, but the table has %d columns%s",
                 table->row.count, table->width,
                 table->separator == ',' ? "; numbers with commas need semicolons between them"
                                         : "");
        return true;
    }
    return false;
}

bool table_row_has_digit(const struct table *table)
{
    for (int position = 0; position < table->row.count; position++)
        if (strpbrk(row_get_cell(&table->row, position), "0123456789"))
            return true;
    return false;
}

long table_get_line_number(const struct table *table)
{
    return table->line;
}

const char *table_get_text(const struct table *table, int column)
{
    return row_get_cell(&table->row, table->positions[column]);
}

double table_get_number(struct table *table, int column)
{
    const char *text = table_get_text(table, column), *name = table->names[column];
    struct number number;
    if (!*text)
        fail(table->text.path, table->line, "%s is missing", name);
    if (!number_parse(text, &number))
        fail(table->text.path, table->line, "%s is '%.40s', not a finite number", name, text);

    table->has_integers |= !number.decimal_mark;
    if (!number.decimal_mark)
        return number.value;
    if (!table->decimal_mark) {
        table->decimal_mark = number.decimal_mark;
        table->decimal_mark_line = table->line;
        table->first_decimal_text = format_string("%s", text);
    }
    if (number.decimal_mark != table->decimal_mark)
        fail(table->text.path, table->line,
             "'%.40s' here and '%.40s' on line %ld disagree on the decimal mark: use one, and do "
             "not group thousands",
             text, table->first_decimal_text, table->decimal_mark_line);
    table->is_decimal_mark_certain |= !number.is_ambiguous;
    return number.value;
}

void table_close(struct table *table)
{
    // Semicolons go with decimal commas, and the other separators with points.
    bool is_ambiguous = table->decimal_mark && !table->is_decimal_mark_certain &&
                        (table->decimal_mark == ',') != (table->separator == ';');
    if (is_ambiguous && table->has_integers)
        fail(table->text.path, table->decimal_mark_line,
             "'%s' could be a fraction or thousands: write %s0 for the one, or drop the '%c'",
             table->first_decimal_text, table->first_decimal_text, table->decimal_mark);
    if (is_ambiguous)
        print_warning(table->text.path, table->decimal_mark_line,
                      "'%s' is taken as a fraction, not as thousands", table->first_decimal_text);
    free(table->first_decimal_text);
    row_free(&table->row);
    text_file_free(&table->text);
    free(table);
}
