// Three bar graphs at the bottom right, beside their labels in text.txt: wheel, gas and brake. The
// wheel's bar extends from its center, and the others from the left.
//
// Coordinates are in units of 2 pixels, in which a bar is 64x8. Latency: two clocks.
`default_nettype none

module road_gauges (
    input  wire               clk_pix,
    input  wire               line_stb,
    /* verilator lint_off UNUSEDSIGNAL */  // bit 0 of each, and the sign of beam_y
    input  wire signed [10:0] beam_x, beam_y,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire               wide,                                 // 800x600
    input  wire               enable,
    input  wire        [5:0]  wheel_level, gas_level, brake_level,  // the x at which each bar ends
    output reg         [3:0]  color_index                           // {bar, part}; 0 is transparent
);
    // The top left corner of a box of four rows. Row 0 is empty, and rows 1..3 are the bars.
    localparam [8:0] BOX_X_640X480 = 9'd248, BOX_Y_640X480 = 9'd200;
    localparam [8:0] BOX_X_800X600 = 9'd288, BOX_Y_800X600 = 9'd230;
    localparam [1:0] BAR_NONE = 2'd0, BAR_WHEEL = 2'd1, BAR_GAS = 2'd2;  // 3 is the brake
    localparam [1:0] PART_OUTLINE = 2'd0, PART_EMPTY = 2'd1, PART_FILL = 2'd2, PART_HIGHLIGHT = 2'd3;
    localparam [3:0] TRANSPARENT = 4'd0;
    localparam [8:0] OUTSIDE_BOX = 9'd256;

    (* frame_local *) reg [8:0] box_x_s1, box_y;  // relative to the corner, wrapping
    (* frame_local *) reg [5:0] bar_level;
    reg [1:0] bar;  // on this line

    function [1:0] get_bar(input [5:0] row);
        get_bar = enable && row[5:2] == 4'd0 ? row[1:0] : BAR_NONE;  // rows 0..3
    endfunction

    function [1:0] get_bar_part(input [5:0] x, input [2:0] y);
        reg in_right_half, in_lower_half, filled;
        begin
            in_right_half = x[5];
            in_lower_half = y[2];
            if (bar != BAR_WHEEL)              filled = x < bar_level;
            else if (x == 6'd31 || x == 6'd32) filled = 1'b1;  // the center mark
            else                               filled = in_right_half ? x < bar_level : x >= bar_level;

            if (x == 6'd0 || x == 6'd63 || y == 3'd0 || y == 3'd7) get_bar_part = PART_OUTLINE;
            else if (!filled)                                      get_bar_part = PART_EMPTY;
            else get_bar_part = in_lower_half ? PART_FILL : PART_HIGHLIGHT;
        end
    endfunction

    always @(posedge clk_pix)
        if (line_stb) begin
            box_y <= beam_y[9:1] - (wide ? BOX_Y_800X600 : BOX_Y_640X480);
        end else if (beam_x[10]) begin  // horizontal blanking
            bar         <= get_bar(box_y[8:3]);
            color_index <= TRANSPARENT;
            box_x_s1    <= OUTSIDE_BOX;
        end else if (bar != BAR_NONE) begin
            if (box_x_s1[8:6] != 3'd0) color_index <= TRANSPARENT;  // outside 0..63
            else                       color_index <= {bar, get_bar_part(box_x_s1[5:0], box_y[2:0])};
            bar_level <= bar == BAR_WHEEL ? wheel_level : bar == BAR_GAS ? gas_level : brake_level;
            box_x_s1  <= beam_x[9:1] - (wide ? BOX_X_800X600 : BOX_X_640X480);
        end
endmodule
