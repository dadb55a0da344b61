// trigrom: tables of functions.
#include "common/rom_writer.h"
#include "common/tool_options.h"
#include "entry.h"
#include "lib/files.h"
#include "lib/report.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 1 << 24 };

static const char HELP[] =
    "Usage: trigrom sin|cos|atan|recip --entries N --bits B [OPTION]...\n"
    "Writes a table whose entry i, from 0 to N-1, is the integer nearest to\n"
    "  sin, cos   S * sin(i/N of a turn), in two's complement; S = 2^(B-1) - 1\n"
    "  atan       S * atan(i/N) / 45 degrees; S = 2^B - 1\n"
    "  recip      S / i, and S for entry 0; S = 2^B - 1\n"
    "\n"
    "  --entries N          1 to 16777216\n"
    "  --bits B             1 to 128; sin and cos need 2\n"
    "  --quarter            the N entries span a quarter of a turn\n"
    "  --scale S            a smaller S, such as a power of two\n" ROM_HELP "\n"
    "Example:\n"
    "  trigrom sin --entries 256 --bits 12 --quarter -o sine.hex\n";

static const char *const FUNCTION_NAMES[] = { "sin", "cos", "atan", "recip", NULL };

// The largest number of `bits` bits, or a smaller one parsed from `text`.
static void choose_scale(mpz_t scale, long bits, const char *text)
{
    mpz_ui_pow_ui(scale, 2, bits);
    mpz_sub_ui(scale, scale, 1);
    if (!text)
        return;
    char max_text[MAX_WORD_BITS];
    mpz_get_str(max_text, 10, scale);
    if (text[strspn(text, "0123456789")] || mpz_set_str(scale, text, 10) != 0 ||
        mpz_sgn(scale) == 0 || mpz_sizeinbase(scale, 2) > (size_t)bits)
        fail_usage("--scale takes an integer from 1 to %s at this width, not '%s'", max_text, text);
}

static void fill_table(struct rom *rom, enum function function, unsigned long steps,
                       const mpz_t scale)
{
    mpz_t entry;
    mpz_init(entry);
    for (size_t i = 0; i < rom->depth; i++) {
        compute_entry(entry, function, i, steps, scale);
        mpz_fdiv_r_2exp(entry, entry, rom->width); // two's complement
        mpz_export(rom->limbs + i * rom_count_limbs(rom), NULL, -1, sizeof *rom->limbs, 0, 0,
                   entry);
    }
    mpz_clear(entry);
}

int main(int argc, char **argv)
{
    long entry_count = 0, bits = 0;
    bool quarter = false;
    const char *scale_text = NULL;
    struct rom_writer writer = { 0 };
    const struct option_spec options[] = {
        { "entries", .number = &entry_count, .min = 1, .max = MAX_ENTRIES },
        { "bits", .number = &bits, .min = 1, .max = MAX_WORD_BITS },
        { "quarter", .flag = &quarter },
        { "scale", .text = &scale_text },
        ROM_OPTIONS(writer),
        { 0 },
    };
    struct operands operands = parse_tool_options(argc, argv, "trigrom", HELP, options);
    if (operands.count != 1)
        fail_usage("expected one function: sin, cos, atan or recip");
    enum function function =
        parse_option_choice("the function", operands.values[0], FUNCTION_NAMES);
    bool is_wave = function == SINE || function == COSINE;
    if (!entry_count || !bits)
        fail_usage("--entries and --bits are required");
    if (is_wave && bits < 2)
        fail_usage("%s needs at least 2 bits, since one is the sign", FUNCTION_NAMES[function]);
    if (quarter && !is_wave)
        fail_usage("--quarter is for sin and cos");
    rom_writer_validate_options(&writer);

    mpz_t scale;
    mpz_init(scale);
    choose_scale(scale, bits - is_wave, scale_text);
    struct rom rom = rom_create((int)bits, entry_count);
    fill_table(&rom, function, quarter ? 4 * entry_count : entry_count, scale);
    mpz_clear(scale);

    header_add_constant(&writer, "ENTRIES", entry_count);
    rom_write(&writer, &rom);
    commit_outputs();
    print_summary(NULL, "%s, %s", FUNCTION_NAMES[function], rom_describe(&writer, &rom));
    rom_free(&rom);
    return EXIT_SUCCESS;
}
