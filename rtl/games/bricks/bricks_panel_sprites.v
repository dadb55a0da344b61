// The LED panel's sprite renderer, for at most 15 sprites of 4x8 LEDs. It shares the pipeline stages
// of bricks_panel.
//
// There are two line buffers. While the 64 LEDs of a row are read from one, which clears it, the next
// row is rendered into the other: LED x renders column x % 4 of sprite x / 4.
//
// panel_figures.hex holds 4x8 palette indices for each IMAGE_ value; panel_colours.hex is the palette.
`default_nettype none

module bricks_panel_sprites (
    input  wire        clk_sys,
    input  wire        step,
    input  wire        draw_stb,  // draw commands: see bricks_rules
    input  wire [3:0]  draw_image,
    /* verilator lint_off UNUSEDSIGNAL */  // an LED is 8 pixels, so the low bits are dropped
    input  wire [8:0]  draw_x, draw_y,
    /* verilator lint_on UNUSEDSIGNAL */

    input  wire        clk_pix,
    input  wire        scene_stb,
    input  wire        valid_s0, valid_s1, valid_s2,
    input  wire [3:0]  sprite_index_s0,  // x / 4
    input  wire [5:0]  x_s1, y_s1,
    output reg         opaque_s3,
    output wire [11:0] rgb_s3
);
    localparam [3:0] TRANSPARENT = 4'd0;  // a palette index
    localparam [5:0] HALF_WIDTH_LEDS = 6'd2;
    localparam [6:0] HEIGHT_LEDS = 7'd8;

    // ---- The sprite list: written on clk_sys, and read in stage 0 ----
    reg [3:0] sprite_count;
    always @(posedge clk_sys)
        if (step)          sprite_count <= 4'd0;
        else if (draw_stb) sprite_count <= sprite_count + 4'd1;

    wire [3:0] sprite_count_pix;
    cross_scene #(.WIDTH(4)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb), .from_rules(sprite_count), .to_picture(sprite_count_pix)
    );

    // In LEDs. draw_y is a sprite's bottom edge in the field, and the field starts 8 rows down the
    // panel. A sprite is 8 rows high, so draw_y / 8 is its top row on the panel.
    wire [5:0] center = draw_x[8:3] + {5'd0, draw_x[2]};  // draw_x / 8, rounded
    wire [5:0] left   = center - HALF_WIDTH_LEDS;
    wire [5:0] top    = draw_y[8:3];

    wire [5:0] left_s1, top_s1;
    wire [3:0] image_s1;
    cross_ram #(.WIDTH(16), .DEPTH(16)) sprite_list (
        .clk_sys(clk_sys), .write(draw_stb), .write_address(sprite_count),
        .clk_pix(clk_pix), .read(valid_s0), .read_address(sprite_index_s0),
        .write_data({draw_image, left,    top}),
        .data      ({image_s1,   left_s1, top_s1})
    );

    // ---- Stage 1: read one pixel of that sprite, for the next row ----
    wire [3:0] sprite_index_s1 = x_s1[5:2];
    wire [1:0] x_in_sprite_s1  = x_s1[1:0];
    wire [5:0] next_y_s1       = y_s1 + 6'd1;
    wire [6:0] y_in_sprite_s1  = {1'b0, next_y_s1} - {1'b0, top_s1};  // wraps above the sprite

    wire [3:0] render_color_s2;
    rom #(.FILE("bricks/panel_figures.hex"), .WIDTH(4), .DEPTH(16 * 4 * 8)) image_rom (
        .clk(clk_pix), .read(valid_s1), .address({image_s1, y_in_sprite_s1[2:0], x_in_sprite_s1}),
        .data(render_color_s2)
    );

    reg [5:0] render_x_s2, x_s2;
    reg       sprite_in_row_s2;
    reg       front_buffer_s2;  // the index of the line buffer that is being displayed
    always @(posedge clk_pix)
        if (valid_s1) begin
            sprite_in_row_s2 <= sprite_index_s1 < sprite_count_pix && y_in_sprite_s1 < HEIGHT_LEDS;
            render_x_s2      <= left_s1 + {4'd0, x_in_sprite_s1};
            x_s2             <= x_s1;
            front_buffer_s2  <= y_s1[0];
        end

    // ---- Stage 2: clear the LED in the front buffer, and write the sprite's pixel to the other ----
    genvar buffer_index;
    generate
        for (buffer_index = 0; buffer_index < 2; buffer_index = buffer_index + 1) begin : line_buffers
            (* no_rw_check *)  // an LED is cleared one clock after it is read
            (* frame_local *) reg [3:0] colors[0:63];
            reg [3:0] color_s2;
            wire      is_front = front_buffer_s2 == buffer_index;

            integer i;
            initial for (i = 0; i < 64; i = i + 1) colors[i] = TRANSPARENT;

            // One assignment for both cases, so that the RAM has one write port.
            always @(posedge clk_pix) begin
                if (valid_s1) color_s2 <= colors[x_s1];
                if (valid_s2)
                    if (is_front || (sprite_in_row_s2 && render_color_s2 != TRANSPARENT))
                        colors[is_front ? x_s2 : render_x_s2] <= is_front ? TRANSPARENT : render_color_s2;
            end
        end
    endgenerate

    wire [3:0] front_color_s2 = front_buffer_s2 ? line_buffers[1].color_s2 : line_buffers[0].color_s2;
    rom #(.FILE("bricks/panel_colours.hex"), .WIDTH(12), .DEPTH(16)) palette_rom (
        .clk(clk_pix), .read(valid_s2), .address(front_color_s2), .data(rgb_s3)
    );
    always @(posedge clk_pix) if (valid_s2) opaque_s3 <= front_color_s2 != TRANSPARENT;
endmodule
