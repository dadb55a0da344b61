// Draws the sprite list (road.vh) into a line buffer, one line ahead of the raster. Sprites are drawn
// from back to front, and scaled by nearest-neighbor sampling.
//
// Drawing takes one clock for each pixel pair. A slot takes 2 clocks more, or 5 unless its sprite ends
// above the line. A line of 640x480 thus has time for about 1,200 sprite pixels; beyond that, the
// nearest sprites are truncated.
// Latency: two clocks from beam_x to color_index.
`default_nettype none
`include "road.vh"

module road_sprite_renderer (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,
    input  wire               wide,        // 800x600

    // The read port of the sprite RAM. sprite_entry holds while sprite_read is 0.
    output wire               sprite_read,
    output reg         [5:0]  sprite_slot,
    input  wire [`ROAD_SPRITE_BITS-1:0] sprite_entry,

    output wire        [3:0]  color_index  // 0 is transparent
);
    localparam [3:0] TRANSPARENT = 4'd0;
    localparam [8:0] PAIRS_640X480 = 9'd320, PAIRS_800X600 = 9'd400;  // per line; multiples of 16

    localparam [2:0] ST_IDLE         = 3'd0,
                     ST_READ_REQUEST = 3'd1,
                     ST_TEST_BOTTOM  = 3'd2,
                     ST_CLIP_LEFT    = 3'd3,
                     ST_LOAD_ROW     = 3'd4,
                     ST_LOAD_COLUMN  = 3'd5,
                     ST_DRAW         = 3'd6;
    reg [2:0] state;
    assign sprite_read = state == ST_READ_REQUEST;

    wire [3:0]  image  = sprite_entry[`ROAD_SPRITE_IMAGE];
    wire [9:0]  left   = sprite_entry[`ROAD_SPRITE_LEFT];
    wire [9:0]  bottom = sprite_entry[`ROAD_SPRITE_BOTTOM];
    wire [12:0] step   = sprite_entry[`ROAD_SPRITE_STEP];
    wire        left_is_negative = left[9];

    // The multiplier converts a distance from pixels to texels, in two clocks. It is used twice:
    //   ST_TEST_BOTTOM -> ST_LOAD_ROW     from the sprite's bottom line up to draw_y
    //   ST_CLIP_LEFT   -> ST_LOAD_COLUMN  from its left edge to the screen's, if it is clipped
    (* frame_local *) reg [9:0]  distance_px;
    (* frame_local *) reg [22:0] distance_texels;  // UQ13.10

    function exceeds_image(input [12:0] texel_count);  // 64 or more
        exceeds_image = texel_count >> 6 != 13'd0;
    endfunction

    reg [9:0] draw_y;
    (* frame_local *) reg [8:0]  draw_x, draw_x_s1;  // pixel pairs
    (* frame_local *) reg        draw_s1;
    (* frame_local *) reg        above_sprite;       // draw_y is above its top edge
    (* frame_local *) reg [5:0]  texel_row;
    (* frame_local *) reg [16:0] texel_x;            // UQ7.10; bit 16 is set past the image's right edge
    wire [5:0] texel_column = texel_x[15:10];

    function is_screen_end(input [8:4] x);
        is_screen_end = x == (wide ? PAIRS_800X600[8:4] : PAIRS_640X480[8:4]);
    endfunction

    // sprite_slot is decremented when it is read, not when its sprite ends: that keeps it off the
    // iCE40's critical path, which starts at the comparison with `bottom`.
    (* frame_local *) reg is_nearest_slot;  // sprite_entry is from slot 0
    task end_sprite;
        state <= is_nearest_slot ? ST_IDLE : ST_READ_REQUEST;
    endtask

    // ---- Stage 0: the FSM. Its two most frequent states are tested first, for simulation speed. ----
    always @(posedge clk_pix) begin
        draw_s1 <= 1'b0;
        if (state == ST_DRAW) begin
            if (texel_x[16] || is_screen_end(draw_x[8:4])) end_sprite;
            else                                           draw_s1 <= 1'b1;
            draw_x_s1 <= draw_x;
            draw_x    <= draw_x + 9'd1;
            texel_x   <= texel_x + {3'd0, step, 1'b0};  // two pixels
        end else if (state != ST_IDLE) begin
            case (state)
                ST_READ_REQUEST: begin
                    is_nearest_slot <= sprite_slot == 6'd0;
                    sprite_slot     <= sprite_slot - 6'd1;
                    state           <= ST_TEST_BOTTOM;
                end
                ST_TEST_BOTTOM: begin
                    distance_px <= bottom + ~draw_y;  // bottom - draw_y - 1
                    if (bottom > draw_y) state <= ST_CLIP_LEFT;
                    else                 end_sprite;
                end
                ST_CLIP_LEFT: begin
                    distance_px <= left_is_negative ? ~{left[8:0], 1'b0} : 10'd0;  // -2 * left - 1
                    draw_x      <= left_is_negative ? 9'd0 : left[8:0];
                    state       <= ST_LOAD_ROW;
                end
                ST_LOAD_ROW: begin
                    above_sprite <= exceeds_image(distance_texels[22:10]);
                    texel_row    <= ~distance_texels[15:10];  // 63 - distance: row 0 is the top
                    state        <= ST_LOAD_COLUMN;
                end
                default: begin  // ST_LOAD_COLUMN
                    texel_x <= {exceeds_image(distance_texels[22:10]), distance_texels[15:0]};
                    if (above_sprite) end_sprite;
                    else              state <= ST_DRAW;
                end
            endcase
            distance_texels <= distance_px * step;
        end

        if (line_stb) begin
            draw_y      <= beam_y[9:0] + 10'd1;
            sprite_slot <= `ROAD_LAST_SLOT;
            draw_s1     <= 1'b0;
            state       <= beam_y >= -11'sd1 ? ST_READ_REQUEST : ST_IDLE;
        end
    end

    // ---- Stages 1 and 2: read the texel, and write it unless it is transparent ----
    wire [3:0] texel_s1;
    rom #(.FILE("road/sprites.hex"), .WIDTH(4), .DEPTH(`ROAD_IMAGE_COUNT * 64 * 64)) sprite_rom (
        .clk(clk_pix), .read(state == ST_DRAW), .address({image, texel_row, texel_column}), .data(texel_s1)
    );

    reg write_enable_s2;
    (* frame_local *) reg [8:0] draw_x_s2;
    (* frame_local *) reg [3:0] texel_s2;
    always @(posedge clk_pix) begin
        write_enable_s2 <= draw_s1 && texel_s1 != TRANSPARENT;
        if (draw_s1) begin
            draw_x_s2 <= draw_x_s1;
            texel_s2  <= texel_s1;
        end
    end

    road_line_buffer line_buffer (
        .clk_pix(clk_pix), .front_bank(!draw_y[0]), .beam_x(beam_x), .read_data(color_index),
        .write_enable(write_enable_s2), .write_address(draw_x_s2), .write_data(texel_s2)
    );
endmodule
