// Renders the cards of one page. Each is a frame around a cover and the caption's background.
//
// frame.png has four styles of 16x16, which are stretched over a card by nine-slice scaling: the
// ninth row and column repeat. Latency: two clocks to the color indices, which are 0 outside a card.
`default_nettype none

module arcade_cards (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,
    input  wire               wide,
    input  wire               page,
    input  wire        [3:0]  selected_card,
    input  wire        [1:0]  selected_style,  // the other cards have STYLE_NORMAL
    output wire        [3:0]  frame_color_index,
    output wire        [7:0]  cover_color_index
);
    `include "arcade_grid.vh"
    localparam [1:0] STYLE_NORMAL = 2'd0;

    // Sizes are art pixels, of 2x2 screen pixels. The cover ROM holds one cover after another, row by row.
    localparam        COVER_WIDTH = 96, COVER_HEIGHT = 54, COVER_WORDS = COVER_WIDTH * COVER_HEIGHT;
    localparam        COVERS_DEPTH = GAME_COUNT * COVER_WORDS, ADDRESS_BITS = $clog2(COVERS_DEPTH);
    localparam [6:0]  CARD_WIDTH = CARD_WIDTH_PX[7:1], CARD_HEIGHT = CARD_HEIGHT_PX[7:1];
    localparam [6:0]  BORDER = 7'd4;
    localparam [15:0] NEXT_COVER_OFFSET = COVER_WORDS - COVER_WIDTH;  // from a row's end to that row of the next

    // The row or column of frame.png for `position` on a side of `length`, a multiple of 8.
    function [3:0] get_slice_index(input [6:0] position, input [6:0] length);
        if (position >> 3 == 7'd0)                      get_slice_index = position[3:0];          // the first 8
        else if (position >> 3 == (length >> 3) - 7'd1) get_slice_index = {1'b1, position[2:0]};  // the last 8
        else                                            get_slice_index = 4'd8;
    endfunction

    // ---- Per-line values, computed in the four clocks after line_stb ----
    reg  [3:0]  setup_phase;  // one-hot: line_stb, delayed by 1 to 4 clocks
    reg  [10:0] field_y;
    reg  [1:0]  row;
    reg  [10:0] row_x;        // screen position of the row's left edge
    reg  [10:0] y_in_card;    // above the row it wraps, and is large
    wire [6:0]  art_y = y_in_card[7:1];
    reg  [3:0]  slice_y;
    reg         line_has_cover;

    // ---- Stage 1: the raster position within a card ----
    reg  [1:0]  cards_remaining;  // on this line, the current one included
    reg         in_card_s1, in_cover_s1;
    (* frame_local *) reg [7:0] x_in_card_s1;  // restarts at each card: see docs/simulator.md
    wire [6:0]  art_x_s1 = x_in_card_s1[7:1];
    reg  [3:0]  card_s1;
    reg  [15:0] cover_address_s1;

    always @(posedge clk_pix) begin
        setup_phase <= {setup_phase[2:0], line_stb};
        if (line_stb) begin
            field_y         <= beam_y - (wide ? WIDE_MARGIN_Y : 11'd0);
            cards_remaining <= 2'd0;
            in_card_s1      <= 1'b0;
            in_cover_s1     <= 1'b0;
        end else if (setup_phase != 4'd0) begin
            if (setup_phase[0]) row <= find_row(page, field_y);
            if (setup_phase[1]) begin
                y_in_card        <= field_y - get_row_y(row);
                row_x            <= get_row_x(row) + (wide ? WIDE_MARGIN_X : 11'd0);
                card_s1          <= get_first_card(row);
                cover_address_s1 <= {12'd0, get_first_card(row)} * COVER_WORDS[15:0] -
                                    {9'd0, BORDER} * COVER_WIDTH[15:0];
            end
            if (setup_phase[2]) begin
                slice_y          <= get_slice_index(art_y, CARD_HEIGHT);
                line_has_cover   <= art_y >= BORDER && art_y < BORDER + COVER_HEIGHT[6:0];
                cover_address_s1 <= cover_address_s1 + {9'd0, art_y} * COVER_WIDTH[15:0];
            end
            if (setup_phase[3] && y_in_card < CARD_HEIGHT_PX) cards_remaining <= count_row_cards(row);
        end else if (in_card_s1) begin
            x_in_card_s1 <= x_in_card_s1 + 8'd1;
            if (x_in_card_s1[0]) begin  // the second clock of an art pixel
                if (in_cover_s1)                            cover_address_s1 <= cover_address_s1 + 16'd1;
                if (art_x_s1 == BORDER - 7'd1)              in_cover_s1      <= line_has_cover;
                if (art_x_s1 == CARD_WIDTH - BORDER - 7'd1) in_cover_s1      <= 1'b0;
                if (art_x_s1 == CARD_WIDTH - 7'd1) begin
                    x_in_card_s1     <= 8'd0;
                    card_s1          <= card_s1 + 4'd1;
                    cover_address_s1 <= cover_address_s1 + NEXT_COVER_OFFSET;
                    cards_remaining  <= cards_remaining - 2'd1;
                    in_card_s1       <= cards_remaining != 2'd1;
                end
            end
        end else if (cards_remaining != 2'd0 && beam_x == row_x) begin
            x_in_card_s1 <= 8'd0;
            in_card_s1   <= 1'b1;
        end
    end

    // ---- Stage 2: the ROMs ----
    wire [1:0] style_s1   = card_s1 == selected_card ? selected_style : STYLE_NORMAL;
    wire [3:0] slice_x_s1 = get_slice_index(art_x_s1, CARD_WIDTH);
    wire [3:0] frame_data_s2;
    wire [7:0] cover_data_s2;

    rom #(.FILE("arcade/frame.hex"), .WIDTH(4), .DEPTH(4 * 16 * 16)) frames (
        .clk(clk_pix), .read(in_card_s1), .address({style_s1, slice_y, slice_x_s1}), .data(frame_data_s2)
    );
    rom #(.FILE("arcade/covers.hex"), .WIDTH(8), .DEPTH(COVERS_DEPTH)) covers (
        .clk(clk_pix), .read(in_cover_s1), .address(cover_address_s1[ADDRESS_BITS-1:0]), .data(cover_data_s2)
    );

    reg in_card_s2, in_cover_s2;
    always @(posedge clk_pix) begin
        in_card_s2  <= in_card_s1;
        in_cover_s2 <= in_cover_s1;
    end

    assign frame_color_index = in_card_s2 ? frame_data_s2 : 4'd0;
    assign cover_color_index = in_cover_s2 ? cover_data_s2 : 8'd0;
endmodule
