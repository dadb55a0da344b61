#include "source.h"

#include "common/pixel.h"
#include "lib/allocate.h"
#include "lib/parse.h"
#include "lib/report.h"
#include "lib/text_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OUTLINE_RGB444 = 0x112, MAX_PAGE_NAME_BYTES = 40 };

struct parser {
    struct text_source source;
    struct text_file text;
    int digit_count;
    unsigned page_mask;   // the pages of the last `page` line
    char *saved_position; // strtok_r()'s state
};

#define FAIL(parser, ...) fail((parser)->text.path, (parser)->text.line_number, __VA_ARGS__)

// Returns the next token, or NULL after the last. A non-NULL `start` begins a new line.
static char *next_token(struct parser *parser, char *start)
{
    return strtok_r(start, " \t,", &parser->saved_position);
}

static bool is_keyword(const char *token, const char *keyword)
{
    return strcasecmp(token, keyword) == 0;
}

static int parse_field_number(struct parser *parser, const char *token, const char *field_name,
                              int max)
{
    long number = 0;
    if (!token)
        FAIL(parser, "the %s is missing", field_name);
    if (!parse_unsigned(token, 0, max, &number))
        FAIL(parser, "the %s must be a number from 0 to %d, not '%.40s'", field_name, max, token);
    return (int)number;
}

// ---- Inks ----

static int parse_color(struct parser *parser, const char *token)
{
    token += *token == '#';
    size_t length = strlen(token);
    union pixel color;
    if (length > 6 || !color_parse(token, length, &color))
        FAIL(parser, "'%.40s' is not a color: write RRGGBB or RGB in hex", token);
    return pixel_to_rgb444(color);
}

// Reduces each channel by a quarter.
static int darken_color(int rgb444)
{
    return rgb444 - (rgb444 >> 2 & 0x333);
}

static int find_ink(const struct text_source *source, const char *name)
{
    for (int i = 0; i < source->ink_count; i++)
        if (is_keyword(name, source->inks[i].name))
            return i;
    return -1;
}

// ink NAME TOP [BOTTOM [OUTLINE]]
static void parse_ink(struct parser *parser)
{
    struct text_source *source = &parser->source;
    const char *name = next_token(parser, NULL), *token = name ? next_token(parser, NULL) : NULL;
    if (!token)
        FAIL(parser, "an ink needs a name and a color, as in: ink gold FFDD44");
    if (is_keyword(name, "big") || find_ink(source, name) >= 0)
        FAIL(parser, "the name '%.40s' is already in use", name);
    if (source->ink_count == MAX_INKS)
        FAIL(parser, "too many inks: the limit is %d", MAX_INKS);

    struct ink ink = { .top = parse_color(parser, token), .outline = OUTLINE_RGB444 };
    ink.bottom = darken_color(ink.top);
    if ((token = next_token(parser, NULL))) {
        ink.bottom = parse_color(parser, token);
        if ((token = next_token(parser, NULL)))
            ink.outline = parse_color(parser, token);
    }
    if (token && next_token(parser, NULL))
        FAIL(parser, "an ink has at most three colors: top, bottom and outline");
    ink.name = format_string("%s", name);
    source->inks[source->ink_count++] = ink;
}

// ---- Pages and text items ----

static int find_page(const struct text_source *source, const char *name)
{
    for (int page = 0; page < MAX_PAGES; page++)
        if (source->page_names[page] && is_keyword(name, source->page_names[page]))
            return page;
    return -1;
}

// `name` becomes part of a Verilog identifier.
static void define_page_name(struct parser *parser, const char *name, int page)
{
    struct text_source *source = &parser->source;
    bool is_valid = isalpha((unsigned char)*name) && strlen(name) <= MAX_PAGE_NAME_BYTES;
    for (const char *c = name; *c; c++)
        is_valid &= isalnum((unsigned char)*c) || *c == '_';
    if (!is_valid)
        FAIL(parser,
             "the page name '%.40s' must be a letter and up to %d more letters, digits or _", name,
             MAX_PAGE_NAME_BYTES - 1);
    int named_page = find_page(source, name);
    if (named_page == page)
        return;
    if (named_page >= 0)
        FAIL(parser, "'%s' is already the name of page %d", name, named_page);
    if (source->page_names[page])
        FAIL(parser, "page %d already has the name '%s'", page, source->page_names[page]);
    source->page_names[page] = format_string("%s", name);
}

// NUMBER, NAME=NUMBER, or a NAME defined earlier. Returns the page number.
static int parse_page(struct parser *parser, char *token)
{
    char *equals_sign = token ? strchr(token, '=') : NULL;
    if (equals_sign) {
        *equals_sign = '\0';
        int page = parse_field_number(parser, equals_sign + 1, "page", MAX_PAGES - 1);
        define_page_name(parser, token, page);
        return page;
    }
    if (!token || !isalpha((unsigned char)*token))
        return parse_field_number(parser, token, "page", MAX_PAGES - 1);
    int page = find_page(&parser->source, token);
    if (page < 0)
        FAIL(parser, "unknown page name '%.40s': define it first, as in: page %.40s=0", token,
             token);
    return page;
}

// Removes the blanks around each '=', so that NAME = NUMBER is one token.
static void join_assignments(char *line)
{
    char *end = line;
    for (const char *next = line; *next;) {
        size_t blank_count = strspn(next, " \t");
        size_t length = blank_count ? blank_count : 1;
        if (!blank_count || (next[length] != '=' && (end == line || end[-1] != '=')))
            end = (char *)memmove(end, next, length) + length;
        next += length;
    }
    *end = '\0';
}

// page PAGE...
static void parse_page_list(struct parser *parser)
{
    parser->page_mask = 0;
    if (parser->saved_position)
        join_assignments(parser->saved_position);
    char *token = next_token(parser, NULL);
    do {
        int page = parse_page(parser, token);
        parser->page_mask |= 1U << page;
        if (page >= parser->source.page_count)
            parser->source.page_count = page + 1;
    } while ((token = next_token(parser, NULL)));
}

static void add_character(struct parser *parser, struct text_item *item, enum character_kind kind,
                          int value)
{
    if ((item->length + 1) * get_character_width(item) > 2 * COLUMNS)
        FAIL(parser, "the text is wider than the screen, which holds %d characters of this size",
             2 * COLUMNS / get_character_width(item));
    item->characters[item->length++] = (struct character){ kind, value };
}

// Parses the text between the braces of {HIGH:LOW}, {HIGH:LOW zeros} or {DIGIT}.
static void parse_digit_field(struct parser *parser, struct text_item *item, char *field)
{
    char *saved_position = NULL;
    const char *token = strtok_r(field, ": \t", &saved_position);
    int high = parse_field_number(parser, token, "digit", parser->digit_count - 1), low = high;
    if ((token = strtok_r(NULL, ": \t", &saved_position)) && !is_keyword(token, "zeros")) {
        low = parse_field_number(parser, token, "lowest digit", high);
        token = strtok_r(NULL, ": \t", &saved_position);
    }
    if (token && (!is_keyword(token, "zeros") || strtok_r(NULL, ": \t", &saved_position)))
        FAIL(parser, "write a number as {3:0}, or as {3:0 zeros} to keep its leading zeros");
    for (int digit = high; digit >= low; digit--)
        add_character(parser, item, token || digit == low ? DIGIT : BLANKED_DIGIT, digit);
}

// Returns whether the text is one number and nothing else.
static bool parse_characters(struct parser *parser, struct text_item *item, char *text)
{
    bool is_single_number = *text == '{' && strcspn(text, "}") + 1 == strlen(text);
    for (; *text; text++) {
        int c = toupper((unsigned char)*text);
        if (c == '{') {
            char *end = strchr(text, '}');
            if (!end)
                FAIL(parser, "missing } after {");
            *end = '\0';
            parse_digit_field(parser, item, text + 1);
            text = end;
        } else if (c >= ' ' && c <= '_') {
            add_character(parser, item, GLYPH, c - ' ');
        } else {
            int byte_count = 1;
            while (byte_count < 4 &&
                   (text[byte_count] & 0xc0) == 0x80) // the rest of a UTF-8 sequence
                byte_count++;
            FAIL(parser, "the font has no '%.*s': it holds ASCII from space to _", byte_count,
                 text);
        }
    }
    return is_single_number;
}

// ROW COLUMN|centre [INK] [big] "TEXT"
static void parse_text_item(struct parser *parser, const char *row, char *text)
{
    struct text_source *source = &parser->source;
    struct text_item item = { .source_line = parser->text.line_number,
                              .page_mask = parser->page_mask };
    item.row = parse_field_number(parser, row, "row", ROWS - 1);
    const char *token = row ? next_token(parser, NULL) : NULL;
    bool is_centered = token && (is_keyword(token, "centre") || is_keyword(token, "center"));
    if (!is_centered)
        item.left = 2 * parse_field_number(parser, token, "column (or 'centre')", COLUMNS - 1);
    while ((token = next_token(parser, NULL))) {
        if (is_keyword(token, "big"))
            item.is_big = true;
        else if ((item.ink = find_ink(source, token)) < 0)
            FAIL(parser, "'%.40s' is neither 'big' nor an ink defined above", token);
    }
    item.is_centered_number = parse_characters(parser, &item, text) && is_centered;

    int half_cells = item.length * get_character_width(&item);
    if (is_centered)
        item.left = COLUMNS - half_cells / 2;
    if (item.left + half_cells > 2 * COLUMNS)
        FAIL(parser, "the text ends in column %d; the last is %d", (item.left + half_cells) / 2 - 1,
             COLUMNS - 1);
    if (item.is_big && item.row == ROWS - 1)
        FAIL(parser, "big text is two rows high, and row %d is the last", item.row);
    if (!item.page_mask)
        FAIL(parser, "text before the first page line, such as: page 0");
    if (source->item_count == MAX_ITEMS)
        FAIL(parser, "too many lines of text: the limit is %d", MAX_ITEMS);
    if (item.length > 0)
        source->items[source->item_count++] = item;
}

// ---- The file ----

// A # starts a comment, unless it prefixes a color on an ink line.
static void strip_comment(char *line)
{
    bool has_colors = strncasecmp(line, "ink", 3) == 0;
    for (char *mark = line; (mark = strchr(mark, '#')); mark++) {
        size_t digits = strspn(mark + 1, "0123456789abcdefABCDEF");
        if (!has_colors || (digits != 3 && digits != 6) ||
            isalpha((unsigned char)mark[1 + digits])) {
            *mark = '\0';
            return;
        }
    }
}

// Splits the quoted text off `line` and returns it, or NULL. "" is an escaped quote.
static char *extract_quoted_text(struct parser *parser, char *line)
{
    char *text = line + strcspn(line, "\"#");
    if (*text != '"')
        return NULL;
    *text++ = '\0';
    char *from = text, *to = text;
    for (; *from != '"' || *++from == '"'; *to++ = *from++)
        if (!*from)
            FAIL(parser, "the text has no closing \"");
    from = trim_whitespace(from);
    if (*from && *from != '#')
        FAIL(parser, "'%.40s' follows the text; write a \" inside it as \"\"", from);
    *to = '\0';
    return text;
}

// Defines page names only: a page exists once the text itself lists it.
static void load_page_names(struct parser *parser, const char *path)
{
    parser->text = text_file_load(path);
    for (char *line; (line = text_file_next_line(&parser->text));) {
        line = trim_whitespace(line);
        strip_comment(line);
        const char *token = next_token(parser, line);
        if (token && !is_keyword(token, "page"))
            FAIL(parser, "expected a page name and number, as in: page title=0");
        if (token)
            parse_page_list(parser);
    }
    text_file_free(&parser->text);
    parser->page_mask = 0;
    parser->source.page_count = 0;
}

struct text_source text_source_load(const char *path, const char *page_names_path, int digit_count)
{
    struct parser parser = { .digit_count = digit_count };
    if (page_names_path)
        load_page_names(&parser, page_names_path);
    parser.text = text_file_load(path);
    parser.source.path = path;
    parser.source.items = allocate_array(MAX_ITEMS, sizeof(struct text_item));

    for (char *line; (line = text_file_next_line(&parser.text));) {
        line = trim_whitespace(line);
        char *text = extract_quoted_text(&parser, line);
        strip_comment(line);
        const char *token = next_token(&parser, line);
        if (text)
            parse_text_item(&parser, token, text);
        else if (token && is_keyword(token, "ink"))
            parse_ink(&parser);
        else if (token && is_keyword(token, "page"))
            parse_page_list(&parser);
        else if (token)
            FAIL(&parser, "expected 'ink', 'page', or a row, a column and text in straight quotes, "
                          "as in: 12 centre \"GAME OVER\"");
    }
    if (parser.source.page_count == 0)
        fail(path, 0, "the file has no page line");
    if (parser.source.ink_count == 0)
        parser.source.inks[parser.source.ink_count++] =
            (struct ink){ format_string("white"), 0xfff, darken_color(0xfff), OUTLINE_RGB444 };
    text_file_free(&parser.text);
    return parser.source;
}

void text_source_free(struct text_source *source)
{
    for (int i = 0; i < source->ink_count; i++)
        free(source->inks[i].name);
    for (int page = 0; page < MAX_PAGES; page++)
        free(source->page_names[page]);
    free(source->items);
}
