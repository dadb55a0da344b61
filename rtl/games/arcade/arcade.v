// The arcade's menu: a card for each game, with its cover, its name and its high score.
//
// This module is the selection FSM. A press confirms the selected card, and `choice` carries its
// game's number in the first step with every control released, so the game does not see the press.
`default_nettype none
`include "game.vh"

module arcade (
`include "game_ports.vh"
);
    `include "arcade_grid.vh"
    localparam [3:0] LAST_CARD = CARD_COUNT - 4'd1;
    localparam       LAST_ROW  = (GAME_COUNT - 1) / 3;
    localparam [0:0] ST_SELECT = 1'b0, ST_WAIT_RELEASE = 1'b1;

    reg        state;
    reg        music_started;
    reg  [3:0] selected_card;
    reg  [7:0] frame_count;  // wraps
    wire       page        = HAS_TWO_PAGES && selected_card >= CARDS_PER_PAGE;
    wire [3:0] game_number = selected_card + 4'd1;

    wire       direction_held = up || down || left || right;
    wire       cursor_visible, mouse_moved, mouse_clicked, mouse_on_card, mouse_on_page_button;
    wire [3:0] hovered_card;
    arcade_mouse mouse (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .wide(wide), .page(page),
        .pointer_x(pointer_x), .pointer_y(pointer_y), .click_left(click_left),
        .direction_held(direction_held), .a_pressed(a_pressed),
        .cursor_visible(cursor_visible), .moved(mouse_moved), .clicked(mouse_clicked),
        .on_card(mouse_on_card), .hovered_card(hovered_card), .on_page_button(mouse_on_page_button)
    );

    // ---- The next selection ----
    wire [3:0] card_right    = selected_card == LAST_CARD ? 4'd0 : selected_card + 4'd1;
    wire [3:0] card_left     = selected_card == 4'd0 ? LAST_CARD : selected_card - 4'd1;
    wire [3:0] index_below   = selected_card + CARDS_PER_ROW;  // may be past the end of a short row
    wire [3:0] card_below    = index_below > LAST_CARD ? LAST_CARD : index_below;
    wire [3:0] card_above    = selected_card - CARDS_PER_ROW;
    wire       has_row_below = LAST_ROW != 0 && selected_card < get_first_card(LAST_ROW[1:0]);
    wire       has_row_above = selected_card >= CARDS_PER_ROW;

    reg [3:0] next_card;
    always @*
        if (right_pressed)                                        next_card = card_right;
        else if (left_pressed)                                    next_card = card_left;
        else if (down_pressed && has_row_below)                   next_card = card_below;
        else if (up_pressed && has_row_above)                     next_card = card_above;
        else if (mouse_clicked && mouse_on_page_button)           next_card = page ? 4'd0 : CARDS_PER_PAGE;
        else if ((mouse_moved || mouse_clicked) && mouse_on_card) next_card = hovered_card;
        else                                                      next_card = selected_card;

    // ---- The FSM ----
    wire any_held   = direction_held || a || b || start || mouse_held;
    wire select_stb = step && state == ST_SELECT;
    wire press_stb  = select_stb && (a_pressed || start_pressed || (mouse_clicked && mouse_on_card));
    wire launch_stb = step && state == ST_WAIT_RELEASE && !any_held;

    always @(posedge clk_sys)
        if (rst_sys) begin
            frame_count   <= 8'd0;
            music_started <= 1'b0;
            selected_card <= 4'd0;
            state         <= ST_SELECT;
        end else if (step) begin
            frame_count   <= frame_count + 8'd1;
            music_started <= 1'b1;
            if (select_stb) selected_card <= next_card;
            if (press_stb)  state         <= ST_WAIT_RELEASE;
            if (launch_stb) state         <= ST_SELECT;
        end

    assign choice = launch_stb ? game_number : 4'd0;
    assign idle   = 1'b1;  // all work is done on the clock of `step`
    assign phase  = `PHASE_READY;
    assign score  = 16'h0000;
    assign high   = 16'h0000;
    assign lives  = 4'd0;
    assign level  = {4'd0, game_number};

    // ---- Sound: a strobe on a bit of `cues` starts that cue ----
    `include "sounds.vh"  // generated from sounds.txt: the bit index of each cue

    reg [15:0] cue_strobes;
    always @* begin
        cue_strobes = 16'd0;
        cue_strobes[SOUNDS_CUE_TUNE]   = step && !music_started;
        cue_strobes[SOUNDS_CUE_MOVE]   = select_stb && next_card != selected_card;
        cue_strobes[SOUNDS_CUE_LAUNCH] = press_stb;
    end
    assign cues = cue_strobes;

    // ---- Text: the captions, with the high scores of this page ----
    localparam PAGE_BITS = 16 * CARDS_PER_PAGE;

    assign text_page   = {3'd0, page};
    assign text_digits = page ? highs[PAGE_BITS+:PAGE_BITS] : highs[0+:PAGE_BITS];

    // ---- The scene crosses to clk_pix ----
    wire       pressed   = state == ST_WAIT_RELEASE;
    wire [6:0] scroll_px = frame_count[7:1];  // one pixel every two frames

    wire       scene_wide, scene_page, scene_pressed, scene_cursor_visible;
    wire [3:0] scene_selected_card;
    wire [6:0] scene_scroll_px;
    wire [9:0] scene_cursor_x, scene_cursor_y;
    cross_scene #(.WIDTH(1 + 1 + 4 + 1 + 7 + 1 + 2 * 10)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({wide, page, selected_card, pressed, scroll_px,
                     cursor_visible, pointer_x, pointer_y}),
        .to_picture({scene_wide, scene_page, scene_selected_card, scene_pressed, scene_scroll_px,
                     scene_cursor_visible, scene_cursor_x, scene_cursor_y})
    );

    arcade_renderer renderer (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y),
        .wide(scene_wide), .page(scene_page), .selected_card(scene_selected_card), .pressed(scene_pressed),
        .scroll_px(scene_scroll_px), .cursor_visible(scene_cursor_visible),
        .cursor_x(scene_cursor_x), .cursor_y(scene_cursor_y), .rgb(layer_rgb)
    );

    `PROBE(menu_selected, selected_card + 4'd1)
    `PROBE(menu_pressed, pressed)
endmodule
