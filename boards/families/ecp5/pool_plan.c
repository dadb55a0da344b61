// Overlays the ROMs of the arcade's games on one pool of block RAMs; see rom_pool.v.
//
//     rom_mapper place LIST USED FLASH_OFFSET GAME...
//
// USED is LIST without the cells whose output is unused. The GAMEs are in slot order, from 0. It
// writes pool_plan.vh, pool_plan.ys and pool_wiring.vh, which depend only on the ROMs' sizes, and
// pool.bin, which belongs in the flash at FLASH_OFFSET.
//
// A ROM stays in the bitstream if it is small, belongs to no single game, or has two instances.

#include "rom_mapper/rom_mapper.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SLOTS = 13, MAX_BANKS = 56, BANK_ROWS = 1024, HALF_BANK_ROWS = BANK_ROWS / 2 };
enum { FLASH_BYTES = 4 << 20 }; // the smallest flash of any board
static const char PAGED_ROM_PREFIX[] = "arcade/shelf/";

// A ROM in the pool, and its bit offsets in the request and response buses.
struct pooled_rom {
    const struct rom *rom;
    bool is_paged; // it has a page for each slot
    long request_offset, response_offset;
    uint64_t *words;
};

// The words of one pooled ROM that one slot loads, and their banks.
struct segment {
    const struct pooled_rom *pooled_rom;
    int slot;
    long first_word, depth;
    long first_bank, bank_count, first_row;
    long row_count; // from first_row to the last row written
};

struct slot {
    const char *game;
    long bank_count, row_count, first_byte;
    const struct segment *on_sys[MAX_BANKS]; // the user of each bank's clk_sys port
    const struct segment *on_pix[MAX_BANKS];
    uint16_t image[MAX_BANKS * BANK_ROWS];
};

static struct pooled_rom pooled_roms[MAX_ROMS];
static struct segment segments[MAX_ROMS * MAX_SLOTS];
static struct slot slots[MAX_SLOTS];
static int pooled_rom_count, segment_count, slot_count;
static long request_bits, response_bits, pool_bank_count;

static long count_address_bits(long depth)
{
    long bits = 1;
    while (1L << bits < depth)
        bits++;
    return bits;
}

// ---- ROM selection ----

static int find_slot(const char *file)
{
    for (int slot = 0; slot < slot_count; slot++) {
        size_t length = strlen(slots[slot].game);
        if (strncmp(file, slots[slot].game, length) == 0 && file[length] == '/')
            return slot;
    }
    return -1;
}

static void add_segment(const struct pooled_rom *pooled_rom, int slot, long first_word, long depth)
{
    long bank_count = count_banks(pooled_rom->rom->width, depth, BANK_ROWS);
    segments[segment_count++] =
        (struct segment){ pooled_rom, slot, first_word, depth, .bank_count = bank_count };
}

// Beside x.hex, x.depths gives the number of readable words in each page.
static void add_pages(const struct pooled_rom *pooled_rom)
{
    const struct rom *rom = pooled_rom->rom;
    char name[MAX_LINE], line[MAX_NAME];
    snprintf(name, sizeof name, "%.*s.depths", (int)strcspn(rom->file, "."), rom->file);
    const char *path = add_input_path(name);
    FILE *file = open_input(path);
    long page_depth = rom->depth / slot_count;
    for (int slot = 0; slot < slot_count; slot++) {
        long depth = fgets(line, sizeof line, file) ? strtol(line, NULL, 10) : -1;
        if (depth < 0 || depth > page_depth)
            fail(path, slot + 1, "expected a depth of 0 to %ld", page_depth);
        if (depth)
            add_segment(pooled_rom, slot, slot * page_depth, depth);
    }
    fclose(file);
}

static void add_pooled_rom(const struct rom *rom)
{
    bool is_paged = strncmp(rom->file, PAGED_ROM_PREFIX, strlen(PAGED_ROM_PREFIX)) == 0;
    int slot = find_slot(rom->file);
    if (rom->error || slot < 0 || !(rom->on_clk_sys || rom->on_clk_pix) || rom->width > 64 ||
        rom->width * rom->depth / (is_paged ? slot_count : 1) < MIN_BLOCK_RAM_BITS)
        return;

    struct pooled_rom *pooled_rom = &pooled_roms[pooled_rom_count++];
    *pooled_rom = (struct pooled_rom){ rom, is_paged, request_bits, response_bits,
                                       read_words(rom, rom->depth, true) };
    request_bits += count_address_bits(rom->depth) + 1;
    response_bits += rom->width;
    if (is_paged)
        add_pages(pooled_rom);
    else
        add_segment(pooled_rom, slot, 0, rom->depth);
}

// ---- Bank allocation ----

// ROMs on clk_pix sort first, so that a small one on clk_sys can share one of their banks. Within a
// clock, small paged ROMs come first and the rest by descending size: the more banks have the same
// reader in every slot, the fewer multiplexers there are.
static long get_sort_key(const struct segment *segment)
{
    bool is_small_paged = segment->pooled_rom->is_paged && segment->bank_count == 1;
    return (segment->pooled_rom->rom->on_clk_sys ? 1L << 30 : 0) -
           (is_small_paged ? 1L << 29 : segment->bank_count);
}

static int compare_segments(const void *a, const void *b)
{
    const struct segment *left = a, *right = b;
    if (left->slot != right->slot)
        return left->slot - right->slot;
    if (get_sort_key(left) != get_sort_key(right))
        return get_sort_key(left) < get_sort_key(right) ? -1 : 1;
    return strcmp(left->pooled_rom->rom->file, right->pooled_rom->rom->file);
}

// Puts a small clk_sys segment in the unused upper half of a bank whose lower half is on clk_pix.
static bool allocate_upper_half(struct slot *slot, struct segment *segment)
{
    const struct rom *rom = segment->pooled_rom->rom;
    if (!rom->on_clk_sys || count_banks(rom->width, segment->depth, HALF_BANK_ROWS) > 1)
        return false;
    for (long bank = 0; bank < slot->bank_count; bank++) {
        const struct segment *lower = slot->on_pix[bank];
        if (lower && !slot->on_sys[bank] && lower->pooled_rom->rom->width <= 16 &&
            lower->first_bank * BANK_ROWS + lower->row_count <= bank * BANK_ROWS + HALF_BANK_ROWS) {
            segment->first_bank = bank;
            segment->first_row = HALF_BANK_ROWS;
            return true;
        }
    }
    return false;
}

static void allocate_banks(struct segment *segment)
{
    struct slot *slot = &slots[segment->slot];
    const struct rom *rom = segment->pooled_rom->rom;
    if (!allocate_upper_half(slot, segment)) {
        segment->first_bank = slot->bank_count;
        slot->bank_count += segment->bank_count;
    }
    if (slot->bank_count > MAX_BANKS)
        fail(NULL, 0, "the ROMs of %s need more than %d block RAMs: shorten ARCADE by that game",
             slot->game, MAX_BANKS);
    for (long bank = segment->first_bank; bank < segment->first_bank + segment->bank_count; bank++)
        (rom->on_clk_sys ? slot->on_sys : slot->on_pix)[bank] = segment;

    long start = segment->first_bank * BANK_ROWS + segment->first_row;
    segment->row_count = pack_rom_words(segment->pooled_rom->words + segment->first_word,
                                        rom->width, segment->depth, BANK_ROWS, slot->image + start);
    if (start + segment->row_count > slot->row_count)
        slot->row_count = start + segment->row_count;
    if (slot->bank_count > pool_bank_count)
        pool_bank_count = slot->bank_count;
}

// ---- Output files ----

static void write_header(void)
{
    FILE *file = open_output(add_output_path("pool_plan.vh"));
    fprintf(
        file,
        "// Written by rom_mapper, for rom.v and rom_pool.v.\n`ifndef POOL_BANKS\n"
        "`define POOL_BANKS %ld\n`define POOL_REQUEST_BITS %ld\n`define POOL_RESPONSE_BITS %ld\n",
        pool_bank_count, request_bits, response_bits);
    fputs("`define POOL_REQUEST_OFFSET(name) (", file);
    for (int i = 0; i < pooled_rom_count; i++)
        fprintf(file, "name == \"%s\" ? %ld : ", pooled_roms[i].rom->file,
                pooled_roms[i].request_offset);
    fputs("-1)\n`define POOL_RESPONSE_OFFSET(name) (", file);
    for (int i = 0; i < pooled_rom_count; i++)
        fprintf(file, "name == \"%s\" ? %ld : ", pooled_roms[i].rom->file,
                pooled_roms[i].response_offset);
    fputs("-1)\n`define POOL_FIRST_BYTE(slot) (", file);
    for (int i = 0; i < slot_count; i++)
        fprintf(file, "slot == 4'd%d ? 24'h%06lx : ", i, slots[i].first_byte);
    fputs("24'h0)\n`define POOL_LAST_ADDRESS(slot) (", file);
    for (int i = 0; i < slot_count; i++)
        fprintf(file, "slot == 4'd%d ? 16'd%ld : ", i, slots[i].row_count - 1);
    fputs("16'd0)\n`endif\n", file);

    file = open_output(add_output_path("pool_plan.ys"));
    fprintf(file,
            "# Written by rom_mapper: gives every module the buses of rom.v.\n"
            "add -global_input rom_request_bus %ld *\nadd -global_input rom_response_bus %ld *\n"
            "delete -port top/rom_request_bus top/rom_response_bus\n",
            request_bits, response_bits);
}

static const char *get_clock_suffix(const struct pooled_rom *pooled_rom)
{
    return pooled_rom->rom->on_clk_sys ? "sys" : "pix";
}

static void write_reader(FILE *file, const struct segment *segment)
{
    const struct pooled_rom *pooled_rom = segment->pooled_rom;
    const struct rom *rom = pooled_rom->rom;
    const char *clock = get_clock_suffix(pooled_rom);
    long index = segment - segments, bits = count_address_bits(segment->depth);
    fprintf(file, "\n// %s: %s\nwire [10:0] request_%ld;\nwire [%ld:0] data_%ld;\n",
            slots[segment->slot].game, rom->file, index, rom->width - 1, index);
    fprintf(file,
            "rom_overlay_port #(.WIDTH(%ld), .ADDRESS_BITS(%ld), .BANKS(%ld), .FIRST_ROW(10'd%ld), "
            ".HOLD_OUTPUT(1'b%d)) reader_%ld (\n",
            rom->width, bits, segment->bank_count, segment->first_row,
            rom->on_clk_sys && !pooled_rom->is_paged, index);
    fprintf(file,
            "    .clk(clk_%s), .loaded(%s_slot == 4'd%d), .read(rom_request_bus[%ld]), "
            ".address(rom_request_bus[%ld+:%ld]),\n"
            "    .data(data_%ld), .bank_request(request_%ld), .rows({",
            clock, clock, segment->slot,
            pooled_rom->request_offset + count_address_bits(rom->depth), pooled_rom->request_offset,
            bits, index, index);
    for (long i = segment->bank_count - 1; i >= 0; i--)
        fprintf(file, "%s_rows[%ld]%s", clock, segment->first_bank + i, i ? ", " : "})\n);\n");
}

static void write_response_mux(FILE *file, const struct pooled_rom *pooled_rom)
{
    fprintf(file, "assign rom_response_bus[%ld+:%ld] = ", pooled_rom->response_offset,
            pooled_rom->rom->width);
    for (int index = 0; index < segment_count; index++) {
        if (segments[index].pooled_rom == pooled_rom && pooled_rom->is_paged)
            fprintf(file, "%s_slot == 4'd%d ? data_%d : ", get_clock_suffix(pooled_rom),
                    segments[index].slot, index);
        else if (segments[index].pooled_rom == pooled_rom)
            fprintf(file, "data_%d;\n", index);
    }
    if (pooled_rom->is_paged)
        fprintf(file, "%ld'd0;\n", pooled_rom->rom->width);
}

// Default arbitration when no ROM of the active slot uses `bank`: the clk_sys port selects
// load_request, and the clk_pix port selects the last reader.
static void write_request_muxes(FILE *file, long bank)
{
    fprintf(file, "assign sys_requests[%ld] = ", bank);
    for (int i = 0; i < slot_count; i++)
        if (slots[i].on_sys[bank])
            fprintf(file, "sys_slot == 4'd%d ? request_%td : ", i,
                    slots[i].on_sys[bank] - segments);
    fprintf(file, "load_request;\nassign pix_requests[%ld] = ", bank);
    const struct segment *last = NULL;
    for (int i = 0; i < slot_count; i++) {
        if (slots[i].on_pix[bank] && last)
            fprintf(file, "pix_slot == 4'd%d ? request_%td : ", last->slot, last - segments);
        if (slots[i].on_pix[bank])
            last = slots[i].on_pix[bank];
    }
    if (last)
        fprintf(file, "request_%td;\n", last - segments);
    else
        fputs("11'd0;\n", file);
}

static void write_wiring(void)
{
    FILE *file = open_output(add_output_path("pool_wiring.vh"));
    fputs("// Written by rom_mapper, for rom_pool.v.\n", file);
    for (int i = 0; i < segment_count; i++)
        write_reader(file, &segments[i]);
    fputc('\n', file);
    for (int i = 0; i < pooled_rom_count; i++)
        write_response_mux(file, &pooled_roms[i]);
    fputc('\n', file);
    for (long bank = 0; bank < pool_bank_count; bank++)
        write_request_muxes(file, bank);
}

static void write_data(long first_byte)
{
    for (int i = 0; i < slot_count; i++) {
        slots[i].first_byte = first_byte;
        first_byte += 2 * slots[i].row_count + CRC_BYTES;
    }
    if (first_byte > FLASH_BYTES)
        fail(NULL, 0, "the games' ROMs end at byte %ld, and the flash has %d: shorten ARCADE",
             first_byte, FLASH_BYTES);
    FILE *file = open_output(add_output_path("pool.bin"));
    for (int i = 0; i < slot_count; i++)
        write_flash_data(file, slots[i].image, slots[i].row_count);
}

void place_roms(const struct rom_list *list, struct operands operands)
{
    slot_count = operands.count - 2;
    if (slot_count < 1 || slot_count > MAX_SLOTS)
        fail_usage("expected USED, FLASH_OFFSET and 1 to %d GAMEs after LIST", MAX_SLOTS);
    for (int i = 0; i < slot_count; i++) {
        slots[i].game = operands.values[2 + i];
        slots[i].row_count = 1; // the loader reads at least one row
    }
    static struct rom_list used;
    read_rom_list(operands.values[0], &used);
    for (int i = 0; i < used.count; i++) {
        // Unused instances count too: they would drive the same slice of the bus.
        int index = find_rom(list, used.roms[i].file);
        if (index < list->count && list->roms[index].instance_count == 1)
            add_pooled_rom(&used.roms[i]);
    }
    if (!segment_count)
        fail(used.path, 0, "lists no ROM of these games");

    qsort(segments, (size_t)segment_count, sizeof *segments, compare_segments);
    for (int i = 0; i < segment_count; i++)
        allocate_banks(&segments[i]);

    write_data(strtol(operands.values[1], NULL, 0));
    write_header();
    write_wiring();
}
