// The game's phase, the lives, and the end of a level. Its decisions are strobes on the first clock
// after `step`, and are based on the bricks and balls that the previous step left.
`default_nettype none
`include "game.vh"

module bricks_game_fsm (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       step,
    input  wire       serve_pressed, start_pressed, restart,
    input  wire [2:0] difficulty,

    input  wire       no_bricks, no_balls, is_last_level,
    input  wire       fetch_pending, fetch_failed,  // of this level, from the SD card
    input  wire       extra_life_stb,

    output wire [2:0] phase,
    output wire       difficulty_is_zero,
    output reg  [3:0] lives,
    output wire       level_cleared,      // high during the delay before the next level

    output wire       update_stb,         // once in every step; the strobes below coincide with it
    output wire       new_game_stb,       // the title screen is entered: reset the game
    output wire       play_stb,           // a step of play
    output wire       level_cleared_stb,  // the last brick is broken
    output wire       next_level_stb,
    output wire       miss_stb,           // the last ball has left the field
    output wire       lose_stb, win_stb,

    // Valid from the clock after update_stb until the next step.
    output reg        spawn_ball,         // put a ball on the paddle
    output reg        clear_objects       // remove all balls and entities first
);
    localparam [3:0] INITIAL_LIVES = 4'd3, MAX_LIVES = 4'd9;  // shown as one decimal digit
    localparam [6:0] LEVEL_CLEAR_FRAMES = 7'd127;             // from "well done" to the next level

    // phase_keeper is the FSM of the phases that all games share: ready, play, paused, lost and won.
    wire entered_ready, unused_entered_play;
    phase_keeper phase_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .difficulty(difficulty),
        .go(serve_pressed), .start_pressed(start_pressed),
        .restart(restart || (phase == `PHASE_WON && start_pressed)), .carry_on(1'b0),
        .lose_stb(lose_stb), .win_stb(win_stb), .phase(phase), .act_stb(update_stb),
        .just_ready(entered_ready), .just_begun(unused_entered_play),
        .switches_at_0(difficulty_is_zero)
    );

    reg  [6:0] level_clear_timer;  // frames since the last brick broke; 0 while the level is played
    wire       delay_elapsed = level_clear_timer == LEVEL_CLEAR_FRAMES;
    assign level_cleared = level_clear_timer != 7'd0;

    assign new_game_stb      = update_stb && entered_ready;
    assign play_stb          = update_stb && !entered_ready && phase == `PHASE_PLAY && !fetch_pending;
    wire   evaluate_stb      = play_stb && !fetch_failed;
    assign level_cleared_stb = evaluate_stb && !level_cleared && no_bricks;
    assign miss_stb          = evaluate_stb && !level_cleared && !no_bricks && no_balls;
    assign next_level_stb    = evaluate_stb && delay_elapsed && !is_last_level;
    assign win_stb           = play_stb && (fetch_failed || (delay_elapsed && is_last_level));
    assign lose_stb          = miss_stb && lives == 4'd1;

    always @(posedge clk_sys)
        if (update_stb) begin
            spawn_ball    <= new_game_stb || next_level_stb || (miss_stb && !lose_stb);
            clear_objects <= new_game_stb || next_level_stb || win_stb;
        end

    always @(posedge clk_sys)
        if (rst_sys || new_game_stb)            level_clear_timer <= 7'd0;
        else if (level_cleared_stb)             level_clear_timer <= 7'd1;
        else if (evaluate_stb && delay_elapsed) level_clear_timer <= 7'd0;
        else if (evaluate_stb && level_cleared) level_clear_timer <= level_clear_timer + 7'd1;

    always @(posedge clk_sys)
        if (rst_sys || new_game_stb)                   lives <= INITIAL_LIVES;
        else if (miss_stb)                             lives <= lives - 4'd1;
        else if (extra_life_stb && lives != MAX_LIVES) lives <= lives + 4'd1;
endmodule
