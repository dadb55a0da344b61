// The tile and sprite layers. Each line is rendered into a line buffer while the line above it is
// displayed: first the tile pass, which also clears the buffer, then the sprites. palette.hex holds
// 16 banks of 16 colors. Index 0 of each bank is transparent.
//
// Latency: four clocks from the raster position to `opaque` and `rgb`. A stretched raster may repeat
// a pixel or a line.
`default_nettype none

module playfield #(
    parameter GAME        = "",  // the directory of the ROMs
    parameter SLOTS       = 1,   // games that share the ROMs: see paged_rom
    parameter SHEET_WORDS = 0    // the depth of sprites.hex; 0 omits the sprite engine
) (
    /* verilator lint_off UNUSEDSIGNAL */  // when SHEET_WORDS is 0
    input  wire               clk_sys,
    input  wire               sprite_clear,
    input  wire               sprite_add,
    input  wire signed [10:0] sprite_x, sprite_y,
    input  wire        [10:0] sprite_image,
    input  wire        [3:0]  sprite_width, sprite_height,
    input  wire               sprite_flip_x, sprite_flip_y,
    input  wire        [3:0]  sprite_bank,
    /* verilator lint_on UNUSEDSIGNAL */

    input  wire               clk_pix,
    input  wire        [3:0]  slot,
    input  wire               raster_800x600,  // beam_x and beam_y cover 800x600: wide, and not stretched
    input  wire               scene_stb,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,

    // To and from a tile_layer. Without one, tile_run_valid is tile_pass_active and the rest are 0.
    output reg                tile_pass_active,
    input  wire               tile_run_valid,
    input  wire        [15:0] tile_pixel_group,
    input  wire        [10:0] tile_run_x,
    input  wire               tile_run_flip,
    input  wire        [3:0]  tile_run_bank,

    output wire               sprite_overflow,
    output reg                opaque,
    output wire        [11:0] rgb
);
    `include "video/video_modes.vh"
    localparam [31:0] VGA_LAST_LINE = VGA_V_ACTIVE - 1, SVGA_LAST_LINE = SVGA_V_ACTIVE - 1;
    localparam [31:0] VGA_GROUPS = VGA_H_ACTIVE / 8, SVGA_GROUPS = SVGA_H_ACTIVE / 8;

    // ---- The schedule of a line ----
    reg  [9:0] scan_line, render_line;  // two lines and one line ahead of the raster
    reg        scan_on_screen;
    reg        scan_stb, tiles_done_stb, render_stb;
    reg  [6:0] groups_left;             // in the tile pass, after the current one
    wire [9:0] last_line = raster_800x600 ? SVGA_LAST_LINE[9:0] : VGA_LAST_LINE[9:0];

    always @(posedge clk_pix) begin
        render_stb     <= tiles_done_stb;  // delayed, so that an idle clock follows the tile run
        scan_stb       <= 1'b0;
        tiles_done_stb <= 1'b0;
        if (tile_pass_active) begin
            if (groups_left == 7'd0) begin
                tile_pass_active <= 1'b0;
                tiles_done_stb   <= 1'b1;
            end
            groups_left <= groups_left - 7'd1;
        end

        if (line_stb) begin
            // One group more than the screen's width, since scrolling clips the first.
            groups_left      <= raster_800x600 ? SVGA_GROUPS[6:0] : VGA_GROUPS[6:0];
            tile_pass_active <= 1'b0;
            if (scene_stb) begin
                scan_line      <= 10'd0;
                scan_on_screen <= 1'b1;
                scan_stb       <= 1'b1;
            end else if (beam_y[0] != scan_line[0]) begin  // not a repeated line
                tile_pass_active <= scan_on_screen;
                scan_on_screen   <= scan_on_screen && scan_line != last_line;
                scan_stb         <= scan_on_screen && scan_line != last_line;
                render_line      <= scan_line;
                scan_line        <= scan_line + 10'd1;
            end
        end
    end

    // ---- Sprites ----
    wire        sprite_run_valid, sprite_run_flip;
    wire [15:0] sprite_pixel_group;
    wire [10:0] sprite_run_x;
    wire [3:0]  sprite_run_bank;

    generate
        if (SHEET_WORDS != 0) begin : with_sprites
            sprite_engine #(.GAME(GAME), .SLOTS(SLOTS), .SHEET_WORDS(SHEET_WORDS)) sprites (
                .clk_sys(clk_sys), .clear(sprite_clear), .add(sprite_add), .x(sprite_x), .y(sprite_y),
                .image(sprite_image), .width(sprite_width), .height(sprite_height),
                .flip_x(sprite_flip_x), .flip_y(sprite_flip_y), .bank(sprite_bank),
                .clk_pix(clk_pix), .slot(slot), .scene_stb(scene_stb), .line_stb(line_stb),
                .scan_stb(scan_stb), .scan_line(scan_line),
                .render_stb(render_stb), .render_line(render_line), .overflow(sprite_overflow),
                .run_valid(sprite_run_valid), .pixel_group(sprite_pixel_group), .run_x(sprite_run_x),
                .run_flip(sprite_run_flip), .run_bank(sprite_run_bank)
            );
        end else begin : without_sprites
            wire unused = &{scan_stb, render_stb, render_line};
            assign sprite_run_valid   = 1'b0;
            assign sprite_pixel_group = 16'd0;
            assign sprite_run_x       = 11'd0;
            assign sprite_run_flip    = 1'b0;
            assign sprite_run_bank    = 4'd0;
            assign sprite_overflow    = 1'b0;
        end
    endgenerate

    // ---- Line buffer and palette lookup ----
    wire       unused_beam = &{beam_x[10], beam_y[10:1]};
    wire [7:0] color_index_s2;
    reg  [7:0] color_index_s3;
    line_buffer lines (
        .clk_pix(clk_pix), .line_stb(line_stb), .display_line(scan_line[0]),
        .run_valid(tile_run_valid || sprite_run_valid), .write_transparent(tile_run_valid),
        .pixel_group(tile_run_valid ? tile_pixel_group : sprite_pixel_group),
        .run_x(tile_run_valid ? tile_run_x : sprite_run_x),
        .run_flip(tile_run_valid ? tile_run_flip : sprite_run_flip),
        .run_bank(tile_run_valid ? tile_run_bank : sprite_run_bank),
        .beam_x(beam_x[9:0]), .color_index(color_index_s2)
    );
    paged_rom #(.FILE({GAME, "/palette.hex"}), .WIDTH(12), .DEPTH(256), .SLOTS(SLOTS)) palette_rom (
        .clk(clk_pix), .slot(slot), .read(1'b1), .address(color_index_s3), .data(rgb)
    );
    always @(posedge clk_pix) begin
        opaque         <= color_index_s3[3:0] != 4'd0;
        color_index_s3 <= color_index_s2;
    end
endmodule
