// The monitor's sprites. Converts each draw command to a command for the console's sprite engine, and
// then appends the paddle and, on the title and win screens, the two halves of the logo.
//
// sprites.png is 16 tiles wide. A tile is 8x8 pixels in the file, and 16x16 on the screen.
//
//   tile rows 0-11    16 images in two poses, 2x3 tiles each, in the order of {image, pose}
//   tile rows 12-15   the paddles, 8x2 tiles each: normal and wide, then both stunned
//   tile rows 16-21   the logo, 16x6 tiles
`default_nettype none
`include "bricks.vh"

module bricks_sprite_list (
    input  wire        clk_sys,
    input  wire        wide,  // the screen is 800x600
    output wire        idle,

    // The scene: see bricks_rules.
    input  wire [3:0]  page,
    input  wire [8:0]  paddle_x,
    input  wire        paddle_widened, paddle_stunned,
    input  wire        draw_stb,
    input  wire [3:0]  draw_image,
    input  wire        draw_pose,
    input  wire [8:0]  draw_x, draw_y,
    input  wire        draw_done_stb,

    // See game_ports.vh.
    output wire        sprite_add,
    output wire [10:0] sprite_x, sprite_y,
    output wire [10:0] sprite_image,
    output reg  [3:0]  sprite_width, sprite_height
);
    `include "text.vh"  // generated from pages.txt: the number of each page

    localparam [6:0] PADDLE_TILE_ROW = 7'd12, STUNNED_PADDLE_TILE_ROW = 7'd14, LOGO_TILE_ROW = 7'd16;
    localparam [3:0] RIGHT_HALF_TILE_COLUMN = 4'd8;
    localparam [8:0] LOGO_LEFT_X = 9'd128, LOGO_CENTER_X = 9'd256, LOGO_TOP_Y = 9'd176;

    // Origins, in screen pixels from a sprite's top left corner: the center of the paddle's top edge,
    // and the center of the last line of a draw command's image.
    localparam [10:0] PADDLE_ORIGIN_X = 11'd64, PADDLE_ORIGIN_Y = 11'd10;
    localparam [10:0] IMAGE_ORIGIN_X = 11'd16, IMAGE_ORIGIN_Y = 11'd47;

    localparam [3:0] PADDLE_WIDTH_TILES = 4'd8, PADDLE_HEIGHT_TILES = 4'd2;
    localparam [3:0] LOGO_HALF_WIDTH_TILES = 4'd8, LOGO_HEIGHT_TILES = 4'd6;
    localparam [3:0] IMAGE_WIDTH_TILES = 4'd2, IMAGE_HEIGHT_TILES = 4'd3;

    // ---- The three clocks after draw_done_stb add the paddle and the logo ----
    wire logo_visible = page == TEXT_PAGE_TITLE || page == TEXT_PAGE_TITLE_SWITCH || page == TEXT_PAGE_WON;
    reg  paddle_stb, logo_left_stb, logo_right_stb;
    always @(posedge clk_sys) begin
        paddle_stb     <= draw_done_stb;
        logo_left_stb  <= paddle_stb && logo_visible;
        logo_right_stb <= logo_left_stb;
    end

    assign idle       = !paddle_stb && !logo_left_stb && !logo_right_stb;
    assign sprite_add = draw_stb || !idle;

    // ---- The sprite. Its pixel (origin_x, origin_y) is drawn at the field position (x, y) ----
    wire [6:0] image_row    = {5'd0, draw_image[3:2]};       // four images per row
    wire [2:0] image_column = {draw_image[1:0], draw_pose};

    reg [8:0]  x, y;
    reg [10:0] origin_x, origin_y;  // screen pixels
    reg [6:0]  tile_row;
    reg [3:0]  tile_column;
    always @*
        if (paddle_stb) begin
            x             = paddle_x;
            y             = `PADDLE_TOP_Y;
            origin_x      = PADDLE_ORIGIN_X;
            origin_y      = PADDLE_ORIGIN_Y;
            tile_row      = paddle_stunned ? STUNNED_PADDLE_TILE_ROW : PADDLE_TILE_ROW;
            tile_column   = paddle_widened ? RIGHT_HALF_TILE_COLUMN : 4'd0;
            sprite_width  = PADDLE_WIDTH_TILES;
            sprite_height = PADDLE_HEIGHT_TILES;
        end else if (logo_left_stb || logo_right_stb) begin
            x             = logo_right_stb ? LOGO_CENTER_X : LOGO_LEFT_X;
            y             = LOGO_TOP_Y;
            origin_x      = 11'd0;
            origin_y      = 11'd0;
            tile_row      = LOGO_TILE_ROW;
            tile_column   = logo_right_stb ? RIGHT_HALF_TILE_COLUMN : 4'd0;
            sprite_width  = LOGO_HALF_WIDTH_TILES;
            sprite_height = LOGO_HEIGHT_TILES;
        end else begin  // a draw command
            x             = draw_x;
            y             = draw_y;
            origin_x      = IMAGE_ORIGIN_X;
            origin_y      = IMAGE_ORIGIN_Y;
            tile_row      = (image_row << 1) + image_row;  // times IMAGE_HEIGHT_TILES
            tile_column   = {image_column, 1'b0};          // times IMAGE_WIDTH_TILES
            sprite_width  = IMAGE_WIDTH_TILES;
            sprite_height = IMAGE_HEIGHT_TILES;
        end

    assign sprite_image = {tile_row, tile_column};
    assign sprite_x     = {2'd0, x} + (`FIELD_LEFT(wide) - origin_x);
    assign sprite_y     = {2'd0, y} + (`FIELD_TOP(wide) - origin_y);
endmodule
