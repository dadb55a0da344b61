// A design's `rom` instances, their contents, and their layout in banks of RAM.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_ROMS = 1024, MAX_NAME = 256, MAX_LINE = 4096 };
enum { MIN_BLOCK_RAM_BITS = 1024 }; // a smaller ROM is built from logic cells

struct rom {
    char file[MAX_NAME];
    long width, depth;
    int instance_count;          // of those that read `file`
    bool on_clk_sys, on_clk_pix; // the clock of the first instance, if it is one of these
    const char *error;           // why the mapper cannot map this ROM, or NULL
};

struct rom_list {
    const char *path;
    struct rom roms[MAX_ROMS];
    int count;
};

long divide_up(long dividend, long divisor);

// Reads Yosys's JSON of the `rom` cells and the nets clk_sys and clk_pix.
void read_rom_list(const char *path, struct rom_list *list);

// Returns the index of the ROM that reads `file`, or list->count.
int find_rom(const struct rom_list *list, const char *file);

// Reads the ROM's hex file, which must have one word per line, into a new zero-padded array of
// `capacity` words. On an error it fails if `is_required`, and otherwise returns NULL.
uint64_t *read_words(const struct rom *rom, long capacity, bool is_required);

// ---- A ROM in banks of 16-bit rows ----
// Narrow words share a row, the first in the low bits, in slots of 1, 2, 4 or 8 bits. Wide words
// span several banks, the low bits in the first. Rows past bank_rows continue in the next banks.

long count_banks(long width, long depth, long bank_rows);

// `rows` is the concatenated banks, zeroed. Returns the index of the last row written, plus 1.
long pack_rom_words(const uint64_t *words, long width, long depth, long bank_rows, uint16_t *rows);

// Writes the rows and then their CRC-16, big-endian, as flash_reader.v reads them.
enum { CRC_BYTES = 2 };
void write_flash_data(FILE *file, const uint16_t *rows, long row_count);
