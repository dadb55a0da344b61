// Changes the contents of ROMs in a routed design, without synthesis or place and route. The design
// is built with a placeholder for each ROM: pseudorandom words, which Yosys cannot optimize and
// which identify each lane of a block RAM.

#include "rom_mapper.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct patch {
    const struct rom *rom;
    long depth; // rounded up to whole lanes
    uint64_t *contents, *placeholder;
};

struct lane {
    uint64_t key; // the placeholder's first 64 bits
    const struct patch *patch;
    long first_address, bit;
};

static struct patch patches[MAX_ROMS];
static int patch_count;
static struct lane *lanes;
static size_t lane_count;

// ---- The placeholders ----

// SplitMix64.
static uint64_t generate_random(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

// A ROM that is skipped here is synthesized with its real words.
static void add_patch(const struct rom *rom)
{
    if (rom->error || strstr(rom->file, "..") || rom->width > 64 ||
        rom->width * rom->depth < MIN_BLOCK_RAM_BITS)
        return;
    long depth = divide_up(rom->depth, block_ram.lane_words) * block_ram.lane_words;
    uint64_t *contents = read_words(rom, depth, false);
    if (!contents)
        return;
    uint64_t *placeholder = allocate_array(depth, sizeof *placeholder), state = 0;
    for (const char *c = rom->file; *c; c++)
        state = generate_random(&state) ^ (unsigned char)*c;
    for (long address = 0; address < depth; address++)
        placeholder[address] = generate_random(&state) >> (64 - rom->width);
    patches[patch_count++] = (struct patch){ rom, depth, contents, placeholder };
}

static void write_placeholder(const struct patch *patch)
{
    char name[MAX_LINE];
    snprintf(name, sizeof name, "placeholders/%s", patch->rom->file);
    char *path = add_output_path(name);
    for (char *slash = path + strlen(output_directory); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path, "w"); // a design may have more ROMs than open_output() allows files
    if (!file)
        fail_with_errno(path, "write");
    for (long address = 0; address < patch->depth; address++)
        fprintf(file, "%llx\n", (unsigned long long)patch->placeholder[address]);
    if (ferror(file) || fclose(file) != 0)
        fail_with_errno(path, "write");
}

void write_placeholders(const struct rom_list *list)
{
    for (int i = 0; i < list->count; i++)
        add_patch(&list->roms[i]);
    FILE *header = open_output(add_output_path("placeholders.vh"));
    fprintf(header,
            "// Written by rom_mapper, for built_in_rom.v.\n"
            "`define PLACEHOLDER_DIRECTORY \"%s/placeholders/\"\n"
            "`define LANE_WORDS %d\n`define HAS_PLACEHOLDER(name) (",
            output_directory, block_ram.lane_words);
    for (int i = 0; i < patch_count; i++) {
        fprintf(header, "name == \"%s\" || ", patches[i].rom->file);
        write_placeholder(&patches[i]);
    }
    fputs("0)\n", header);
}

// ---- Filling a routed design ----

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = ((const struct lane *)a)->key, right = ((const struct lane *)b)->key;
    return (left > right) - (left < right);
}

static void index_lanes(void)
{
    lanes = allocate_array(0, sizeof *lanes); // qsort() and bsearch() do not accept NULL
    for (const struct patch *patch = patches; patch < patches + patch_count; patch++)
        for (long first_address = 0; first_address < patch->depth;
             first_address += block_ram.lane_words)
            for (long bit = 0; bit < patch->rom->width; bit++) {
                uint64_t key = 0;
                for (int word = 0; word < 64; word++)
                    key |= (patch->placeholder[first_address + word] >> bit & 1) << word;
                lanes = reallocate_array(lanes, lane_count + 1, sizeof *lanes);
                lanes[lane_count++] = (struct lane){ key, patch, first_address, bit };
            }
    qsort(lanes, lane_count, sizeof *lanes, compare_keys);
}

static const struct lane *find_lane(const uint8_t *digits, int mode, int lane)
{
    struct lane query = { 0 };
    for (int word = 0; word < 64; word++) {
        int bit_index = block_ram.get_bit_index(mode, lane, word);
        query.key |= (uint64_t)(digits[bit_index / 4] >> bit_index % 4 & 1) << word;
    }
    return bsearch(&query, lanes, lane_count, sizeof *lanes, compare_keys);
}

// Returns whether the block held placeholders and nothing else; only then is it changed.
static bool fill_block(uint8_t *digits)
{
    size_t size = (size_t)block_ram.digit_count;
    uint8_t *expected = allocate_array(2, size), *replacement = expected + size;
    bool filled = false;
    for (int mode = 0; mode < block_ram.mode_count && !filled; mode++) {
        memset(expected, 0, 2 * size);
        for (int lane = 0; lane < block_ram.count_lanes(mode); lane++) {
            const struct lane *found = find_lane(digits, mode, lane);
            for (int word = 0; found && word < block_ram.lane_words; word++) {
                int bit_index = block_ram.get_bit_index(mode, lane, word);
                long address = found->first_address + word;
                expected[bit_index / 4] |= (found->patch->placeholder[address] >> found->bit & 1)
                                           << bit_index % 4;
                replacement[bit_index / 4] |= (found->patch->contents[address] >> found->bit & 1)
                                              << bit_index % 4;
                filled = true;
            }
        }
        filled = filled && memcmp(expected, digits, size) == 0;
    }
    if (filled)
        memcpy(digits, replacement, size);
    free(expected);
    return filled;
}

// Copies the digits that follow a heading, with their white space. Returns fill_block()'s result.
static bool copy_block(FILE *input, FILE *output, const char *path)
{
    static const char hex[] = "0123456789abcdef";
    long max_length = 4L * block_ram.digit_count, length = 0;
    char *text = allocate_array(max_length, 1);
    uint8_t *digits = allocate_array(block_ram.digit_count, 1);
    for (int count = 0; count < block_ram.digit_count; length++) {
        int c = fgetc(input);
        if (length == max_length || !(isspace(c) || isxdigit(c)))
            fail(path, 0, "expected %d hex digits after a block RAM's heading",
                 block_ram.digit_count);
        text[length] = (char)c;
        if (isxdigit(c))
            digits[count++] = (uint8_t)(strchr(hex, tolower(c)) - hex);
    }
    bool filled = fill_block(digits);
    for (long i = 0, count = 0; i < length; i++)
        fputc(isspace((unsigned char)text[i]) ? text[i] : hex[digits[count++]], output);
    free(text);
    free(digits);
    return filled;
}

void fill_design(const struct rom_list *list, const char *netlist_path, const char *routed_path,
                 const char *filled_path)
{
    // Yosys names a block RAM after its array in built_in_rom.v, and appends indices.
    long expected_count =
        visit_cells(netlist_path, block_ram.cell_types, "*.placeholder.*[0-9]", NULL, NULL);
    for (int i = 0; i < list->count; i++)
        add_patch(&list->roms[i]);
    index_lanes();
    FILE *input = open_input(routed_path), *output = open_output(filled_path);
    long filled_count = 0;
    char line[MAX_LINE];
    while (fgets(line, sizeof line, input)) {
        fputs(line, output);
        if (strncmp(line, block_ram.heading, strlen(block_ram.heading)) == 0)
            filled_count += copy_block(input, output, routed_path);
    }
    fclose(input);
    if (filled_count != expected_count)
        fail(routed_path, 0,
             "%ld block RAMs hold ROM placeholders, but %ld can be filled; build with PATCH=no",
             expected_count, filled_count);
}
