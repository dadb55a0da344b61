// Maps a line of the field to a row of a tube's art, for both the renderer and collision detection.
// Combinational.
//
// Rows count away from the gap: the 16 of tube_head.png, then those of tube_body.png repeatedly.
// The upper part of a tube is therefore the mirror image of the lower part.
`default_nettype none
`include "flappy.vh"

module flappy_tube_row (
    input  wire [7:0]  art_y,        // the line, in art pixels
    input  wire [13:0] gap,
    output wire        outside_gap,  // the line crosses the tube; otherwise ignore the next two
    output wire        is_head,      // tube_head.png, not tube_body.png
    output wire [3:0]  art_row
);
    // A gap's unit is two art pixels. Bit 8 of each difference is its sign.
    wire [8:0] y_minus_top    = {1'b0, art_y} - {1'b0, gap[`FLAPPY_GAP_TOP], 1'b0};
    wire [8:0] y_minus_bottom = {1'b0, art_y} - {1'b0, gap[`FLAPPY_GAP_BOTTOM], 1'b0};
    wire       above_gap      = y_minus_top[8];
    wire       below_gap      = !y_minus_bottom[8];

    // ~n is -1 - n, so the line just above the gap is row 0.
    wire [7:0] rows_from_gap = above_gap ? ~y_minus_top[7:0] : y_minus_bottom[7:0];
    wire [3:0] image_count   = rows_from_gap[7:4];  // whole 16-row images between the line and the gap

    assign outside_gap = above_gap || below_gap;
    assign is_head     = image_count == 4'd0;
    assign art_row     = rows_from_gap[3:0];
endmodule
