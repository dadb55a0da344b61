// Jezzball's phases, levels, lives and score.
//
// Level n has n + 1 balls, up to 16. Its goal is 69 + n percent of the field, and 80 from level 10.
// Each percent captured is one point, or five beyond the goal. Each new level gives an extra life.
`default_nettype none
`include "game.vh"
`include "jezzball.vh"

module jezzball_rules (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        step,
    input  wire        start_pressed,
    input  wire        restart,
    input  wire [2:0]  difficulty,
    input  wire        developer,         // lose no lives; click_middle wins the level
    input  wire        click,
    input  wire        click_middle,

    input  wire        recount_stb,       // a solid_cell_stb follows for every solid cell of the field
    input  wire        solid_cell_stb,
    input  wire        wall_broken_stb,
    input  wire        check_result_stb,  // the step's work is complete
    output wire        score_pending,     // points are still being added: delay check_result_stb

    output wire [2:0]  phase,
    output wire        update_stb,        // one clock after `step`: begin the step's work
    output wire        new_level,         // with update_stb: clear the field and spawn the balls
    output reg         click_enabled,     // 0 in the step that begins play: that click starts no wall
    output wire        entered_ready,     // with update_stb
    output wire        entered_play,      // with update_stb
    output wire        won_stb,
    output wire        lost_stb,

    output reg  [7:0]  level,             // 1..MAX_LEVEL
    output wire [3:0]  last_ball_index,
    output reg  [3:0]  lives,
    output wire [15:0] score,             // BCD
    output wire [15:0] high_score,        // BCD
    output reg  [3:0]  text_page,
    output wire [59:0] text_digits
);
    localparam [7:0] WON_FRAMES = 8'd150;  // from a win to the next level, without a click
    localparam [7:0] MAX_LEVEL  = 8'd99;
    localparam [3:0] MAX_BALL_INDEX  = 4'd15;
    localparam [3:0] MAX_START_LIVES = 4'd5, MAX_LIVES = 4'd9;
    localparam [2:0] MAX_DIFFICULTY  = 3'd7;  // it starts with one life, and gives no more
    // Goals are percentages in BCD. The first rises by one per level, so its last digit must be 0 or 1.
    localparam [7:0] FIRST_GOAL_BCD = 8'h70, FINAL_GOAL_BCD = 8'h80, FINAL_GOAL_LEVEL = 8'd10;
    // The points for one percent, in unary: one bit per point.
    localparam [4:0] POINTS_TO_GOAL = 5'b00001, POINTS_BEYOND_GOAL = 5'b11111;

    // ---- Phases ----
    reg  [7:0] won_timer;  // frames in PHASE_WON; saturates at WON_FRAMES
    wire       difficulty_is_zero, goal_reached;
    wire       ready     = phase == `PHASE_READY;
    wire       playing   = phase == `PHASE_PLAY;
    wire       check_stb = check_result_stb && playing;

    assign lost_stb = check_stb && lives == 4'd0;
    assign won_stb  = check_stb && !lost_stb && (goal_reached || (developer && click_middle));

    phase_keeper game_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .start_pressed(start_pressed), .restart(restart), .difficulty(difficulty),
        .go(click), .carry_on(click || start_pressed || won_timer == WON_FRAMES),
        .lose_stb(lost_stb), .win_stb(won_stb),
        .phase(phase), .act_stb(update_stb), .just_ready(entered_ready), .just_begun(entered_play),
        .switches_at_0(difficulty_is_zero)
    );

    always @(posedge clk_sys)
        if (update_stb) begin
            click_enabled <= !entered_play;
            if (phase != `PHASE_WON)          won_timer <= 8'd0;
            else if (won_timer != WON_FRAMES) won_timer <= won_timer + 8'd1;
        end

    // ---- Levels and lives ----
    reg  has_won;  // a level, in this game
    wire first_level_stb = update_stb && entered_play && !has_won;
    wire next_level_stb  = update_stb && entered_play && has_won;
    wire level_up_stb    = next_level_stb && level != MAX_LEVEL;

    // Level 1 is set up on entering `ready`, so that its balls already move behind the title.
    assign new_level       = entered_ready || next_level_stb;
    assign last_ball_index = level < {4'd0, MAX_BALL_INDEX} ? level[3:0] : MAX_BALL_INDEX;

    wire [3:0] lives_for_difficulty = 4'd1 + {1'b0, MAX_DIFFICULTY - difficulty};
    wire [3:0] start_lives    = lives_for_difficulty < MAX_START_LIVES ? lives_for_difficulty : MAX_START_LIVES;
    wire       extra_life_stb = next_level_stb && difficulty != MAX_DIFFICULTY && lives != MAX_LIVES;
    wire       lose_life_stb  = wall_broken_stb && !developer && lives != 4'd0;

    always @(posedge clk_sys) begin
        if (won_stb)    has_won <= 1'b1;
        else if (ready) has_won <= 1'b0;

        if (ready)             level <= 8'd1;
        else if (level_up_stb) level <= level + 8'd1;

        if ((update_stb && ready) || first_level_stb) lives <= start_lives;
        else if (extra_life_stb)                      lives <= lives + 4'd1;
        else if (lose_life_stb)                       lives <= lives - 4'd1;
    end

    // ---- The percentage captured: 100 * solid cells / CELL_COUNT, without a divider ----
    // An accumulator adds 100 per solid cell, modulo CELL_COUNT, and each wrap is one percent.
    // Every sweep counts from 0, and only the percents beyond captured_percent score.
    localparam [9:0] CELL_COUNT = `JEZZBALL_COLUMNS * `JEZZBALL_ROWS;

    reg  [9:0] accumulator;
    reg  [6:0] recount_percent, captured_percent;
    reg  [4:0] pending_points;  // shifts out one per clock; percents are at least eight clocks apart
    wire       new_level_stb   = update_stb && new_level;
    wire       percent_stb     = solid_cell_stb && accumulator >= CELL_COUNT - 10'd100;
    wire       new_percent_stb = percent_stb && recount_percent == captured_percent;

    always @(posedge clk_sys) begin
        if (recount_stb) begin
            accumulator     <= 10'd0;
            recount_percent <= 7'd0;
        end
        if (solid_cell_stb) accumulator     <= accumulator + (percent_stb ? 10'd100 - CELL_COUNT : 10'd100);
        if (percent_stb)    recount_percent <= recount_percent + 7'd1;

        if (rst_sys || new_level_stb) begin
            captured_percent <= 7'd0;
            pending_points   <= 5'd0;
        end else if (new_percent_stb) begin
            captured_percent <= captured_percent + 7'd1;
            pending_points   <= goal_reached ? POINTS_BEYOND_GOAL : POINTS_TO_GOAL;
        end else begin
            pending_points <= pending_points >> 1;
        end
    end
    assign score_pending = pending_points[0];
    `PROBE(captured, captured_percent)

    scoreboard scoreboard (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .new_game(ready), .point_stb(score_pending),
        .cheating(developer && playing && (check_result_stb || score_pending)),
        .score(score), .high(high_score)
    );

    // ---- BCD counters that run beside the binary ones, for the text layer and the goal ----
    /* verilator lint_off UNUSEDSIGNAL */  // two digits of each are used
    wire [15:0] captured_bcd, level_bcd;
    /* verilator lint_on UNUSEDSIGNAL */

    // A bcd_counter clears to 0, so the level's counts once more on the next clock.
    wire level_clear_stb = update_stb && entered_ready;
    reg  level_cleared_stb;
    always @(posedge clk_sys) level_cleared_stb <= level_clear_stb;

    bcd_counter level_counter (
        .clk(clk_sys), .clear(level_clear_stb), .count_stb(level_cleared_stb || level_up_stb), .digits(level_bcd)
    );
    bcd_counter captured_counter (
        .clk(clk_sys), .clear(new_level_stb), .count_stb(new_percent_stb), .digits(captured_bcd)
    );

    wire [3:0] levels_won = level[3:0] - 4'd1;
    wire [7:0] goal_bcd   = level < FINAL_GOAL_LEVEL ? FIRST_GOAL_BCD + {4'd0, levels_won} : FINAL_GOAL_BCD;
    assign goal_reached = captured_bcd[7:0] >= goal_bcd;

    // ---- Text. A _SWITCH page asks for a difficulty above 0 ----
    `include "text.vh"  // generated from pages.txt: the number of each page

    assign text_digits = {goal_bcd, captured_bcd[7:0], lives, level_bcd[7:0], high_score, score};

    always @*
        case (phase)
            `PHASE_READY:  text_page = difficulty_is_zero ? TEXT_PAGE_TITLE_SWITCH : TEXT_PAGE_TITLE;
            `PHASE_PAUSED: text_page = difficulty_is_zero ? TEXT_PAGE_PAUSED_SWITCH : TEXT_PAGE_PAUSED;
            `PHASE_LOST:   text_page = TEXT_PAGE_OVER;
            `PHASE_WON:    text_page = difficulty_is_zero ? TEXT_PAGE_PAUSED_SWITCH : TEXT_PAGE_WON;
            default:       text_page = TEXT_PAGE_PLAY;
        endcase
endmodule
