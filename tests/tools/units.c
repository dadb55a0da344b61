// Unit tests of functions with too many corner cases to test through the command line.
#include "common/csv/number.h"
#include "img2rom/layout.h"
#include "img2rom/nearest.h"
#include "lib/line_reader.h"
#include "lib/parse.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static uint32_t generate_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static void fields_change_only_their_own_bits(void **state)
{
    (void)state;
    for (int width = 1; width <= MAX_WORD_BITS; width++) {
        struct rom rom = rom_create(width, 3);
        bool model[3][MAX_WORD_BITS] = { 0 };
        for (int trial = 0; trial < 50; trial++) {
            int address = generate_random() % 3, lsb = generate_random() % width;
            int bits = 1 + generate_random() % (width - lsb < 32 ? width - lsb : 32);
            uint32_t value = generate_random();
            rom_set_field(&rom, address, lsb, bits, value);
            assert_int_equal(rom_get_field(&rom, address, lsb, bits),
                             value & UINT32_MAX >> (32 - bits));
            for (int bit = 0; bit < bits; bit++)
                model[address][lsb + bit] = value >> bit & 1;
        }
        for (int address = 0; address < 3; address++)
            for (int bit = 0; bit < width; bit++)
                assert_int_equal(rom_get_field(&rom, address, bit, 1), model[address][bit]);
        rom_free(&rom);
    }
}

static void packing_puts_the_first_pixel_lowest_and_pads_with_zeros(void **state)
{
    (void)state;
    enum { PIXELS = 131 };
    for (int bits = 1; bits <= 32; bits++) {
        for (int pixels_per_word = 1; pixels_per_word * bits <= MAX_WORD_BITS; pixels_per_word++) {
            uint32_t pixels[PIXELS];
            struct rom rom = rom_create(bits, 0);
            for (int i = 0; i < PIXELS; i++)
                rom_append_word(&rom, pixels[i] = generate_random() >> (32 - bits));
            pack_words(&rom, pixels_per_word);
            assert_int_equal(rom.depth, (PIXELS + pixels_per_word - 1) / pixels_per_word);
            for (int i = 0; i < (int)rom.depth * pixels_per_word; i++)
                assert_int_equal(
                    rom_get_field(&rom, i / pixels_per_word, i % pixels_per_word * bits, bits),
                    i < PIXELS ? pixels[i] : 0);
            rom_free(&rom);
        }
    }
}

static void block_ram_counts_use_the_best_aspect_ratio(void **state)
{
    (void)state;
    static const int CASES[][4] = {
        // width, depth, iCE40, ECP5
        { 16, 256, 1, 1 },  { 16, 257, 2, 1 }, { 1, 2048, 1, 1 }, { 1, 16384, 8, 1 },
        { 12, 1024, 3, 1 }, { 9, 2048, 5, 1 }, { 4, 4608, 5, 2 }, { 128, 16, 8, 4 },
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_int_equal(count_ice40_blocks(CASES[i][0], CASES[i][1]), CASES[i][2]);
        assert_int_equal(count_ecp5_blocks(CASES[i][0], CASES[i][1]), CASES[i][3]);
    }
}

static void the_nearest_color_equals_an_exhaustive_search(void **state)
{
    (void)state;
    struct color_format format;
    color_format_init(&format, "rgba8888");
    for (int count = 2; count <= MAX_COLORS; count *= 2) {
        static struct palette palette;
        palette = (struct palette){ .transparent = 1 };
        for (int i = 0; i < count; i++) {
            palette.colors[i].word = generate_random();
            palette.colors[i].a |= i % 4 ? UINT8_MAX : 1;
        }
        struct nearest_index *nearest = nearest_index_create(&palette, &format);
        for (int trial = 0; trial < 3000; trial++) {
            union pixel color = { .word = generate_random() };
            color.a |= trial % 8 ? UINT8_MAX : 1;
            int best = 0;
            for (int i = 2; i < count; i++)
                if (get_squared_distance(color, palette.colors[i]) <
                    get_squared_distance(color, palette.colors[best]))
                    best = i;
            assert_int_equal(nearest_index_find(nearest, color), best);
        }
        nearest_index_free(nearest);
    }
}

static void numbers_are_parsed_in_every_locale_format(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        struct number number;
    } CASES[] = {
        { "12", { 12, 0, false } },
        { "+.5", { 0.5, '.', false } },
        { "-1,5E+3", { -1500, ',', false } },
        { "\u22122.5", { -2.5, '.', false } },
        { "1,250", { 1.25, ',', true } },
        { "1.250", { 1.25, '.', true } },
        { "0,250", { 0.25, ',', false } },
        { "1000,250", { 1000.25, ',', false } },
        { "1,250e3", { 1250, ',', false } },
        { "1,234.5", { 1234.5, '.', false } },
        { "1.234,5", { 1234.5, ',', false } },
        { "1,000,000", { 1e6, '.', false } },
        { "1\u202f234,5", { 1234.5, ',', false } },
        { "12'345", { 12345, 0, false } },
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct number number;
        assert_true(number_parse(CASES[i].text, &number));
        assert_true(number.value == CASES[i].number.value);
        assert_int_equal(number.decimal_mark, CASES[i].number.decimal_mark);
        assert_int_equal(number.is_ambiguous, CASES[i].number.is_ambiguous);
    }
}

static void invalid_numbers_are_rejected(void **state)
{
    (void)state;
    static const char *const TEXTS[] = { "",     "-",   ".",     "nan",  "inf",         "1e999",
                                         "0x10", "1 2", "1,2,3", "12px", "1,234,567,8", "1.2,345",
                                         "5%" };
    struct number number;
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        assert_false(number_parse(TEXTS[i], &number));

    static const char *const NOT_1_TO_9[] = {
        "", "0", "10", "+1", " 1", "1 ", "99999999999999999999"
    };
    long integer = -1;
    for (size_t i = 0; i < sizeof NOT_1_TO_9 / sizeof *NOT_1_TO_9; i++)
        assert_false(parse_unsigned(NOT_1_TO_9[i], 1, 9, &integer));
    assert_int_equal(integer, -1);
}

static void trimming_removes_no_break_spaces(void **state)
{
    (void)state;
    char padded[] = "\t\u00a0 a b\u00a0 ", blank[] = " \u00a0";
    assert_string_equal(trim_whitespace(padded), "a b");
    assert_string_equal(trim_whitespace(blank), "");
}

static void signed_numbers_take_one_sign_and_a_range(void **state)
{
    (void)state;
    static const char *const INVALID[] = { "", "-", "--1", "+-1", "- 1", "-10", "10", "1.0" };
    long value = 0;
    assert_true(parse_signed("+9", -9, 9, &value) && value == 9);
    assert_true(parse_signed("-9", -9, 9, &value) && value == -9);
    for (size_t i = 0; i < sizeof INVALID / sizeof *INVALID; i++)
        assert_false(parse_signed(INVALID[i], -9, 9, &value));
    assert_int_equal(value, -9);
}

// A read beyond a line ending would block on a pipe.
static void the_line_reader_stops_at_each_line_ending(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        long end_offset;
    } LINES[] = { { "a", 5 }, { "b", 8 }, { "", 9 }, { "c", 11 }, { "d", 12 } };
    char text[] = "\ufeffa\r\nb\n\nc\rd";
    struct line_reader reader = { fmemopen(text, sizeof text - 1, "r"), .path = "text" };
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        assert_string_equal(line_reader_read(&reader), LINES[i].text);
        assert_int_equal(ftell(reader.stream), LINES[i].end_offset);
        assert_int_equal(reader.line_number, i + 1);
    }
    assert_null(line_reader_read(&reader));
    fclose(reader.stream);
    line_reader_free(&reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_change_only_their_own_bits),
        cmocka_unit_test(packing_puts_the_first_pixel_lowest_and_pads_with_zeros),
        cmocka_unit_test(block_ram_counts_use_the_best_aspect_ratio),
        cmocka_unit_test(the_nearest_color_equals_an_exhaustive_search),
        cmocka_unit_test(numbers_are_parsed_in_every_locale_format),
        cmocka_unit_test(invalid_numbers_are_rejected),
        cmocka_unit_test(trimming_removes_no_break_spaces),
        cmocka_unit_test(signed_numbers_take_one_sign_and_a_range),
        cmocka_unit_test(the_line_reader_stops_at_each_line_ending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
