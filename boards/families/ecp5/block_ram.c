// The ECP5's block RAM in a .config file: 2,048 groups of nine bits, each as three digits. Ports
// narrower than nine bits omit the top bit of each group.

#include "rom_mapper/rom_mapper.h"

enum { LANE_WORDS = 512, GROUP_COUNT = 2048, MODE_COUNT = 6 };
static const int port_widths[MODE_COUNT] = { 1, 2, 4, 9, 18, 36 };

static int get_group_bits(int mode)
{
    return port_widths[mode] < 9 ? 8 : 9;
}

static int count_lanes(int mode)
{
    return GROUP_COUNT * get_group_bits(mode) / LANE_WORDS;
}

static int get_bit_index(int mode, int lane, int word)
{
    int width = port_widths[mode];
    int position = (lane / width * LANE_WORDS + word) * width + lane % width;
    int group = position / get_group_bits(mode), bit = position % get_group_bits(mode);
    return 4 * (3 * group + 2 - bit / 4) + bit % 4;
}

const struct block_ram block_ram = { "*16KD",    ".bram_init", 3 * GROUP_COUNT, LANE_WORDS,
                                     MODE_COUNT, count_lanes,  get_bit_index };
