// Up to 256 sprites: the list that the rules write, and two passes over it for each line. Two lines
// ahead of the raster, sprite_scan finds the sprites that fit; one line ahead, sprite_renderer draws them.
//
// The budget is the 800 clocks of a 640x480 line: 81 for the tile pass, one for each sprite in the
// list, two for each of at most 224 cells (3,584 screen pixels) on the line, and a few in between.
`default_nettype none

module sprite_engine #(
    parameter GAME        = "",  // as in playfield.v
    parameter SLOTS       = 1,
    parameter SHEET_WORDS = 256
) (
    input  wire               clk_sys,
    input  wire               clear,  // empties the list
    input  wire               add,    // appends the sprite below, in front of the others
    input  wire signed [10:0] x, y,
    input  wire        [10:0] image,  // its top left cell in the sheet: {row (7), column (4)}
    input  wire        [3:0]  width, height,  // in cells: 1..8
    input  wire               flip_x, flip_y,
    input  wire        [3:0]  bank,

    input  wire               clk_pix,
    input  wire        [3:0]  slot,
    input  wire               scene_stb,
    input  wire               line_stb,
    input  wire               scan_stb,    // one clock after line_stb, if scan_line is on the screen
    input  wire        [9:0]  scan_line,
    input  wire               render_stb,  // the tile pass of render_line is complete
    input  wire        [9:0]  render_line,
    output reg                overflow,    // a sprite has been dropped from this frame

    output wire               run_valid,   // to line_buffer
    output wire        [15:0] pixel_group,
    output wire        [10:0] run_x,
    output wire               run_flip,
    output wire        [3:0]  run_bank
);
    // ---- The list, on clk_sys ----
    reg  [8:0] write_count;
    reg        write_overflow;
    // Ten bits distinguish every y from -256 to 767; a sprite outside that range is off the screen.
    wire       y_in_range = y[10] ? y[9:8] == 2'b11 : y[9:8] != 2'b11;
    wire       add_valid  = add && y_in_range && width != 4'd0 && height != 4'd0;
    wire       list_full  = write_count[8];
    wire       append     = add_valid && !list_full;

    always @(posedge clk_sys)
        if (clear) begin
            write_count    <= 9'd0;
            write_overflow <= 1'b0;
        end else if (append) begin
            write_count <= write_count + 9'd1;
        end else if (add_valid) begin
            write_overflow <= 1'b1;
        end

    // The flips are applied here, where timing is relaxed, to give the cell where rendering starts.
    wire [6:0] start_row    = image[10:4] + (flip_y ? {3'd0, height} : 7'd0);
    wire [3:0] start_column = image[3:0] + (flip_x ? width - 4'd1 : 4'd0);

    // The fields of a list entry, by their lowest bit. The first three are the sprite's extent.
    localparam LAST_ROW = 0, LAST_COLUMN = 3, Y = 6, EXTENT_BITS = 16;
    localparam BANK = 16, FLIP_Y = 20, FLIP_X = 21, START_COLUMN = 22, START_ROW = 26, X = 33, ENTRY_BITS = 44;
    wire [EXTENT_BITS-1:0] extent = {y[9:0], width[2:0] - 3'd1, height[2:0] - 3'd1};

    // The two passes run concurrently, so each has its own RAM.
    wire                   scan_read, render_read;
    wire [7:0]             scan_index, render_index;
    wire [EXTENT_BITS-1:0] scan_entry;
    wire [ENTRY_BITS-1:0]  render_entry;
    cross_ram #(.WIDTH(EXTENT_BITS), .DEPTH(256)) extents (
        .clk_sys(clk_sys), .write(append), .write_address(write_count[7:0]), .write_data(extent),
        .clk_pix(clk_pix), .read(scan_read), .read_address(scan_index), .data(scan_entry)
    );
    cross_ram #(.WIDTH(ENTRY_BITS), .DEPTH(256)) entries (
        .clk_sys(clk_sys), .write(append), .write_address(write_count[7:0]),
        .write_data({x, start_row, start_column, flip_x, flip_y, bank, extent}),
        .clk_pix(clk_pix), .read(render_read), .read_address(render_index), .data(render_entry)
    );

    wire [8:0] sprite_count;
    wire       list_overflow;
    cross_scene #(.WIDTH(10)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({write_count, write_overflow}), .to_picture({sprite_count, list_overflow})
    );

    // ---- The two passes, on clk_pix ----
    wire [8:0] first_index;
    wire       line_overflow;
    sprite_scan scan (
        .clk_pix(clk_pix), .stop_stb(line_stb), .start_stb(scan_stb),
        .sprite_count(sprite_count), .line(scan_line), .read(scan_read), .read_index(scan_index),
        .y(scan_entry[Y+:10]), .last_column(scan_entry[LAST_COLUMN+:3]), .last_row(scan_entry[LAST_ROW+:3]),
        .first_index(first_index), .overflow(line_overflow)
    );
    sprite_renderer #(.GAME(GAME), .SLOTS(SLOTS), .SHEET_WORDS(SHEET_WORDS)) renderer (
        .clk_pix(clk_pix), .slot(slot), .load_stb(line_stb), .start_stb(render_stb),
        .first_index(first_index), .sprite_count(sprite_count), .line(render_line),
        .read(render_read), .read_index(render_index), .x(render_entry[X+:11]), .y(render_entry[Y+:10]),
        .start_row(render_entry[START_ROW+:7]), .start_column(render_entry[START_COLUMN+:4]),
        .last_column(render_entry[LAST_COLUMN+:3]), .last_row(render_entry[LAST_ROW+:3]),
        .flip_x(render_entry[FLIP_X]), .flip_y(render_entry[FLIP_Y]), .bank(render_entry[BANK+:4]),
        .run_valid(run_valid), .pixel_group(pixel_group), .run_x(run_x), .run_flip(run_flip),
        .run_bank(run_bank)
    );

    always @(posedge clk_pix)
        if (line_stb) overflow <= !scene_stb && (overflow || line_overflow || list_overflow);
endmodule
