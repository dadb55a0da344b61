#include "rom_mapper.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ROW_BITS = 16 };

long divide_up(long dividend, long divisor)
{
    return (dividend + divisor - 1) / divisor;
}

// ---- Instances ----

static const char *validate_rom(const struct rom *rom)
{
    for (const char *c = rom->file; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("/._- ", *c))
            return "a ROM's FILE may contain only letters, digits, spaces and / . _ -";
    if (rom->width < 1 || rom->depth < 1 || rom->width > 1 << 16 || rom->depth > 1 << 24)
        return format_string(
            "WIDTH=%ld DEPTH=%ld: WIDTH must be 1 to 65,536 and DEPTH 1 to 16,777,216", rom->width,
            rom->depth);
    return NULL;
}

int find_rom(const struct rom_list *list, const char *file)
{
    int index = 0;
    while (index < list->count && strcmp(list->roms[index].file, file) != 0)
        index++;
    return index;
}

static void add_rom(const struct cell *cell, void *context)
{
    struct rom_list *list = context;
    struct rom rom = { .width = get_integer_parameter(cell, "WIDTH", 8), // the defaults of rom.v
                       .depth = get_integer_parameter(cell, "DEPTH", 256),
                       .on_clk_sys = is_port_connected(cell, "clk", "clk_sys"),
                       .on_clk_pix = is_port_connected(cell, "clk", "clk_pix") };
    get_string_parameter(cell, "FILE", rom.file, sizeof rom.file);
    if (!rom.file[0])
        return;
    int index = find_rom(list, rom.file);
    if (index == MAX_ROMS)
        fail(list->path, 0, "the design reads more than %d ROM files", MAX_ROMS);
    struct rom *entry = &list->roms[index];
    if (index == list->count) {
        rom.error = validate_rom(&rom);
        list->roms[list->count++] = rom;
    } else if (!entry->error && (entry->width != rom.width || entry->depth != rom.depth)) {
        entry->error = format_string("two rom instances with this FILE differ: "
                                     "WIDTH=%ld DEPTH=%ld and WIDTH=%ld DEPTH=%ld",
                                     entry->width, entry->depth, rom.width, rom.depth);
    }
    entry->instance_count++;
}

void read_rom_list(const char *path, struct rom_list *list)
{
    list->path = path;
    visit_cells(path, "*rom", "*", add_rom, list);
}

// ---- Words ----

static bool parse_word(const char *line, long width, uint64_t *word)
{
    size_t digits = strspn(line, "0123456789abcdefABCDEF");
    *word = strtoull(line, NULL, 16);
    return digits > 0 && digits <= 16 && line[digits + strspn(line + digits, " \t\r\n")] == '\0' &&
           (width >= 64 || *word >> width == 0);
}

uint64_t *read_words(const struct rom *rom, long capacity, bool is_required)
{
    char line[MAX_LINE], *path = add_input_path(rom->file);
    FILE *file = is_required ? open_input(path) : fopen(path, "r");
    if (!file)
        return NULL;
    uint64_t *words = allocate_array(capacity, sizeof *words);
    long count = 0;
    while (count < rom->depth && fgets(line, sizeof line, file) &&
           parse_word(line, rom->width, &words[count]))
        count++;
    fclose(file);
    if (count == rom->depth)
        return words;
    if (is_required)
        fail(path, count + 1, "expected one of %ld words of %ld bits", rom->depth, rom->width);
    free(words);
    return NULL;
}

// ---- Banks ----

static long count_words_per_row(long width)
{
    long words = 1;
    while (2 * words * width <= ROW_BITS)
        words *= 2;
    return words;
}

long count_banks(long width, long depth, long bank_rows)
{
    return divide_up(width, ROW_BITS) * divide_up(depth, bank_rows * count_words_per_row(width));
}

long pack_rom_words(const uint64_t *words, long width, long depth, long bank_rows, uint16_t *rows)
{
    long banks_across = divide_up(width, ROW_BITS), words_per_row = count_words_per_row(width),
         end = 0;
    for (long address = 0; address < depth; address++) {
        uint64_t word = words[address] << address % words_per_row * (ROW_BITS / words_per_row);
        long row = address / words_per_row;
        for (long part = 0; part < banks_across; part++, word >>= ROW_BITS) {
            end = (row / bank_rows * banks_across + part) * bank_rows + row % bank_rows + 1;
            rows[end - 1] |= (uint16_t)word;
        }
    }
    return end;
}

static void write_big_endian(FILE *file, uint16_t word)
{
    fputc(word >> 8, file);
    fputc(word & 0xff, file);
}

void write_flash_data(FILE *file, const uint16_t *rows, long row_count)
{
    enum { CRC_POLYNOMIAL = 0x1021, CRC_SEED = 0xfffe }; // as in flash_reader.v
    uint16_t crc = CRC_SEED;
    for (long row = 0; row < row_count; row++) {
        write_big_endian(file, rows[row]);
        crc ^= rows[row];
        for (int bit = 0; bit < ROW_BITS; bit++)
            crc = (uint16_t)(crc << 1 ^ (crc & 0x8000 ? CRC_POLYNOMIAL : 0));
    }
    write_big_endian(file, crc);
}
