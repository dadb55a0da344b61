// The menu's renderer. From the front: cursor, covers, card frames, logo, scrolling backdrop.
// Latency: four clocks.
`default_nettype none

module arcade_renderer (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,

    // The scene.
    input  wire               wide,
    input  wire               page,
    input  wire        [3:0]  selected_card,
    input  wire               pressed,
    input  wire        [6:0]  scroll_px,  // of the backdrop; it also times the blinking
    input  wire               cursor_visible,
    input  wire        [9:0]  cursor_x, cursor_y,

    output reg         [11:0] rgb
);
    localparam signed [10:0] LOGO_X = 11'sd64, LOGO_Y = 11'sd14, WIDE_LOGO_X = 11'sd144, WIDE_LOGO_Y = 11'sd60;
    // A palette address is {bank, color index}. Each layer has a bank, in the order of game.mk.
    localparam [1:0] BANK_BACKDROP = 2'd0, BANK_LOGO = 2'd1, BANK_FRAME = 2'd2, BANK_CURSOR = 2'd3;
    localparam [3:0] TRANSPARENT = 4'd0;

    // ---- Stage 1: the image layers ----
    wire [6:0] backdrop_y = beam_y[6:0] + scroll_px;  // wraps, so the backdrop also repeats vertically
    wire [3:0] backdrop_s1, logo_s1, cursor_s1;
    image_layer #(.FILE("arcade/backdrop.hex"), .WIDTH(64), .HEIGHT(64), .TILED(1'b1)) backdrop (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y({4'd0, backdrop_y}),
        .show(1'b1), .left({4'd0, scroll_px}), .top(11'sd0), .frame(4'd0), .index(backdrop_s1)
    );
    image_layer #(.FILE("arcade/logo.hex"), .WIDTH(256), .HEIGHT(32)) logo (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(wide ? WIDE_LOGO_X : LOGO_X), .top(wide ? WIDE_LOGO_Y : LOGO_Y), .frame(4'd0), .index(logo_s1)
    );
    image_layer #(.FILE("arcade/cursor.hex")) cursor (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(cursor_visible),
        .left({1'b0, cursor_x}), .top({1'b0, cursor_y}), .frame(4'd0), .index(cursor_s1)
    );

    // ---- Stage 2: the frontmost image layer, and the cards ----
    reg  [5:0] image_address_s2;
    wire [1:0] image_bank_s2 = image_address_s2[5:4];
    wire       in_cursor_s2  = image_bank_s2 == BANK_CURSOR;

    always @(posedge clk_pix)
        if (cursor_s1 != TRANSPARENT)    image_address_s2 <= {BANK_CURSOR, cursor_s1};
        else if (logo_s1 != TRANSPARENT) image_address_s2 <= {BANK_LOGO, logo_s1};
        else                             image_address_s2 <= {BANK_BACKDROP, backdrop_s1};

    // Styles are the images of frame.png.
    localparam [1:0] STYLE_BLINK_A = 2'd1, STYLE_BLINK_B = 2'd2, STYLE_PRESSED = 2'd3;
    wire       blink          = scroll_px[3];  // toggles every 16 frames
    wire [1:0] selected_style = pressed ? STYLE_PRESSED : blink ? STYLE_BLINK_B : STYLE_BLINK_A;

    wire [3:0] frame_s2;
    wire [7:0] cover_s2;
    arcade_cards cards (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .wide(wide),
        .page(page), .selected_card(selected_card), .selected_style(selected_style),
        .frame_color_index(frame_s2), .cover_color_index(cover_s2)
    );

    // ---- Stage 3: the two palettes ----
    wire        in_frame_s2        = frame_s2 != TRANSPARENT && !in_cursor_s2;
    wire [5:0]  palette_address_s2 = in_frame_s2 ? {BANK_FRAME, frame_s2} : image_address_s2;
    wire [11:0] image_rgb_s3, cover_rgb_s3;

    rom #(.FILE("arcade/colours.hex"), .WIDTH(12), .DEPTH(128)) palette (
        .clk(clk_pix), .read(1'b1), .address({1'b0, palette_address_s2}), .data(image_rgb_s3)
    );
    rom #(.FILE("arcade/cover_colours.hex"), .WIDTH(12), .DEPTH(256)) cover_palette (
        .clk(clk_pix), .read(1'b1), .address(cover_s2), .data(cover_rgb_s3)
    );

    reg in_cover_s3;
    always @(posedge clk_pix) in_cover_s3 <= cover_s2 != 8'd0 && !in_cursor_s2;

    // ---- Stage 4: the output multiplexer ----
    always @(posedge clk_pix) rgb <= in_cover_s3 ? cover_rgb_s3 : image_rgb_s3;
endmodule
