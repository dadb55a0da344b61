// The layout of the menu's cards. Include it inside a module.
//
// Cards and rows are indexed from 0, with three cards per row and two rows per page. Positions are
// pixels of the 640x480 field, which is centered at 800x600. captions.awk uses the same layout.
`include "game_count.vh"
/* verilator lint_off UNUSEDPARAM */  // no module needs them all
localparam [3:0]  CARD_COUNT = GAME_COUNT[3:0], CARDS_PER_ROW = 4'd3, CARDS_PER_PAGE = 4'd6;
localparam [0:0]  HAS_TWO_PAGES = CARD_COUNT > CARDS_PER_PAGE;
localparam [10:0] CARD_WIDTH_PX = 11'd208, CARD_HEIGHT_PX = 11'd160;
localparam [10:0] UPPER_ROW_Y = 11'd88, SINGLE_ROW_Y = 11'd168, LOWER_ROW_Y = 11'd264;
localparam [10:0] FIELD_CENTER_X = 11'd320, FIELD_CENTER_Y = 11'd240;
localparam [10:0] WIDE_MARGIN_X = 11'd80, WIDE_MARGIN_Y = 11'd60;  // the field's origin at 800x600
/* verilator lint_on UNUSEDPARAM */

// 3 * row_index, without a multiplier.
function [3:0] get_first_card(input [1:0] row_index);
    get_first_card = {1'b0, row_index, 1'b0} + {2'd0, row_index};
endfunction

function [1:0] count_row_cards(input [1:0] row_index);
    if (CARD_COUNT >= get_first_card(row_index) + CARDS_PER_ROW)
        count_row_cards = CARDS_PER_ROW[1:0];
    else if (CARD_COUNT > get_first_card(row_index))
        count_row_cards = CARD_COUNT[1:0] + row_index;  // CARD_COUNT - 3 * row_index, modulo 4
    else
        count_row_cards = 2'd0;
endfunction

// The left edge. Each row is centered.
function [10:0] get_row_x(input [1:0] row_index);
    case (count_row_cards(row_index))
        2'd3:    get_row_x = FIELD_CENTER_X - 11'd3 * CARD_WIDTH_PX / 11'd2;
        2'd2:    get_row_x = FIELD_CENTER_X - CARD_WIDTH_PX;
        default: get_row_x = FIELD_CENTER_X - CARD_WIDTH_PX / 11'd2;
    endcase
endfunction

// The top edge. Odd rows are the lower ones, and the only row of a page is centered.
function [10:0] get_row_y(input [1:0] row_index);
    get_row_y = row_index[0]                              ? LOWER_ROW_Y :
                count_row_cards(row_index | 2'd1) == 2'd0 ? SINGLE_ROW_Y : UPPER_ROW_Y;
endfunction

// The only row of the page that can contain line `line_y`. That row has at least one card.
function [1:0] find_row(input page_index, input [10:0] line_y);
    find_row = {page_index, line_y >= LOWER_ROW_Y && count_row_cards({page_index, 1'b1}) != 2'd0};
endfunction
