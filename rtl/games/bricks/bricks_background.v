// The monitor's background layer: the garden, the bricks and their shadows, the walls, and a hedge out
// to the edges of the screen. A pipeline of four clocks; the suffix _sN marks a signal of stage N.
// The art has half the screen's resolution, so ROM addresses omit bit 0 of x and y.
//
//   garden.hex           256x224 palette indices
//   garden_colours.hex   the palettes: 4 times of day, each with 16 lit and 16 shadowed colors
//   masonry.hex          64 pixels wide: 64 rows of hedge, then 16 tiles of 16x8, four per row
//
// A tile number is a BRICK_ value or one of the three wall tiles.
`default_nettype none
`include "bricks.vh"

module bricks_background (
    input  wire               clk_sys,
    input  wire               wide,            // the screen is 800x600
    input  wire        [1:0]  time_of_day,
    input  wire               bricks_visible,  // the scene: see bricks_rules
    input  wire               grid_write_stb,
    input  wire        [7:0]  grid_write_cell,
    input  wire        [3:0]  grid_write_brick,

    input  wire               clk_pix,
    input  wire               scene_stb,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,  // the raster position
    output wire        [11:0] rgb
);
    localparam [3:0] TILE_LEFT_WALL = 4'd12, TILE_RIGHT_WALL = 4'd13, TILE_TOP_WALL = 4'd14;

    // Rows and columns are cells of 32x16, continued beyond the grid. They are compared as unsigned
    // numbers, so a negative one is greater than any count.
    localparam [6:0] TOP_WALL_ROW = -7'd1, GRID_ROW_COUNT = 7'd16, FIELD_ROW_COUNT = 7'd28;
    localparam [5:0] LEFT_WALL_COLUMN = -6'd1, RIGHT_WALL_COLUMN = 6'd16, COLUMN_COUNT = 6'd16;

    // A shadow is half a row below its brick, and this far to the right of it.
    localparam [4:0] SHADOW_OFFSET_X = 5'd8;

    // ---- Clock domain crossing. The suffix _pix marks a copy that is constant during a frame ----
    wire       bricks_visible_pix, wide_pix;
    wire [1:0] time_of_day_pix;
    cross_scene #(.WIDTH(4)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({bricks_visible,     time_of_day,     wide}),
        .to_picture({bricks_visible_pix, time_of_day_pix, wide_pix})
    );

    // ---- Once per line, during horizontal blanking ----
    /* verilator lint_off UNUSEDSIGNAL */  // bit 0 is below the art's resolution
    reg  [10:0] y;  // in the field
    wire [10:0] x = beam_x - `FIELD_LEFT(wide_pix);
    /* verilator lint_on UNUSEDSIGNAL */
    reg  [6:0]  shadow_row;  // the row whose shadows fall on this line
    reg         line_stb_s1, line_in_field, line_in_top_wall, line_has_bricks;

    localparam LOWER_HALF_ROW_BIT = 3;

    always @(posedge clk_pix) begin
        line_stb_s1 <= line_stb;  // delayed, because the previous line's last pixel still needs y
        if (line_stb_s1) y <= beam_y - `FIELD_TOP(wide_pix);
        if (beam_x[10]) begin  // negative: in blanking
            shadow_row       <= y[`Y_EXTENDED_ROW] - {6'd0, !y[LOWER_HALF_ROW_BIT]};
            line_in_field    <= y[`Y_EXTENDED_ROW] < FIELD_ROW_COUNT;
            line_in_top_wall <= y[`Y_EXTENDED_ROW] == TOP_WALL_ROW;
            line_has_bricks  <= bricks_visible_pix && y[`Y_EXTENDED_ROW] < GRID_ROW_COUNT;
        end
    end

    // ---- Stage 0: read the grid every 8 pixels ----
    // At offset 0 in a cell this reads that cell; at SHADOW_OFFSET_X, the cell whose shadow starts there.
    wire       grid_read     = x[2:0] == 3'd0;
    wire       reads_shadow  = x[3];
    wire [3:0] grid_read_row = reads_shadow ? shadow_row[3:0] : y[`Y_ROW];
    wire [3:0] brick_s1;
    cross_ram #(.WIDTH(4), .DEPTH(256)) grid_copy (
        .clk_sys(clk_sys), .write(grid_write_stb), .write_address(grid_write_cell),
        .write_data(grid_write_brick),
        .clk_pix(clk_pix), .read(grid_read), .read_address({grid_read_row, x[`X_COLUMN]}),
        .data(brick_s1)
    );

    // ---- Stage 1: choose the tile and the shadow, each for the next 32 pixels ----
    reg [10:0] x_s1;
    reg [8:1]  x_s2;
    reg [3:0]  tile_s2;
    reg        in_field_s2, in_shadow_s2;

    wire in_columns_s1   = x_s1[`X_EXTENDED_COLUMN] < COLUMN_COUNT;
    wire brick_shadow_s1 = bricks_visible_pix && shadow_row < GRID_ROW_COUNT && brick_s1 != `BRICK_EMPTY;

    always @(posedge clk_pix) begin
        x_s1 <= x;
        x_s2 <= x_s1[8:1];
        if (x_s1[`X_IN_CELL] == 5'd0) begin
            in_field_s2 <= in_columns_s1 && line_in_field;
            tile_s2     <= `BRICK_EMPTY;
            if (in_columns_s1 && line_has_bricks)  tile_s2 <= brick_s1;
            if (in_columns_s1 && line_in_top_wall) tile_s2 <= TILE_TOP_WALL;
            if (line_in_field || line_in_top_wall) begin
                if (x_s1[`X_EXTENDED_COLUMN] == LEFT_WALL_COLUMN)  tile_s2 <= TILE_LEFT_WALL;
                if (x_s1[`X_EXTENDED_COLUMN] == RIGHT_WALL_COLUMN) tile_s2 <= TILE_RIGHT_WALL;
            end
        end
        if (x_s1[`X_IN_CELL] == SHADOW_OFFSET_X)  // walls cast shadows too
            in_shadow_s2 <= brick_shadow_s1 || !in_columns_s1 || shadow_row == TOP_WALL_ROW;
    end

    // ---- Stage 2: read the pixel from the garden or from the masonry ----
    localparam [1:0] TILE_SHEET_BASE = 2'b10;  // row 64 of masonry.hex

    wire        is_garden_s2      = in_field_s2 && tile_s2 == `BRICK_EMPTY;
    wire [1:0]  sheet_row_s2      = tile_s2[3:2];
    wire [1:0]  sheet_column_s2   = tile_s2[1:0];
    wire [12:0] tile_address_s2   = {TILE_SHEET_BASE, sheet_row_s2, y[3:1], sheet_column_s2, x_s2[4:1]};
    wire [12:0] hedge_address_s2  = {1'b0, y[6:1], x_s2[6:1]};  // repeats every 128 screen pixels
    wire [15:0] garden_address_s2 = {y[8:1], x_s2};

    wire [3:0]  palette_index_s3;
    wire [11:0] masonry_rgb_s3;
    rom #(.FILE("bricks/garden.hex"), .WIDTH(4), .DEPTH(256 * 224)) garden_rom (
        .clk(clk_pix), .read(is_garden_s2), .address(garden_address_s2), .data(palette_index_s3)
    );
    rom #(.FILE("bricks/masonry.hex"), .WIDTH(12), .DEPTH(64 * 96)) masonry_rom (
        .clk(clk_pix), .read(!is_garden_s2),
        .address(tile_s2 == `BRICK_EMPTY ? hedge_address_s2 : tile_address_s2), .data(masonry_rgb_s3)
    );

    reg is_garden_s3, in_shadow_s3;
    always @(posedge clk_pix) begin
        is_garden_s3 <= is_garden_s2;
        in_shadow_s3 <= in_shadow_s2;
    end

    // ---- Stage 3: look the garden's color up ----
    wire [11:0] garden_rgb_s4;
    rom #(.FILE("bricks/garden_colours.hex"), .WIDTH(12), .DEPTH(4 * 2 * 16)) palette_rom (
        .clk(clk_pix), .read(is_garden_s3),
        .address({time_of_day_pix, in_shadow_s3, palette_index_s3}), .data(garden_rgb_s4)
    );

    reg        is_garden_s4;
    reg [11:0] masonry_rgb_s4;
    always @(posedge clk_pix) begin
        is_garden_s4   <= is_garden_s3;
        masonry_rgb_s4 <= masonry_rgb_s3;
    end

    assign rgb = is_garden_s4 ? garden_rgb_s4 : masonry_rgb_s4;
endmodule
