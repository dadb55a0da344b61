#include "rom_format.h"

#include "lib/allocate.h"
#include "lib/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LIMBS = MAX_WORD_BITS / LIMB_BITS,
    BLOCK_BYTES = 1 << 16,
    MAX_LINE_BYTES = MAX_WORD_BITS + 32,
    MIN_LOOKUP_WORDS = 1 << 16,
};

typedef char hex_text[8];

// Each put_ function writes at `out` and returns the end of what it wrote.

static char *put_text(char *out, const char *text)
{
    while (*text)
        *out++ = *text++;
    return out;
}

static char *put_digits(char *out, const uint32_t *word, int width, int digit_bits)
{
    uint32_t mask = (1U << digit_bits) - 1;
    for (int bit = (width - 1) & -digit_bits; bit >= 0; bit -= digit_bits)
        *out++ = "0123456789abcdef"[word[bit / LIMB_BITS] >> bit % LIMB_BITS & mask];
    return out;
}

static char *put_decimal(char *out, const uint32_t *word, int width)
{
    uint32_t quotient[MAX_LIMBS];
    int limbs = (width + LIMB_BITS - 1) / LIMB_BITS;
    memcpy(quotient, word, limbs * sizeof *quotient);

    char reversed[MAX_WORD_BITS];
    int length = 0;
    for (bool has_more_digits = true; has_more_digits;) {
        uint64_t carry = 0;
        has_more_digits = false;
        for (int i = limbs - 1; i >= 0; i--) {
            carry = carry << LIMB_BITS | quotient[i];
            quotient[i] = (uint32_t)(carry / 10);
            carry %= 10;
            has_more_digits |= quotient[i] != 0;
        }
        reversed[length++] = (char)('0' + carry);
    }
    while (length)
        *out++ = reversed[--length];
    return out;
}

static char *put_number(char *out, const uint32_t *word, int width, int radix)
{
    return radix == 10 ? put_decimal(out, word, width)
                       : put_digits(out, word, width, radix == 2 ? 1 : 4);
}

enum ihex_record_type { IHEX_DATA = 0, IHEX_END_OF_FILE = 1, IHEX_EXTENDED_LINEAR_ADDRESS = 4 };

static char *put_ihex_byte(char *out, uint8_t byte, unsigned *sum)
{
    *sum += byte;
    *out++ = "0123456789ABCDEF"[byte >> 4];
    *out++ = "0123456789ABCDEF"[byte & 15];
    return out;
}

// The data field is the low `byte_count` bytes of `word`, big-endian.
static char *put_ihex_record(char *out, enum ihex_record_type type, uint16_t offset,
                             const uint32_t *word, int byte_count)
{
    const uint8_t header[] = { byte_count, offset >> 8, offset & UINT8_MAX, type };
    unsigned sum = 0;
    *out++ = ':';
    for (size_t i = 0; i < sizeof header; i++)
        out = put_ihex_byte(out, header[i], &sum);
    for (int bit = 8 * (byte_count - 1); bit >= 0; bit -= 8)
        out = put_ihex_byte(out, (uint8_t)(word[bit / LIMB_BITS] >> bit % LIMB_BITS), &sum);
    return put_text(put_ihex_byte(out, (uint8_t)-sum, &sum), "\n");
}

// One record per word. Addresses count words, as in a Quartus memory initialization file.
static char *put_ihex_word(char *out, const uint32_t *word, int width, size_t address)
{
    uint32_t upper_address = (uint32_t)(address >> 16);
    uint16_t offset = (uint16_t)address;
    if (upper_address && offset == 0)
        out = put_ihex_record(out, IHEX_EXTENDED_LINEAR_ADDRESS, 0, &upper_address, 2);
    return put_ihex_record(out, IHEX_DATA, offset, word, (width + 7) / 8);
}

static char *put_word(char *out, const uint32_t *word, int width, size_t address, size_t depth,
                      enum rom_format format, int radix)
{
    switch (format) {
    case ROM_HEX:
        return put_text(put_digits(out, word, width, 4), "\n");
    case ROM_MEMB:
        return put_text(put_digits(out, word, width, 1), "\n");
    case ROM_COE:
        return put_text(put_number(out, word, width, radix), address + 1 < depth ? ",\n" : ";\n");
    case ROM_MIF:
        out = put_text(put_decimal(out, &(uint32_t){ (uint32_t)address }, LIMB_BITS), " : ");
        return put_text(put_number(out, word, width, radix), ";\n");
    case ROM_MI:
        return put_text(put_digits(out, word, width, radix == 2 ? 1 : 4), "\n");
    case ROM_IHEX:
        return put_ihex_word(out, word, width, address);
    case ROM_BIN:
        for (int bit = 0; bit < width; bit += 8)
            *out++ = (char)(word[bit / LIMB_BITS] >> bit % LIMB_BITS);
    }
    return out;
}

// Every value of a field in hex, each with a newline; to be freed.
static hex_text *create_hex_table(int bits)
{
    hex_text *table = allocate_array((size_t)1 << bits, sizeof *table);
    for (uint32_t value = 0; value < 1U << bits; value++)
        put_word(table[value], &value, bits, 0, 0, ROM_HEX, 16);
    return table;
}

// Fast path for large hex ROMs: formats each possible half word once, then copies from the tables.
static void print_hex_from_tables(FILE *stream, const struct rom *rom)
{
    int low_bits = rom->width <= 16 ? rom->width : rom->width <= 24 ? 12 : 16;
    int high_bits = rom->width - low_bits;
    hex_text *low = create_hex_table(low_bits),
             *high = high_bits ? create_hex_table(high_bits) : NULL;
    size_t high_length = (high_bits + 3) / 4, length = (rom->width + 3) / 4 + 1;
    uint32_t low_mask = (1U << low_bits) - 1;

    char block[BLOCK_BYTES + 2 * sizeof(hex_text)];
    for (const uint32_t *word = rom->limbs, *end = word + rom->depth; word < end;) {
        size_t count =
            end - word < BLOCK_BYTES / (long)length ? (size_t)(end - word) : BLOCK_BYTES / length;
        char *out = block;
        for (const uint32_t *last = word + count; word < last; word++, out += length) {
            uint32_t value = *word;
            if (high)
                memcpy(out, high[value >> low_bits], sizeof(hex_text));
            memcpy(out + high_length, low[value & low_mask], sizeof(hex_text));
        }
        write_output(stream, block, out - block);
    }
    free(high);
    free(low);
}

void rom_print(FILE *stream, const struct rom *rom, size_t depth, enum rom_format format, int radix)
{
    if (format == ROM_COE)
        fprintf(stream, "memory_initialization_radix=%d;\nmemory_initialization_vector=\n", radix);
    if (format == ROM_MIF)
        fprintf(stream,
                "DEPTH = %zu;\nWIDTH = %d;\nADDRESS_RADIX = UNS;\nDATA_RADIX = %s;\n"
                "CONTENT\nBEGIN\n",
                depth, rom->width,
                radix == 2    ? "BIN"
                : radix == 10 ? "UNS"
                              : "HEX");
    if (format == ROM_MI)
        fprintf(stream, "#File_format=%s\n#Address_depth=%zu\n#Data_width=%d\n",
                radix == 2 ? "Bin" : "Hex", depth, rom->width);

    size_t address = 0;
    if (format == ROM_HEX && rom->width <= LIMB_BITS && rom->depth >= MIN_LOOKUP_WORDS) {
        print_hex_from_tables(stream, rom);
        address = rom->depth;
    }
    static const uint32_t padding[MAX_LIMBS];
    char block[BLOCK_BYTES + MAX_LINE_BYTES];
    int limbs = rom_count_limbs(rom);
    while (address < depth) {
        char *out = block;
        for (; address < depth && out < block + BLOCK_BYTES; address++) {
            const uint32_t *word = address < rom->depth ? rom->limbs + address * limbs : padding;
            out = put_word(out, word, rom->width, address, depth, format, radix);
        }
        write_output(stream, block, out - block);
    }

    if (format == ROM_MIF)
        fputs("END;\n", stream);
    if (format == ROM_IHEX)
        write_output(stream, block, put_ihex_record(block, IHEX_END_OF_FILE, 0, NULL, 0) - block);
}
