// The iCE40's block RAM in an .asc file: 256 rows of 16 bits, 16 rows per line, from right to left.
// In the narrower modes 2, 4 or 8 words share a row. Their bits are interleaved, and Yosys selects
// a word by the bit-reversed low bits of its address.

#include "rom_mapper/rom_mapper.h"

enum { LANE_WORDS = 256, ROW_BITS = 16, LINE_DIGITS = 64, DIGIT_COUNT = 1024, MODE_COUNT = 4 };

static int count_lanes(int mode)
{
    (void)mode;
    return ROW_BITS;
}

static int reverse_bits(int value, int bit_count)
{
    int result = 0;
    for (int i = 0; i < bit_count; i++)
        result = 2 * result + (value >> i & 1);
    return result;
}

static int get_bit_index(int mode, int lane, int word)
{
    int width = ROW_BITS >> mode, address = lane / width * LANE_WORDS + word;
    int bit = (address >> mode) * ROW_BITS + (lane % width << mode) + reverse_bits(address, mode);
    int line = bit / 4 / LINE_DIGITS, digit = LINE_DIGITS - 1 - bit / 4 % LINE_DIGITS;
    return 4 * (line * LINE_DIGITS + digit) + bit % 4;
}

const struct block_ram block_ram = { "SB_RAM40_4K*", ".ram_data", DIGIT_COUNT,  LANE_WORDS,
                                     MODE_COUNT,     count_lanes, get_bit_index };
