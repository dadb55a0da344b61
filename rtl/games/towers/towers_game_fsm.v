// The state of the game as a whole: the phase, the map selection, the toolbar and the lives.
`default_nettype none
`include "game.vh"

module towers_game_fsm (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       step,
    output wire       update_stb,     // one clock after `step`, in the new phase

    input  wire       start_pressed, restart, developer,
    input  wire [2:0] difficulty,
    input  wire       click,
    input  wire [4:0] pointer_column, pointer_row,

    input  wire       reached_cat_stb,
    input  wire       win_stb,

    output wire [2:0] phase,
    output wire       difficulty_is_zero,
    output reg        selecting_map,  // the map selection screen is shown
    output reg        clear_tables,   // resets the game: high on that screen, and one step longer
    output reg  [1:0] map,            // 0..2
    output reg        double_speed, muted,
    output reg  [3:0] lives,
    output wire       enter_ready_stb, enter_play_stb, lose_stb, button_stb
);
    localparam [3:0] START_LIVES = 4'd9;  // shown as one decimal digit

    // The clickable areas, in cells. tools/towerrom/metasprites.c draws the buttons and cards there.
    localparam [4:0] TOOLBAR_ROWS = 5'd2;
    localparam [4:0] PLAY_COLUMN = 5'd16, SPEED_COLUMN = 5'd17, MUTE_COLUMN = 5'd18;
    localparam [4:0] CARD_0_COLUMN = 5'd3, CARD_1_COLUMN = 5'd8, CARD_2_COLUMN = 5'd13;
    localparam [4:0] CARD_ROW = 5'd9, CARD_WIDTH = 5'd4, CARD_HEIGHT = 5'd3;

    // ---- Hit testing ----
    wire toolbar_click = click && !selecting_map && pointer_row < TOOLBAR_ROWS;
    wire play_click    = toolbar_click && pointer_column == PLAY_COLUMN;
    wire speed_click   = toolbar_click && pointer_column == SPEED_COLUMN;
    wire mute_click    = toolbar_click && pointer_column == MUTE_COLUMN;

    wire in_card_rows = pointer_row >= CARD_ROW && pointer_row < CARD_ROW + CARD_HEIGHT;
    wire in_card_0    = pointer_column >= CARD_0_COLUMN && pointer_column < CARD_0_COLUMN + CARD_WIDTH;
    wire in_card_1    = pointer_column >= CARD_1_COLUMN && pointer_column < CARD_1_COLUMN + CARD_WIDTH;
    wire in_card_2    = pointer_column >= CARD_2_COLUMN && pointer_column < CARD_2_COLUMN + CARD_WIDTH;
    wire on_card      = selecting_map && in_card_rows && (in_card_0 || in_card_1 || in_card_2);
    wire card_click   = click && on_card;

    // ---- The phase ----
    wire play_pressed = start_pressed || play_click;
    wire entered_ready, entered_play;

    phase_keeper phase_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .start_pressed(play_pressed),
        .restart(restart || (phase == `PHASE_WON && play_pressed)), .difficulty(difficulty),
        .go(1'b0), .carry_on(1'b0), .lose_stb(lose_stb), .win_stb(win_stb), .phase(phase),
        .act_stb(update_stb), .just_ready(entered_ready), .just_begun(entered_play),
        .switches_at_0(difficulty_is_zero)
    );

    wire new_game  = entered_ready || restart;
    wire life_lost = reached_cat_stb && lives != 4'd0 && !developer;

    assign lose_stb        = life_lost && lives == 4'd1;
    assign enter_ready_stb = update_stb && entered_ready;
    assign enter_play_stb  = update_stb && entered_play;
    assign button_stb      = update_stb && (play_click || speed_click || mute_click || card_click);

    always @(posedge clk_sys) begin
        if (update_stb) begin
            clear_tables <= new_game || selecting_map;

            if (phase != `PHASE_READY) selecting_map <= 1'b0;
            else if (new_game)         selecting_map <= 1'b1;
            else if (card_click)       selecting_map <= 1'b0;

            if (on_card)     map          <= in_card_2 ? 2'd2 : in_card_1 ? 2'd1 : 2'd0;
            if (speed_click) double_speed <= !double_speed;
            if (mute_click)  muted        <= !muted;
        end

        if (clear_tables)   lives <= START_LIVES;
        else if (life_lost) lives <= lives - 4'd1;

        if (rst_sys) begin
            selecting_map <= 1'b1;
            clear_tables  <= 1'b1;
            map           <= 2'd0;
            double_speed  <= 1'b0;
            muted         <= 1'b0;
        end
    end
endmodule
