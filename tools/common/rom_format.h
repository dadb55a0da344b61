// Serializes a ROM in each file format.
#pragma once

#include "rom.h"

#include <stdio.h>

enum rom_format { ROM_HEX, ROM_MEMB, ROM_COE, ROM_MIF, ROM_MI, ROM_IHEX, ROM_BIN };

// Prints the ROM, then zero words up to `depth`. `radix` (2, 10 or 16) applies to COE and MIF;
// MI is binary if `radix` is 2, else hexadecimal.
void rom_print(FILE *stream, const struct rom *rom, size_t depth, enum rom_format format,
               int radix);
