// Flappy's renderer, a pipeline with no frame buffer: each layer looks up its color index at the
// raster position, a priority multiplexer selects the frontmost opaque one, and the palette
// converts it to RGB. The suffix _sN marks a signal of pipeline stage N. Latency: four clocks.
`default_nettype none
`include "flappy.vh"

module flappy_renderer (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x,
    input  wire signed [10:0] beam_y,

    // The scene.
    input  wire               show_logo,
    input  wire        [8:0]  bird_y,      // see flappy_bird
    input  wire        [3:0]  bird_frame,
    input  wire signed [8:0]  tube_x,      // see flappy_course
    input  wire        [13:0] gap_0, gap_1, gap_2,
    input  wire        [10:0] distance_px,

    output wire        [11:0] rgb
);
    localparam signed [10:0] CLOUDS_Y = 11'sd64, MOUNTAINS_Y = 11'sd272, TREES_Y = 11'sd368;
    localparam signed [10:0] LOGO_X = 11'sd192, LOGO_Y = 11'sd64;

    // Parallax: each layer scrolls half as fast as the one in front of it.
    wire signed [10:0] ground_x    = ~distance_px;  // -1 - distance_px, which needs no adder
    wire signed [10:0] trees_x     = ground_x >>> 1;
    wire signed [10:0] mountains_x = ground_x >>> 2;
    wire signed [10:0] clouds_x    = ground_x >>> 3;

    // ---- Stage 1: each layer's color index, from the back to the front ----
    wire [3:0] sky_s1, clouds_s1, mountains_s1, trees_s1, tube_s1, ground_s1, logo_s1, bird_s1;

    image_layer #(
        .FILE("flappy/sky.hex"), .BITS(4), .WIDTH(2), .HEIGHT(256), .TILED(1'b1)
    ) sky (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(11'sd0), .top(11'sd0), .frame(4'd0), .index(sky_s1)
    );
    image_layer #(
        .FILE("flappy/clouds.hex"), .BITS(2), .WIDTH(128), .HEIGHT(32), .TILED(1'b1)
    ) clouds (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(clouds_x), .top(CLOUDS_Y), .frame(4'd0), .index(clouds_s1)
    );
    image_layer #(
        .FILE("flappy/mountains.hex"), .BITS(2), .WIDTH(128), .HEIGHT(64), .TILED(1'b1)
    ) mountains (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(mountains_x), .top(MOUNTAINS_Y), .frame(4'd0), .index(mountains_s1)
    );
    image_layer #(
        .FILE("flappy/trees.hex"), .BITS(2), .WIDTH(128), .HEIGHT(32), .TILED(1'b1)
    ) trees (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(trees_x), .top(TREES_Y), .frame(4'd0), .index(trees_s1)
    );
    flappy_tube_layer tubes (
        .clk_pix(clk_pix), .beam_x(beam_x), .art_y(beam_y[8:1]), .tube_x(tube_x),
        .gap_0(gap_0), .gap_1(gap_1), .gap_2(gap_2), .color_index(tube_s1)
    );
    image_layer #(
        .FILE("flappy/ground.hex"), .BITS(4), .WIDTH(32), .HEIGHT(32), .TILED(1'b1)
    ) ground (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(ground_x), .top(`FLAPPY_GROUND_Y), .frame(4'd0), .index(ground_s1)
    );
    image_layer #(
        .FILE("flappy/logo.hex"), .BITS(4), .WIDTH(128), .HEIGHT(48)
    ) logo (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(show_logo),
        .left(LOGO_X), .top(LOGO_Y), .frame(4'd0), .index(logo_s1)
    );
    image_layer #(
        .FILE("flappy/bird.hex"), .BITS(4), .WIDTH(16), .HEIGHT(16), .FRAMES(12)
    ) bird (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .show(1'b1),
        .left(`FLAPPY_BIRD_X), .top({2'b00, bird_y}), .frame(bird_frame), .index(bird_s1)
    );

    // ---- Stages 2 and 3: the priority multiplexer, split in two to meet timing ----
    // A palette address is {bank, color index}. Each layer has a bank, in the order of game.mk.
    localparam [2:0] BANK_SKY = 3'd0, BANK_CLOUDS = 3'd1, BANK_MOUNTAINS = 3'd2, BANK_TREES = 3'd3,
                     BANK_TUBE = 3'd4, BANK_GROUND = 3'd5, BANK_LOGO = 3'd6, BANK_BIRD = 3'd7;
    localparam       INDEX_BITS  = 4;
    localparam [3:0] TRANSPARENT = 4'd0;

    reg [6:0] front_s2, back_s2, palette_address_s3;
    always @(posedge clk_pix) begin
        if (bird_s1 != TRANSPARENT)           front_s2 <= {BANK_BIRD, bird_s1};
        else if (logo_s1 != TRANSPARENT)      front_s2 <= {BANK_LOGO, logo_s1};
        else if (ground_s1 != TRANSPARENT)    front_s2 <= {BANK_GROUND, ground_s1};
        else                                  front_s2 <= {BANK_TUBE, tube_s1};

        if (trees_s1 != TRANSPARENT)          back_s2 <= {BANK_TREES, trees_s1};
        else if (mountains_s1 != TRANSPARENT) back_s2 <= {BANK_MOUNTAINS, mountains_s1};
        else if (clouds_s1 != TRANSPARENT)    back_s2 <= {BANK_CLOUDS, clouds_s1};
        else                                  back_s2 <= {BANK_SKY, sky_s1};

        palette_address_s3 <= front_s2[INDEX_BITS-1:0] != TRANSPARENT ? front_s2 : back_s2;
    end

    // ---- Stage 4: the palette ----
    rom #(.FILE("flappy/colours.hex"), .WIDTH(12), .DEPTH(8 * 16)) palette (
        .clk(clk_pix), .read(1'b1), .address(palette_address_s3), .data(rgb)
    );
endmodule
