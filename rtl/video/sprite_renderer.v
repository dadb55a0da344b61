// Renders the sprites of one line from back to front, as runs of pixel groups for line_buffer.
// Each sprite takes one clock, plus two for each cell of its width if it is on the line.
//
// sprites.hex is a sheet 128 pixels wide, in row-major order. A word is one pixel group: four 4-bit
// pixels, the first in the lowest bits. The sheet has 16 cells of 8x8 pixels per row.
`default_nettype none

module sprite_renderer #(
    parameter GAME        = "",  // the directory of the ROM
    parameter SLOTS       = 1,   // games that share the ROM: see paged_rom
    parameter SHEET_WORDS = 256  // at most 32,768
) (
    input  wire        clk_pix,
    input  wire [3:0]  slot,
    input  wire        load_stb,      // latches first_index, and aborts the pass
    input  wire        start_stb,
    input  wire [8:0]  first_index,
    input  wire [8:0]  sprite_count,
    input  wire [9:0]  line,

    output wire        read,          // the list entry below follows one clock later, and holds
    output wire [7:0]  read_index,
    input  wire [10:0] x,
    input  wire [9:0]  y,             // modulo 1024
    input  wire [6:0]  start_row,     // in the sheet: the top row of cells; with flip_y, the bottom row + 1
    input  wire [3:0]  start_column,  // the left column of cells; with flip_x, the right one
    input  wire [2:0]  last_column, last_row,  // the size in cells, minus one
    input  wire        flip_x, flip_y,
    input  wire [3:0]  bank,

    output reg         run_valid,
    output wire [15:0] pixel_group,
    output reg  [10:0] run_x,
    output reg         run_flip,
    output reg  [3:0]  run_bank
);
    `include "video/sprite_on_line.vh"

    // ---- Stages 0 and 1: read the list ----
    reg       pass_active, valid_s1;
    reg [8:0] index_s0;
    reg       fetching;  // stage 2 is busy with a sprite, and stalls the stages before it
    assign read       = pass_active && !fetching;
    assign read_index = index_s0[7:0];

    // ---- Stage 2: address one pixel row of one sprite ----
    /* verilator lint_off UNUSEDSIGNAL */  // the high bits, with a small sheet
    reg [14:0] sheet_address;  // {pixel row (10), group in the row (5)}
    /* verilator lint_on UNUSEDSIGNAL */
    reg [3:0]  groups_left;    // after the current one

    always @(posedge clk_pix) begin
        // The simulator skips all that is under this enable, the block-local temporary included.
        if (pass_active) begin
            run_valid <= fetching;
            if (fetching) begin
                fetching           <= groups_left != 4'd0;
                groups_left        <= groups_left - 4'd1;
                sheet_address[4:0] <= sheet_address[4:0] + {{4{run_flip}}, 1'b1};  // -1 if flipped, or +1
            end else begin : next_sprite
                reg [9:0] y_offset;
                y_offset = line - y;
                fetching      <= valid_s1 && is_on_line(y_offset, last_row);
                groups_left   <= {last_column, 1'b1};
                // With flip_y the offset is complemented, so it counts up the sheet from -1.
                sheet_address <= {{start_row, 3'd0} + ({4'd0, y_offset[6:1]} ^ {10{flip_y}}),
                                  start_column, flip_x};
                run_x         <= x;
                run_flip      <= flip_x;
                run_bank      <= bank;

                if (index_s0 == sprite_count) begin
                    pass_active <= valid_s1;
                    valid_s1    <= 1'b0;
                end else begin
                    index_s0 <= index_s0 + 9'd1;
                    valid_s1 <= 1'b1;
                end
            end
        end

        if (start_stb) pass_active <= 1'b1;
        if (load_stb) begin
            index_s0    <= first_index;
            pass_active <= 1'b0;
            valid_s1    <= 1'b0;
            fetching    <= 1'b0;
            run_valid   <= 1'b0;
        end
    end

    // ---- Stage 3: read the pixels ----
    paged_rom #(.FILE({GAME, "/sprites.hex"}), .WIDTH(16), .DEPTH(SHEET_WORDS), .SLOTS(SLOTS)) sheet_rom (
        .clk(clk_pix), .slot(slot), .read(fetching), .address(sheet_address[$clog2(SHEET_WORDS)-1:0]),
        .data(pixel_group)
    );
endmodule
