// The renderer for the 64x64 LED panel: a status line of 8 rows, and below it the field at one LED per
// 8 pixels. LEDs must be read in raster order. A pipeline of four clocks; the suffix _sN marks a signal
// of stage N.
//
// Everything except the sprites comes from one atlas, panel.hex, which is 64 pixels wide. Rendering an
// LED is therefore choosing an address:
//
//   rows 0-63     the empty garden        rows 72-73   the bricks, 4x2 each
//   rows 64-71    the digits, 4x8 each    rows 74-75   the paddles, 16x2 each
//   rows 80-175   six banners, 64x16 each
`default_nettype none
`include "bricks.vh"

module bricks_panel (
    input  wire        clk_sys,
    input  wire        step,
    input  wire [15:0] score,  // BCD
    input  wire [3:0]  lives,
    input  wire [7:0]  level_bcd,

    // The scene: see bricks_rules.
    input  wire [3:0]  page,
    input  wire [8:0]  paddle_x,
    input  wire        paddle_widened, paddle_stunned,
    input  wire        bricks_visible,
    input  wire        grid_write_stb,
    input  wire [7:0]  grid_write_cell,
    input  wire [3:0]  grid_write_brick,
    input  wire        draw_stb,
    input  wire [3:0]  draw_image,
    input  wire [8:0]  draw_x, draw_y,

    input  wire        clk_pix,
    input  wire        scene_stb,
    input  wire        read,
    input  wire [5:0]  x, y,   // in LEDs
    output reg  [11:0] rgb
);
    `include "text.vh"  // generated from pages.txt: the number of each page

    // Rows of the atlas. Each is a multiple of its images' height, so addresses need no adder.
    localparam [7:0] DIGITS_ATLAS_ROW = 8'd64, BRICKS_ATLAS_ROW = 8'd72, PADDLES_ATLAS_ROW = 8'd74;

    // Rows of the panel. An END row is the first one below its area.
    localparam [5:0] GRID_TOP_Y = 6'd8, GRID_END_Y = 6'd40;
    localparam [5:0] BANNER_TOP_Y = 6'd32, BANNER_END_Y = 6'd48;
    localparam [5:0] PADDLE_TOP_Y = 6'd59, PADDLE_IMAGE_WIDTH = 6'd16;

    // ---- The scene, converted on clk_sys ----
    localparam [3:0] NO_BANNER = 4'd0;
    reg [3:0] banner;  // its first row in the atlas, divided by 16
    always @*
        case (page)
            TEXT_PAGE_TITLE:                                 banner = 4'd5;
            TEXT_PAGE_CLEARED:                               banner = 4'd6;
            TEXT_PAGE_PAUSED:                                banner = 4'd7;
            TEXT_PAGE_TITLE_SWITCH, TEXT_PAGE_PAUSED_SWITCH: banner = 4'd8;
            TEXT_PAGE_LOST:                                  banner = 4'd9;
            TEXT_PAGE_WON:                                   banner = 4'd10;
            default:                                         banner = NO_BANNER;
        endcase

    // The left edge of the paddle's image, rounded to the nearest LED.
    localparam [8:0] PADDLE_IMAGE_HALF_WIDTH_PX = 9'd64, HALF_LED_PX = 9'd4;
    /* verilator lint_off UNUSEDSIGNAL */  // bits 2:0 are a fraction of an LED
    wire [8:0] paddle_left_px = paddle_x - (PADDLE_IMAGE_HALF_WIDTH_PX - HALF_LED_PX);
    /* verilator lint_on UNUSEDSIGNAL */
    wire [5:0] paddle_left  = paddle_left_px[8:3];
    wire [1:0] paddle_image = {paddle_stunned, paddle_widened};

    // ---- Clock domain crossing. The suffix _pix marks a copy that is constant during a frame ----
    wire [15:0] score_pix;
    wire [7:0]  level_pix;
    wire [3:0]  lives_pix, banner_pix;
    wire [5:0]  paddle_left_pix;
    wire [1:0]  paddle_image_pix;
    wire        bricks_visible_pix;
    cross_scene #(.WIDTH(28)) status_scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({score,     lives,     level_bcd}),
        .to_picture({score_pix, lives_pix, level_pix})
    );
    cross_scene #(.WIDTH(13)) field_scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({banner,     paddle_left,     paddle_image,     bricks_visible}),
        .to_picture({banner_pix, paddle_left_pix, paddle_image_pix, bricks_visible_pix})
    );

    // ---- Stage 0: read the grid. A cell is 4x2 LEDs ----
    wire [3:0] grid_row    = y[4:1] - GRID_TOP_Y[4:1];
    wire [3:0] grid_column = x[5:2];
    wire [3:0] brick_s1;
    cross_ram #(.WIDTH(4), .DEPTH(256)) grid_copy (
        .clk_sys(clk_sys), .write(grid_write_stb), .write_address(grid_write_cell),
        .write_data(grid_write_brick),
        .clk_pix(clk_pix), .read(read), .read_address({grid_row, grid_column}), .data(brick_s1)
    );

    reg [3:1] valid;  // shift register: bit N is high when stage N holds an LED
    reg [5:0] x_s1, y_s1;
    reg [5:0] x_in_paddle_s1;
    always @(posedge clk_pix) begin
        valid <= {valid[2:1], read};
        if (read) begin
            x_s1           <= x;
            y_s1           <= y;
            x_in_paddle_s1 <= x - paddle_left_pix;
        end
    end

    // ---- Stage 1: choose the address in the atlas, {row, column} ----
    function [13:0] get_digit_address(input [3:0] digit);
        get_digit_address = {DIGITS_ATLAS_ROW[7:3], y_s1[2:0], digit, x_s1[1:0]};
    endfunction

    // frame_local tells the simulator that no frame uses a value left by the frame before.
    (* frame_local *) reg [13:0] address_s2;
    (* frame_local *) reg        in_banner_s2;
    always @(posedge clk_pix)
        if (valid[1]) begin
            address_s2   <= {2'd0, y_s1, x_s1};  // the garden, unless replaced below
            in_banner_s2 <= 1'b0;
            if (y_s1 < GRID_TOP_Y) begin
                case (x_s1[5:2])  // the status line has 16 character positions
                    4'd0:    address_s2 <= get_digit_address(score_pix[15:12]);
                    4'd1:    address_s2 <= get_digit_address(score_pix[11:8]);
                    4'd2:    address_s2 <= get_digit_address(score_pix[7:4]);
                    4'd3:    address_s2 <= get_digit_address(score_pix[3:0]);
                    4'd8:    address_s2 <= get_digit_address(lives_pix);
                    4'd14:   address_s2 <= get_digit_address(level_pix[7:4]);
                    4'd15:   address_s2 <= get_digit_address(level_pix[3:0]);
                    default: ;
                endcase
            end else if (y_s1 >= BANNER_TOP_Y && y_s1 < BANNER_END_Y && banner_pix != NO_BANNER) begin
                address_s2   <= {banner_pix, y_s1[3:0], x_s1};
                in_banner_s2 <= 1'b1;
            end else if (y_s1 < GRID_END_Y && bricks_visible_pix && brick_s1 != `BRICK_EMPTY) begin
                address_s2 <= {BRICKS_ATLAS_ROW[7:1], y_s1[0], brick_s1, x_s1[1:0]};
            end else if (x_in_paddle_s1 < PADDLE_IMAGE_WIDTH) begin
                if (y_s1 == PADDLE_TOP_Y)
                    address_s2 <= {PADDLES_ATLAS_ROW, paddle_image_pix, x_in_paddle_s1[3:0]};
                if (y_s1 == PADDLE_TOP_Y + 6'd1)
                    address_s2 <= {PADDLES_ATLAS_ROW + 8'd1, paddle_image_pix, x_in_paddle_s1[3:0]};
            end
        end

    // ---- Stage 2: read the atlas ----
    wire [11:0] atlas_rgb_s3;
    rom #(.FILE("bricks/panel.hex"), .WIDTH(12), .DEPTH(64 * 176)) atlas_rom (
        .clk(clk_pix), .read(valid[2]), .address(address_s2), .data(atlas_rgb_s3)
    );

    (* frame_local *) reg in_banner_s3;
    always @(posedge clk_pix) if (valid[2]) in_banner_s3 <= in_banner_s2;

    // ---- Stage 3: sprites are in front of everything except a banner ----
    wire [11:0] sprite_rgb_s3;
    wire        sprite_opaque_s3;
    bricks_panel_sprites sprites (
        .clk_sys(clk_sys), .step(step),
        .draw_stb(draw_stb), .draw_image(draw_image), .draw_x(draw_x), .draw_y(draw_y),
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .valid_s0(read), .valid_s1(valid[1]), .valid_s2(valid[2]),
        .sprite_index_s0(x[5:2]), .x_s1(x_s1), .y_s1(y_s1),
        .opaque_s3(sprite_opaque_s3), .rgb_s3(sprite_rgb_s3)
    );

    always @(posedge clk_pix)
        if (valid[3]) rgb <= sprite_opaque_s3 && !in_banner_s3 ? sprite_rgb_s3 : atlas_rgb_s3;
endmodule
