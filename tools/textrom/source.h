// Parses and validates a game's text.txt: inks (text styles), page names and positioned strings.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { COLUMNS = 40, ROWS = 30, MAX_PAGES = 16, MAX_INKS = 8, MAX_DIGITS = 32 };

// One single-character item in every cell of every page.
enum { MAX_ITEMS = MAX_PAGES * ROWS * COLUMNS };

struct ink {
    char *name;
    int top, bottom, outline; // RGB444
};

// BLANKED_DIGIT is blank while it is a leading zero.
enum character_kind { GLYPH, DIGIT, BLANKED_DIGIT };

struct character {
    enum character_kind kind;
    int value; // ASCII code minus 32, or the digit's index
};

struct text_item {
    long source_line;
    unsigned page_mask; // bit n: page n shows the item
    int row;
    int left; // in half cells
    int ink;
    bool is_big;
    bool is_centered_number; // one digit field alone, which stays centered as it grows
    struct character characters[COLUMNS];
    int length;
};

struct text_source {
    const char *path;
    struct ink inks[MAX_INKS];
    int ink_count;
    struct text_item *items;
    size_t item_count;
    int page_count;
    char *page_names[MAX_PAGES]; // NULL for an unnamed page
};

// In half cells.
static inline int get_character_width(const struct text_item *item)
{
    return item->is_big ? 4 : 2;
}

// Fails on the first error. Digit indices must be less than `digit_count`.
// `page_names_path` is a file of `page NAME=N` lines, or NULL.
struct text_source text_source_load(const char *path, const char *page_names_path, int digit_count);
void text_source_free(struct text_source *source);
