// Counts the levels, and copies each one into bricks_grid: first the ROM's, then the SD card's.
//
// A level is 256 bytes, one per cell in index order, with a BRICK_ value in the low four bits. On the
// card it is the first half of a 512-byte block. A ROM level loads in 257 clocks, while `busy` is high.
// A card level is only requested in that time; it arrives during later frames, while `fetch_pending`.
`default_nettype none
`include "bricks.vh"

module bricks_level_loader (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       first_level_stb,
    input  wire       next_level_stb,
    output reg  [7:0] level,          // from 1
    output wire [7:0] level_bcd,      // its last two decimal digits
    output wire       is_last_level,
    output wire       busy,
    output reg        fetch_pending,
    output reg        fetch_failed,   // the card did not deliver this level

    output wire       load_stb,       // see bricks_grid
    output wire [7:0] load_cell,
    output wire [3:0] load_brick,

    input  wire [7:0] card_levels,    // see game_ports.vh
    output reg        card_fetch,
    output wire [7:0] card_level,     // from 0
    input  wire       card_write,
    input  wire [8:0] card_address,
    input  wire [7:0] card_data,
    input  wire       card_done,
    input  wire       card_failed
);
    /* verilator lint_off UNUSEDPARAM */  // not all of the generated constants are needed
`include "levels.vh"
    /* verilator lint_on UNUSEDPARAM */
    localparam [7:0] ROM_LEVEL_COUNT = LEVELS_COUNT[7:0], MAX_LEVEL = 8'd255, LAST_CELL = 8'd255;

    // ---- The level number ----
    reg [7:0] level_index;        // level - 1
    reg       level_changed_stb;  // starts the load

    wire [8:0] level_count = {1'b0, ROM_LEVEL_COUNT} + {1'b0, card_levels};
    wire       is_on_card  = level_index >= ROM_LEVEL_COUNT;
    assign is_last_level = {1'b0, level} >= level_count || level == MAX_LEVEL;

    always @(posedge clk_sys) begin
        level_changed_stb <= (first_level_stb || next_level_stb) && !rst_sys;
        if (first_level_stb || rst_sys) begin
            level_index <= 8'd0;
            level       <= 8'd1;
        end else if (next_level_stb) begin
            level_index <= level;
            level       <= level + 8'd1;
        end
    end

    wire [15:0] level_digits;
    bcd_counter level_counter (
        .clk(clk_sys), .clear(first_level_stb), .count_stb(level_changed_stb), .digits(level_digits)
    );
    assign level_bcd = level_digits[7:0];

    // ---- Loading from the ROM. The suffix _s1 marks the pipeline stage in which its data is valid ----
    reg        rom_read, rom_read_s1;
    reg  [7:0] rom_cell, rom_cell_s1;
    wire [7:0] rom_data_s1;
    /* verilator lint_off UNUSEDSIGNAL */  // the ROM's depth decides how many bits are used
    wire [15:0] rom_address = {level_index, rom_cell};
    /* verilator lint_on UNUSEDSIGNAL */

    rom #(.FILE("bricks/levels.hex"), .WIDTH(8), .DEPTH(LEVELS_DEPTH)) level_rom (
        .clk(clk_sys), .read(rom_read), .address(rom_address[LEVELS_ADDR_BITS-1:0]), .data(rom_data_s1)
    );

    always @(posedge clk_sys) begin
        rom_read_s1 <= rom_read && !rst_sys;
        rom_cell_s1 <= rom_cell;
        if (level_changed_stb) begin
            rom_read <= !is_on_card;
            rom_cell <= 8'd0;
        end else if (rom_read) begin
            rom_read <= rom_cell != LAST_CELL;
            rom_cell <= rom_cell + 8'd1;
        end
        if (rst_sys) rom_read <= 1'b0;
    end

    // ---- Loading from the card ----
    wire card_has_levels = card_levels != 8'd0;
    assign card_level = level_index - ROM_LEVEL_COUNT;

    always @(posedge clk_sys) begin
        card_fetch <= level_changed_stb && is_on_card && card_has_levels && !rst_sys;

        if (first_level_stb || rst_sys)    fetch_pending <= 1'b0;
        else if (card_fetch)               fetch_pending <= 1'b1;
        else if (card_done || card_failed) fetch_pending <= 1'b0;

        if (rst_sys)                           fetch_failed <= 1'b0;
        else if (level_changed_stb)            fetch_failed <= is_on_card && !card_has_levels;
        else if (card_failed && fetch_pending) fetch_failed <= 1'b1;
    end

    // levelrom has validated the ROM's levels, but a card can hold any bytes.
    wire [3:0] card_brick    = card_data[3:0] > `BRICK_STONE ? `BRICK_EMPTY : card_data[3:0];
    wire       card_cell_stb = card_write && card_address <= {1'b0, LAST_CELL};

    assign busy       = level_changed_stb || rom_read || rom_read_s1 || card_fetch;
    assign load_stb   = fetch_pending ? card_cell_stb : rom_read_s1;
    assign load_cell  = fetch_pending ? card_address[7:0] : rom_cell_s1;
    assign load_brick = fetch_pending ? card_brick : rom_data_s1[3:0];

    wire unused = &{level_digits[15:8], rom_data_s1[7:4], card_data[7:4]};
endmodule
