// The iCE40's `rom_mapper place LIST`: moves ROMs from block RAM to the fewest SPRAMs with which
// the rest fits. LIST holds the design's RAM cells too. It writes spram_plan.vh, and spram.bin: the
// SPRAMs' contents, as spram_rom.v reads them, and their CRC.

#include "rom_mapper/rom_mapper.h"

#include <stdlib.h>

enum { BLOCK_COUNT = 30, BLOCK_BITS = 4096, BANK_COUNT = 4, BANK_ROWS = 16384 };

// ---- The cost of a ROM ----

static long count_block_rams(const struct rom *rom)
{
    if (rom->width * rom->depth < MIN_BLOCK_RAM_BITS)
        return 0;
    long min_blocks = rom->width * rom->depth;
    for (long width = 2; width <= 16; width *= 2) {
        long blocks = divide_up(rom->width, width) * divide_up(rom->depth, BLOCK_BITS / width);
        if (blocks < min_blocks)
            min_blocks = blocks;
    }
    return min_blocks;
}

static long count_sprams(const struct rom *rom)
{
    return count_banks(rom->width, rom->depth, BANK_ROWS);
}

// ---- The plan ----

struct selection {
    bool in_spram[MAX_ROMS]; // to SPRAM
    long blocks_freed;
};

// 0/1 knapsack: best[n] is the selection that frees the most block RAMs with n SPRAM banks.
static void solve_knapsack(const struct rom_list *list, struct selection best[BANK_COUNT + 1])
{
    for (int i = 0; i < list->count; i++) {
        const struct rom *rom = &list->roms[i];
        long cost = rom->instance_count * count_sprams(rom),
             gain = rom->instance_count * count_block_rams(rom);
        for (long banks = BANK_COUNT; banks >= cost; banks--) {
            struct selection candidate = best[banks - cost];
            candidate.in_spram[i] = true;
            candidate.blocks_freed += gain;
            if (candidate.blocks_freed > best[banks].blocks_freed)
                best[banks] = candidate;
        }
    }
}

static struct selection select_roms(const struct rom_list *list)
{
    long other_blocks = visit_cells(list->path, block_ram.cell_types, "*", NULL, NULL);
    long other_banks = visit_cells(list->path, "SB_SPRAM256KA", "*", NULL, NULL);
    long blocks = other_blocks;
    for (int i = 0; i < list->count; i++)
        blocks += list->roms[i].instance_count * count_block_rams(&list->roms[i]);

    struct selection best[BANK_COUNT + 1] = { 0 };
    solve_knapsack(list, best);
    for (long banks = 0; banks <= BANK_COUNT - other_banks; banks++)
        if (blocks - best[banks].blocks_freed <= BLOCK_COUNT)
            return best[banks];

    for (int i = 0; i < list->count; i++) {
        const struct rom *rom = &list->roms[i];
        fprintf(stderr, "  %s: %ld block RAMs or %ld SPRAMs\n", rom->file,
                rom->instance_count * count_block_rams(rom),
                rom->instance_count * count_sprams(rom));
    }
    fprintf(stderr, "  other memories: %ld block RAMs and %ld SPRAMs\n", other_blocks, other_banks);
    fail(NULL, 0, "these memories do not fit the UP5K's %d block RAMs and %d SPRAMs", BLOCK_COUNT,
         BANK_COUNT);
}

void place_roms(const struct rom_list *list, struct operands operands)
{
    if (operands.count)
        fail_usage("unexpected operand '%s' after LIST", operands.values[0]);
    static uint16_t rows[BANK_COUNT * BANK_ROWS];
    for (int i = 0; i < list->count; i++)
        if (list->roms[i].error)
            fail(list->roms[i].file, 0, "%s", list->roms[i].error);
    struct selection selection = select_roms(list);

    FILE *plan = open_output(add_output_path("spram_plan.vh"));
    fputs("// Written by rom_mapper: the first bank of each ROM in SPRAM, and the words to load.\n"
          "`ifndef SPRAM_WORDS\n`define SPRAM_BANK_OF(name) (",
          plan);
    long bank = 0, row_count = 0;
    for (int i = 0; i < list->count; i++) {
        const struct rom *rom = &list->roms[i];
        if (selection.in_spram[i]) {
            printf("%s moves from block RAM to SPRAM\n", rom->file);
            fprintf(plan, "name == \"%s\" ? %ld : ", rom->file, bank);
            uint64_t *words = read_words(rom, rom->depth, true);
            row_count = bank * BANK_ROWS + pack_rom_words(words, rom->width, rom->depth, BANK_ROWS,
                                                          &rows[bank * BANK_ROWS]);
            free(words);
            bank += count_sprams(rom);
        }
    }
    fprintf(plan, "-1)\n`define SPRAM_WORDS 17'd%ld\n`endif\n", row_count);

    FILE *image = open_output(add_output_path("spram.bin"));
    if (row_count)
        write_flash_data(image, rows, row_count);
}
