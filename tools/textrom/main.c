// textrom: a game's text.txt to the ROMs of rtl/video/text_layer.v.
#include "encode.h"
#include "source.h"

#include "common/rom_writer.h"
#include "common/tool_options.h"
#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"

#include <stdlib.h>

enum { PAGE_STRIDE_ROWS = 32 };

// Synthesis would build a smaller ROM from LUTs, which cost more than a block RAM.
enum { MIN_CODES = 256 };

static const char HELP[] =
    "Usage: textrom TEXT.txt [options]\n"
    "Compiles pages of text for the text layer. The main ROM holds the rows' strings.\n"
    "\n"
    "  --rows-out FILE      the start address of each row of each page\n"
    "  --inks-out FILE      the inks' colors\n"
    "  --page-names FILE    `page NAME=N` lines to read before TEXT.txt\n"
    "  --digits N           the game's digit count (default: 32)\n"
    "\n"
    "TEXT.txt places lines on a grid of 40 columns and 30 rows, counted from 0:\n"
    "  ink gold FFEE88 FFAA22      # up to 8: top, optionally bottom and outline\n"
    "  page 0 2                    # the lines below are on these pages, of 0 to 15\n"
    "  page title=0                # names a page: TEXT_PAGE_TITLE in --header text.vh\n"
    "  4 centre gold big \"TITLE\"   # row, column, optionally an ink and 'big'\n"
    "  28 1 \"BEST {7:4}\"           # digits 7 to 4; {7:4 zeros} keeps leading zeros\n"
    "\n" ROM_HELP;

static bool matches_at(const struct rom *codes, size_t start, const struct row_codes *row)
{
    for (size_t i = 0; i < row->length; i++)
        if (rom_get_field(codes, start + i, 0, 8) != row->codes[i])
            return false;
    return true;
}

// Returns the address of the row's code string. Appends it unless `codes` already contains it.
static size_t intern_row(struct rom *codes, const struct row_codes *row)
{
    size_t start = 0;
    for (; start + row->length <= codes->depth; start++)
        if (matches_at(codes, start, row))
            return start;
    start = codes->depth;
    for (size_t i = 0; i < row->length; i++)
        rom_append_word(codes, row->codes[i]);
    return start;
}

// Four words per ink, one for each shade of the font: transparent, outline, bottom, top.
static struct rom create_ink_rom(const struct text_source *source)
{
    struct rom rom = rom_create(12, 0);
    for (int i = 0; i < MAX_INKS; i++) {
        // The unused words repeat used ones, which minimizes the logic.
        const struct ink *ink = &source->inks[i % source->ink_count];
        rom_append_word(&rom, ink->outline);
        rom_append_word(&rom, ink->outline);
        rom_append_word(&rom, ink->bottom);
        rom_append_word(&rom, ink->top);
    }
    return rom;
}

static void add_page_constants(struct rom_writer *writer, const struct text_source *source)
{
    header_add_constant(writer, "PAGES", source->page_count);
    for (int page = 0; page < MAX_PAGES; page++) {
        if (!source->page_names[page])
            continue;
        char *name = format_string("PAGE_%s", source->page_names[page]);
        header_add_constant(writer, name, page);
        free(name);
    }
}

int main(int argc, char **argv)
{
    struct rom_writer writer = { 0 };
    const char *rows_path = NULL, *inks_path = NULL, *page_names_path = NULL;
    long digit_count = MAX_DIGITS;
    const struct option_spec options[] = {
        { "rows-out", .text = &rows_path },
        { "inks-out", .text = &inks_path },
        { "page-names", .text = &page_names_path },
        { "digits", .number = &digit_count, .min = 1, .max = MAX_DIGITS },
        ROM_OPTIONS(writer),
        { 0 },
    };
    struct operands operands = parse_tool_options(argc, argv, "textrom", HELP, options);
    if (operands.count != 1)
        fail_usage("expected one text file");
    rom_writer_validate_options(&writer);
    struct text_source source =
        text_source_load(operands.values[0], page_names_path, (int)digit_count);

    // Address 0 encodes a row without text.
    struct rom codes = rom_create(8, 0);
    rom_append_word(&codes, END_OF_ROW);
    size_t starts[MAX_PAGES * PAGE_STRIDE_ROWS] = { 0 };
    for (int page = 0; page < source.page_count; page++)
        for (int row = 0; row < ROWS; row++) {
            struct row_codes string = encode_row(&source, page, row);
            starts[page * PAGE_STRIDE_ROWS + row] = intern_row(&codes, &string);
        }
    while (codes.depth < MIN_CODES)
        rom_append_word(&codes, END_OF_ROW);

    struct rom rows = rom_create(count_index_bits(codes.depth), 0), inks = create_ink_rom(&source);
    for (int i = 0; i < source.page_count * PAGE_STRIDE_ROWS; i++)
        rom_append_word(&rows, starts[i]);

    add_page_constants(&writer, &source);
    rom_write(&writer, &codes);
    if (rows_path)
        rom_write_secondary(&writer, rows_path, &rows);
    if (inks_path)
        rom_write_secondary(&writer, inks_path, &inks);
    commit_outputs();
    print_summary(source.path, "%zu lines on %d pages, %s", source.item_count, source.page_count,
                  rom_describe(&writer, &codes));

    rom_free(&codes);
    rom_free(&rows);
    rom_free(&inks);
    text_source_free(&source);
    return 0;
}
