// Detects mouse activity, and hit-tests the pointer against the menu. The outputs are valid on the
// clock of `step`.
//
// The console's pointer also follows the direction buttons and `a`, and returns to the center of
// the screen when a game ends. This module filters those events out.
`default_nettype none

module arcade_mouse (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       step,
    input  wire       wide,
    input  wire       page,
    input  wire [9:0] pointer_x, pointer_y,
    input  wire       click_left,
    input  wire       direction_held,
    input  wire       a_pressed,
    output reg        cursor_visible,  // the mouse was the last device to use the pointer
    output wire       moved, clicked,
    output wire       on_card,
    output wire [3:0] hovered_card,    // valid with on_card
    output wire       on_page_button   // MORE or BACK
);
    `include "arcade_grid.vh"
    localparam [10:0] PAGE_BUTTON_X = 11'd512, PAGE_BUTTON_Y = 11'd424;  // it extends to the screen's corner

    // The field position. Left of or above the field it is negative, or large if read as unsigned.
    wire [10:0] x = {1'b0, pointer_x} - (wide ? WIDE_MARGIN_X : 11'd0);
    wire [10:0] y = {1'b0, pointer_y} - (wide ? WIDE_MARGIN_Y : 11'd0);

    // ---- Activity ----
    reg [9:0] previous_x, previous_y;
    wire pointer_changed = pointer_x != previous_x || pointer_y != previous_y;
    wire at_center       = x == FIELD_CENTER_X && y == FIELD_CENTER_Y;

    assign moved   = pointer_changed && !direction_held && !at_center;
    assign clicked = click_left && !a_pressed;

    always @(posedge clk_sys)
        if (rst_sys) begin
            previous_x     <= 10'd0;
            previous_y     <= 10'd0;
            cursor_visible <= 1'b0;
        end else if (step) begin
            previous_x <= pointer_x;
            previous_y <= pointer_y;
            if (moved || clicked)     cursor_visible <= 1'b1;
            else if (pointer_changed) cursor_visible <= 1'b0;
        end

    // ---- Hit test ----
    wire [1:0]  row      = find_row(page, y);
    wire [10:0] x_in_row = x - get_row_x(row);
    wire [10:0] y_in_row = y - get_row_y(row);
    wire [1:0]  column   = x_in_row < CARD_WIDTH_PX         ? 2'd0 :
                           x_in_row < 11'd2 * CARD_WIDTH_PX ? 2'd1 :
                           x_in_row < 11'd3 * CARD_WIDTH_PX ? 2'd2 : 2'd3;
    wire        negative = x[10] || y[10];

    assign on_card        = y_in_row < CARD_HEIGHT_PX && column < count_row_cards(row);
    assign hovered_card   = get_first_card(row) + {2'd0, column};
    assign on_page_button = HAS_TWO_PAGES && x >= PAGE_BUTTON_X && y >= PAGE_BUTTON_Y && !negative;
endmodule
