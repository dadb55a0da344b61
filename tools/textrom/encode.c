#include "encode.h"

#include "lib/report.h"

enum {
    CODE_STYLE = 0x40,
    STYLE_BIG = 0x20,
    STYLE_ODD_ROW = 0x10,
    STYLE_NARROW_BLANKS = 0x08,
    CODE_GAP = 0x80,
    MAX_GAP_HALF_CELLS = 63,
    CODE_DIGIT = 0xc0,
    DIGIT_BLANKED = 0x20,
};

struct encoder {
    struct row_codes row;
    int position; // of the next code, in half cells
    int style;    // the last style code; 0 before the first
};

static void emit_code(struct encoder *encoder, int code, int half_cells)
{
    encoder->row.codes[encoder->row.length++] = (uint8_t)code;
    encoder->position += half_cells;
}

static void emit_gap_until(struct encoder *encoder, int position)
{
    while (encoder->position < position) {
        int half_cells = position - encoder->position;
        if (half_cells > MAX_GAP_HALF_CELLS)
            half_cells = MAX_GAP_HALF_CELLS;
        emit_code(encoder, CODE_GAP | (half_cells - 1), half_cells);
    }
}

static int get_style_code(const struct text_item *item)
{
    return CODE_STYLE | item->ink | (item->is_centered_number ? STYLE_NARROW_BLANKS : 0) |
           (item->is_big ? STYLE_BIG | (item->row % 2 ? STYLE_ODD_ROW : 0) : 0);
}

static void encode_item(struct encoder *encoder, const struct text_item *item)
{
    static const int kind_codes[] = {
        [GLYPH] = 0, [DIGIT] = CODE_DIGIT, [BLANKED_DIGIT] = CODE_DIGIT | DIGIT_BLANKED
    };
    if (encoder->style != get_style_code(item))
        emit_code(encoder, encoder->style = get_style_code(item), 1);
    int half_cells = get_character_width(item);
    for (int i = 0; i < item->length; i++) {
        int code = kind_codes[item->characters[i].kind] | item->characters[i].value;
        if (code == 0) // spaces merge into one gap
            continue;
        emit_gap_until(encoder, item->left + i * half_cells);
        emit_code(encoder, code, half_cells);
    }
}

// Fails if `item` cannot follow `previous` in the same row.
static void check_spacing(const struct text_source *source, int page,
                          const struct text_item *previous, const struct text_item *item)
{
    int spacing = item->left - previous->left - previous->length * get_character_width(previous);
    const char *error = NULL;
    if (spacing < 0)
        error = "overlaps";
    else if (spacing == 0 && get_style_code(item) != get_style_code(previous))
        error = "needs a space between it and the other ink or size of";
    else if (previous->is_centered_number && previous->characters[0].kind == BLANKED_DIGIT)
        error = "would move with the centered number of";
    if (error)
        fail(source->path, item->source_line, "on page %d this text %s line %ld", page, error,
             previous->source_line);
}

struct row_codes encode_row(const struct text_source *source, int page, int row)
{
    const struct text_item *item_at[2 * COLUMNS] = { 0 };
    for (size_t i = 0; i < source->item_count; i++) {
        const struct text_item *item = &source->items[i];
        if (!(item->page_mask >> page & 1) || row < item->row || row > item->row + item->is_big)
            continue;
        if (item_at[item->left])
            check_spacing(source, page, item_at[item->left], item);
        item_at[item->left] = item;
    }

    struct encoder encoder = { .position = -1 };
    const struct text_item *previous = NULL;
    for (int position = 0; position < 2 * COLUMNS; position++) {
        if (!item_at[position])
            continue;
        if (previous)
            check_spacing(source, page, previous, item_at[position]);
        previous = item_at[position];
        encode_item(&encoder, previous);
    }
    if (previous)
        emit_code(&encoder, END_OF_ROW, 0);
    return encoder.row;
}
