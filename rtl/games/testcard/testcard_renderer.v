// Renders the test card: a white border on the screen's outermost pixels, a grid, a crosshair at
// the pointer, and a card of 512x400 pixels. Latency: four clocks.
//
//   card lines   0..63   eight color bars
//               64..127  ramps of red, green, blue and gray in 16 steps, which use every color pin
//              128..135  a progress bar that grows by one pixel per frame
//              144..399  the panel: a 256x256 image on the left, 16 indicators on the right
`default_nettype none

module testcard_renderer (
    input  wire               clk_pix,
    input  wire signed [10:0] beam_x, beam_y,
    input  wire               wide,            // the mode is 800x600
    input  wire        [8:0]  progress_px,
    input  wire        [15:0] active, tested,  // the indicators, down the first column and then the second
    input  wire        [9:0]  pointer_x, pointer_y,
    output reg         [11:0] rgb
);
    localparam [11:0] WHITE = 12'hfff, BLACK = 12'h000, RED = 12'hf00;
    localparam [11:0] BACKGROUND = 12'h223, GRID = 12'h445, PROGRESS_BAR = 12'hfb2, CROSSHAIR_XOR = 12'h888;
    localparam [11:0] INDICATOR_ACTIVE = 12'hd30, INDICATOR_TESTED = 12'h164, INDICATOR_UNTESTED = 12'h334;

    // ---- Stage 1: the position relative to the card. Left of or above it, it wraps and is large ----
    localparam [10:0] CARD_X = 11'd64, CARD_Y = 11'd60, WIDE_CARD_X = 11'd144, WIDE_CARD_Y = 11'd120;
    localparam [9:0]  LAST_X = 10'd639, LAST_Y = 10'd479, WIDE_LAST_X = 10'd799, WIDE_LAST_Y = 10'd599;

    reg [10:0] x_s1, y_s1;
    reg        border_s1, crosshair_s1;
    always @(posedge clk_pix) begin
        x_s1         <= beam_x - (wide ? WIDE_CARD_X : CARD_X);
        y_s1         <= beam_y - (wide ? WIDE_CARD_Y : CARD_Y);
        border_s1    <= beam_x[9:0] == 10'd0 || beam_x[9:0] == (wide ? WIDE_LAST_X : LAST_X) ||
                        beam_y[9:0] == 10'd0 || beam_y[9:0] == (wide ? WIDE_LAST_Y : LAST_Y);
        crosshair_s1 <= beam_x == {1'b0, pointer_x} || beam_y == {1'b0, pointer_y};
    end

    // ---- Stage 2: the region. A band is 16 lines of the card ----
    localparam [4:0] PANEL_FIRST_BAND = 5'd9, PANEL_END_BAND = 5'd25;

    wire       in_card_s1 = x_s1[10:9] == 2'd0 && y_s1[10:9] == 2'd0;  // both are below 512
    wire [4:0] band_s1    = y_s1[8:4];

    reg [8:0] x_s2;
    reg [7:0] panel_y_s2;
    reg [1:0] ramp_index_s2;  // red, green, blue, gray
    reg       border_s2, crosshair_s2, on_grid_s2, in_bars_s2, in_ramps_s2, in_progress_bar_s2, in_panel_s2;
    always @(posedge clk_pix) begin
        x_s2               <= x_s1[8:0];
        panel_y_s2         <= {band_s1[3:0] - PANEL_FIRST_BAND[3:0], y_s1[3:0]};
        ramp_index_s2      <= band_s1[1:0];
        border_s2          <= border_s1;
        crosshair_s2       <= crosshair_s1;
        on_grid_s2         <= x_s1[4:0] == 5'd0 || y_s1[4:0] == 5'd0;                        // every 32 pixels
        in_bars_s2         <= in_card_s1 && band_s1[4:2] == 3'd0;                            // bands 0..3
        in_ramps_s2        <= in_card_s1 && band_s1[4:2] == 3'd1;                            // bands 4..7
        in_progress_bar_s2 <= in_card_s1 && y_s1[8:3] == 6'd16 && x_s1[8:0] <= progress_px;  // lines 128..135
        in_panel_s2        <= in_card_s1 && band_s1 >= PANEL_FIRST_BAND && band_s1 < PANEL_END_BAND;
    end

    // ---- Stage 3: the region's color ----
    localparam [1:0] GRAY_RAMP = 2'd3;

    wire [7:0] image_rgb332_s3;
    rom #(.FILE("testcard/picture.hex"), .WIDTH(8), .DEPTH(256 * 256)) pixels (
        .clk(clk_pix), .read(in_panel_s2), .address({panel_y_s2, x_s2[7:0]}), .data(image_rgb332_s3)
    );

    // The indicators are on a grid of 128x32 pixels, without its first 8 columns and last 8 lines.
    wire [3:0] indicator_index_s2 = {x_s2[7], panel_y_s2[7:5]};
    wire       in_margin_s2       = x_s2[6:3] == 4'd0 || panel_y_s2[4:3] == 2'd3;
    wire       in_right_half_s2   = x_s2[8];

    // The bars are 64 pixels wide: white, yellow, cyan, green, magenta, red, blue, black.
    wire [11:0] bar_rgb_s2    = {{4{!x_s2[7]}}, {4{!x_s2[8]}}, {4{!x_s2[6]}}};
    wire [3:0]  ramp_level_s2 = x_s2[8:5];
    wire [11:0] ramp_mask_s2  = ramp_index_s2 == GRAY_RAMP ? WHITE : RED >> 4 * ramp_index_s2;

    reg [11:0] region_rgb_s3;
    reg        border_s3, crosshair_s3, in_image_s3, in_indicator_s3, active_s3, tested_s3;
    always @(posedge clk_pix) begin
        border_s3       <= border_s2;
        crosshair_s3    <= crosshair_s2;
        in_image_s3     <= in_panel_s2 && !in_right_half_s2;
        in_indicator_s3 <= in_panel_s2 && !in_margin_s2;
        active_s3       <= active[indicator_index_s2];
        tested_s3       <= tested[indicator_index_s2];

        if (in_bars_s2)              region_rgb_s3 <= bar_rgb_s2;
        else if (in_ramps_s2)        region_rgb_s3 <= {3{ramp_level_s2}} & ramp_mask_s2;
        else if (in_progress_bar_s2) region_rgb_s3 <= PROGRESS_BAR;
        else if (in_panel_s2)        region_rgb_s3 <= BLACK;
        else                         region_rgb_s3 <= on_grid_s2 ? GRID : BACKGROUND;
    end

    // ---- Stage 4: the priority multiplexer ----
    // RGB332 widens to RGB444 by repeating each channel's high bits.
    wire [2:0]  red_s3       = image_rgb332_s3[7:5];
    wire [2:0]  green_s3     = image_rgb332_s3[4:2];
    wire [1:0]  blue_s3      = image_rgb332_s3[1:0];
    wire [11:0] image_rgb_s3 = {red_s3, red_s3[2], green_s3, green_s3[2], blue_s3, blue_s3};

    wire [11:0] card_rgb_s3 = in_image_s3      ? image_rgb_s3 :
                              !in_indicator_s3 ? region_rgb_s3 :
                              active_s3        ? INDICATOR_ACTIVE :
                              tested_s3        ? INDICATOR_TESTED : INDICATOR_UNTESTED;

    always @(posedge clk_pix) rgb <= border_s3 ? WHITE : crosshair_s3 ? card_rgb_s3 ^ CROSSHAIR_XOR : card_rgb_s3;
endmodule
