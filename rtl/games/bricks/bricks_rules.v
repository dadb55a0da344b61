// The rules of Bricks: connects the modules that hold the game's state, and sequences them.
//
// In each step, bricks_game_fsm first evaluates the result of the previous step. Then the level loader,
// the paddle, the entities and the balls run in that order, each started by the `done` strobe of the
// one before. Entities and balls emit their draw commands as they are updated.
`default_nettype none
`include "game.vh"
`include "bricks.vh"

module bricks_rules (
    input  wire              clk_sys,
    input  wire              rst_sys,
    input  wire              step,
    output wire              idle,
    input  wire              wide,            // the screen is 800x600

    input  wire              left, right,
    input  wire signed [7:0] tilt,
    input  wire        [9:0] pointer_x,
    input  wire              serve_button,    // is down: serves a held ball
    input  wire              serve_pressed,   // went down: starts the game from the title screen
    input  wire              start_pressed, restart,
    input  wire              skip_pressed,    // clears the level, if `developer`
    input  wire        [2:0] difficulty,
    input  wire              developer,       // the paddle never misses; no high score

    // The SD card: see game_ports.vh.
    input  wire        [7:0] card_levels,
    output wire              card_fetch,
    output wire        [7:0] card_level,
    input  wire              card_write,
    input  wire        [8:0] card_address,
    input  wire        [7:0] card_data,
    input  wire              card_done, card_failed, saved_high_stb,
    input  wire       [15:0] saved_high,

    output wire        [2:0] phase,
    output wire       [15:0] score, high_score,  // BCD
    output wire        [3:0] lives,
    output wire        [7:0] level, level_bcd,
    output reg        [15:0] cues,               // a strobe for each sound of sounds.txt

    // The scene, part 1: values that are stable between steps.
    output reg         [3:0] page,               // a page of text.txt
    output wire        [8:0] paddle_x,           // its center
    output wire              paddle_widened, paddle_stunned,
    output reg               bricks_visible,

    // The scene, part 2: each write to the grid, for the renderers' copies of it.
    output wire              grid_write_stb,
    output wire        [7:0] grid_write_cell,
    output wire        [3:0] grid_write_brick,

    // The scene, part 3: a draw command for each visible entity and ball, from back to front.
    output wire              draw_stb,
    output wire        [3:0] draw_image,         // an IMAGE_ value
    output wire              draw_pose,          // which of that image's two animation frames
    output wire        [8:0] draw_x, draw_y,     // the center of its bottom edge
    output wire              draw_done_stb       // with or after the last command of this step
);
    `include "text.vh"  // generated from pages.txt: the number of each page

    localparam [7:0] SECOND_GNOME_LEVEL = 8'd4;  // the first level with two gnomes

    // Half widths, below 58: at that the ball's rebound angle (bricks_ball_physics) would overflow.
    // The paddle's images are in sprites.png and panel_parts.png, and are not scaled.
    localparam [5:0] PADDLE_HALF_WIDTH_PX = 6'd40, WIDE_PADDLE_HALF_WIDTH_PX = 6'd56;

    // The ball's speed. It moves one pixel in 16 ticks, so 48 ticks are 3 pixels per frame.
    reg [7:0] full_speed_ticks;
    always @*
        case (difficulty)
            3'd0: full_speed_ticks = 8'd24;  // paused: the ball does not move
            3'd1: full_speed_ticks = 8'd48;
            3'd2: full_speed_ticks = 8'd72;
            3'd3: full_speed_ticks = 8'd96;
            3'd4: full_speed_ticks = 8'd120;
            3'd5: full_speed_ticks = 8'd144;
            3'd6: full_speed_ticks = 8'd168;
            3'd7: full_speed_ticks = 8'd192;
        endcase

    // ---- Phase, lives and the end of a level ----
    wire       update_stb, new_game_stb, play_stb, level_cleared_stb, next_level_stb;
    wire       miss_stb, lose_stb, win_stb;
    wire       difficulty_is_zero, level_cleared, spawn_ball, clear_objects;
    wire       is_last_level, fetch_pending, fetch_failed, no_balls, ball_held, gift_caught_stb;
    wire [2:0] caught_gift;
    wire [8:0] bricks_left;

    bricks_game_fsm game_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .serve_pressed(serve_pressed), .start_pressed(start_pressed), .restart(restart),
        .difficulty(difficulty),
        .no_bricks(bricks_left == 9'd0 || (developer && skip_pressed)), .no_balls(no_balls),
        .is_last_level(is_last_level), .fetch_pending(fetch_pending), .fetch_failed(fetch_failed),
        .extra_life_stb(gift_caught_stb && caught_gift == `GIFT_LIFE),
        .phase(phase), .difficulty_is_zero(difficulty_is_zero), .lives(lives),
        .level_cleared(level_cleared),
        .update_stb(update_stb), .new_game_stb(new_game_stb), .play_stb(play_stb),
        .level_cleared_stb(level_cleared_stb), .next_level_stb(next_level_stb),
        .miss_stb(miss_stb), .lose_stb(lose_stb), .win_stb(win_stb),
        .spawn_ball(spawn_ball), .clear_objects(clear_objects)
    );

    wire playing      = phase == `PHASE_PLAY;
    wire paused       = phase == `PHASE_PAUSED;
    wire lost         = phase == `PHASE_LOST;
    wire won          = phase == `PHASE_WON;
    wire level_active = playing && bricks_visible && !level_cleared;

    // ---- Pseudorandom numbers: fields of one LFSR, constant during a step ----
    wire [15:0] random;
    lfsr lfsr (.clk(clk_sys), .rst(rst_sys), .advance(step && !paused), .value(random));

    wire [2:0] random_angle         = random[2:0];
    wire       random_direction     = random[0];
    wire [7:0] random_gnome_cell    = {random[6:4], 1'b1, random[3:0]};  // any column of an odd row
    wire [2:0] random_gift          = random[9:7];
    wire [3:0] random_drop          = random[13:10];
    wire [7:0] random_firework_cell = random[7:0];

    // The win screen's fireworks are bursts: in 1 step of 8, and 1 in 4 of them with a sound.
    wire firework_stb       = won && update_stb && random[15:13] == 3'b101;
    wire firework_sound_stb = firework_stb && random[12:11] == 2'b00;

    // ---- The sequencer FSM ----
    localparam [2:0] ST_IDLE = 3'd0, ST_LOAD_LEVEL = 3'd1, ST_MOVE_PADDLE = 3'd2,
                     ST_UPDATE_ENTITIES = 3'd3, ST_UPDATE_BALLS = 3'd4;
    reg [2:0] state;

    wire loader_busy, score_busy, paddle_done_stb, entities_done_stb, balls_done_stb;
    wire loader_done_stb = state == ST_LOAD_LEVEL && !loader_busy;
    wire entities_active = state == ST_UPDATE_ENTITIES;
    assign idle = state == ST_IDLE && !update_stb && !score_busy;

    always @(posedge clk_sys) begin
        if (update_stb)                state <= ST_LOAD_LEVEL;
        if (loader_done_stb)           state <= ST_MOVE_PADDLE;
        if (paddle_done_stb)           state <= ST_UPDATE_ENTITIES;
        if (entities_done_stb)         state <= ST_UPDATE_BALLS;
        if (balls_done_stb || rst_sys) state <= ST_IDLE;

        // The SD card writes the grid at any time, even during a frame: hide it until it is complete.
        if (loader_done_stb) bricks_visible <= !fetch_pending && !fetch_failed && !won;
    end

    // ---- The level and its bricks ----
    wire       load_stb, brick_hit_stb, brick_broken_stb, fireball;
    wire [7:0] load_cell, entity_cell, ball_cell;
    wire [3:0] load_brick, brick;

    bricks_level_loader level_loader (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .first_level_stb(new_game_stb), .next_level_stb(next_level_stb),
        .level(level), .level_bcd(level_bcd), .is_last_level(is_last_level),
        .busy(loader_busy), .fetch_pending(fetch_pending), .fetch_failed(fetch_failed),
        .load_stb(load_stb), .load_cell(load_cell), .load_brick(load_brick),
        .card_levels(card_levels), .card_fetch(card_fetch), .card_level(card_level),
        .card_write(card_write), .card_address(card_address), .card_data(card_data),
        .card_done(card_done), .card_failed(card_failed)
    );
    bricks_grid grid (
        .clk_sys(clk_sys), .load_stb(load_stb), .load_cell(load_cell), .load_brick(load_brick),
        .read_cell(entities_active ? entity_cell : ball_cell), .brick(brick),
        .hit_stb(brick_hit_stb), .fireball(fireball), .broken_stb(brick_broken_stb),
        .bricks_left(bricks_left),
        .write_stb(grid_write_stb), .write_cell(grid_write_cell), .write_brick(grid_write_brick)
    );

    // ---- Timed effects, and the paddle ----
    wire       ball_slowed, multiball, pot_hit_stb, paddle_rightward;
    wire [8:0] paddle_previous_x, paddle_travel_px;
    wire [5:0] paddle_half_width_px = paddle_widened ? WIDE_PADDLE_HALF_WIDTH_PX : PADDLE_HALF_WIDTH_PX;

    bricks_effects effects (
        .clk_sys(clk_sys), .clear(rst_sys || new_game_stb || next_level_stb || miss_stb || win_stb),
        .frame_stb(paddle_done_stb && playing),
        .gift_caught_stb(gift_caught_stb), .caught_gift(caught_gift), .pot_hit_stb(pot_hit_stb),
        .paddle_widened(paddle_widened), .paddle_stunned(paddle_stunned),
        .ball_slowed(ball_slowed), .fireball(fireball), .multiball(multiball)
    );
    bricks_paddle paddle (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(loader_done_stb), .done_stb(paddle_done_stb),
        .frozen(paddle_stunned || paused || lost), .half_width_px(paddle_half_width_px),
        .left(left), .right(right), .difficulty(difficulty), .tilt(tilt),
        .pointer_x(pointer_x), .wide(wide),
        .x(paddle_x), .previous_x(paddle_previous_x), .travel_px(paddle_travel_px),
        .rightward(paddle_rightward)
    );

    // ---- Entities: gnomes, pots, bursts and gifts ----
    wire       gnome_appeared_stb, pot_thrown_stb, gnome_fell_stb, gnome_bounced_stb;
    wire       entity_draw_stb, entity_pose;
    wire [2:0] gnome_bounce_count;
    wire [3:0] entity_image;
    wire [8:0] entity_x, entity_y;

    bricks_entities entities (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(paddle_done_stb), .done_stb(entities_done_stb),
        .paused(paused), .playing(playing), .remove_all(clear_objects),
        .first_gnome_enabled(bricks_visible),
        .second_gnome_enabled(bricks_visible && level >= SECOND_GNOME_LEVEL),
        .throw_enabled(level_active && !ball_held),
        .random_gnome_cell(random_gnome_cell), .random_gift(random_gift), .random_drop(random_drop),
        .burst_stb(brick_broken_stb || firework_stb),
        .burst_cell(won ? random_firework_cell : ball_cell),
        .burst_is_crate(!won && brick == `BRICK_CRATE),
        .paddle_x(paddle_x), .paddle_half_width_px(paddle_half_width_px),
        .read_cell(entity_cell), .brick(brick),
        .gnome_appeared_stb(gnome_appeared_stb), .gnome_fell_stb(gnome_fell_stb),
        .gnome_bounced_stb(gnome_bounced_stb), .gnome_bounce_count(gnome_bounce_count),
        .pot_thrown_stb(pot_thrown_stb), .pot_hit_stb(pot_hit_stb),
        .gift_caught_stb(gift_caught_stb), .caught_gift(caught_gift),
        .draw_stb(entity_draw_stb), .draw_image(entity_image), .draw_pose(entity_pose),
        .draw_x(entity_x), .draw_y(entity_y)
    );

    // ---- Balls ----
    wire [7:0] ticks_per_frame = ball_slowed ? full_speed_ticks / 8'd2 : full_speed_ticks;
    wire       paddle_bounce_stb, wall_bounce_stb, served_stb, ball_draw_stb;
    wire [8:0] ball_x, ball_y;

    bricks_balls balls (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(entities_done_stb), .done_stb(balls_done_stb),
        .move_enabled(level_active), .remove_all(clear_objects || level_cleared),
        .spawn_ball(spawn_ball), .serve(level_active && serve_button),
        .multiball(level_active && multiball),
        .random_angle(random_angle), .random_direction(random_direction),
        .no_balls(no_balls), .ball_held(ball_held), .served_stb(served_stb),
        .ticks_per_frame(ticks_per_frame), .fireball(fireball),
        .paddle_x(paddle_x), .paddle_previous_x(paddle_previous_x),
        .paddle_travel_px(paddle_travel_px), .paddle_rightward(paddle_rightward),
        .paddle_half_width_px(paddle_half_width_px), .paddle_never_misses(developer),
        .read_cell(ball_cell), .brick(brick), .brick_hit_stb(brick_hit_stb),
        .paddle_bounce_stb(paddle_bounce_stb), .wall_bounce_stb(wall_bounce_stb),
        .draw_stb(ball_draw_stb), .draw_x(ball_x), .draw_y(ball_y)
    );

    // ---- Draw commands ----
    wire [3:0] ball_image = fireball ? `IMAGE_FIREBALL : `IMAGE_BALL;
    wire       ball_pose  = ball_y[4];  // alternates every 16 lines

    assign draw_stb      = entity_draw_stb || ball_draw_stb;
    assign draw_image    = entities_active ? entity_image : ball_image;
    assign draw_pose     = entities_active ? entity_pose : ball_pose;
    assign draw_x        = entities_active ? entity_x : ball_x;
    assign draw_y        = entities_active ? entity_y : ball_y;
    assign draw_done_stb = balls_done_stb;

    // ---- Score, sounds and text ----
    bricks_score score_counter (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .new_game_stb(new_game_stb),
        .disable_high_score(developer && play_stb), .brick_hit_stb(brick_hit_stb),
        .gnome_bounced_stb(gnome_bounced_stb), .gnome_bounce_count(gnome_bounce_count),
        .saved_high_stb(saved_high_stb), .saved_high(saved_high),
        .busy(score_busy), .score(score), .high_score(high_score)
    );

    /* verilator lint_off UNUSEDPARAM */  // the generated header also serves the sound engine
`include "sounds.vh"
    /* verilator lint_on UNUSEDPARAM */
    always @* begin
        cues[SOUNDS_CUE_PADDLE]  = paddle_bounce_stb || served_stb;
        cues[SOUNDS_CUE_WALL]    = wall_bounce_stb;
        cues[SOUNDS_CUE_CRACK]   = brick_hit_stb && !brick_broken_stb;
        cues[SOUNDS_CUE_BREAK]   = brick_broken_stb;
        cues[SOUNDS_CUE_GIGGLE]  = gnome_appeared_stb;
        cues[SOUNDS_CUE_THROW]   = pot_thrown_stb;
        cues[SOUNDS_CUE_STUN]    = pot_hit_stb;
        cues[SOUNDS_CUE_TUMBLE]  = gnome_fell_stb;
        cues[SOUNDS_CUE_BOING]   = gnome_bounced_stb;
        cues[SOUNDS_CUE_GIFT]    = gift_caught_stb;
        cues[SOUNDS_CUE_MISS]    = miss_stb && !lose_stb;
        cues[SOUNDS_CUE_SPARKLE] = firework_sound_stb;
        cues[SOUNDS_CUE_GARDEN]  = new_game_stb || next_level_stb;
        cues[SOUNDS_CUE_CLEARED] = level_cleared_stb;
        cues[SOUNDS_CUE_OVER]    = lose_stb;
        cues[SOUNDS_CUE_VICTORY] = win_stb;
    end

    // The _SWITCH pages ask the player to raise `difficulty` from 0.
    always @*
        case (phase)
            `PHASE_READY:  page = difficulty_is_zero ? TEXT_PAGE_TITLE_SWITCH : TEXT_PAGE_TITLE;
            `PHASE_PAUSED: page = difficulty_is_zero ? TEXT_PAGE_PAUSED_SWITCH : TEXT_PAGE_PAUSED;
            `PHASE_LOST:   page = TEXT_PAGE_LOST;
            `PHASE_WON:    page = TEXT_PAGE_WON;
            default:       page = level_cleared ? TEXT_PAGE_CLEARED :
                                  ball_held     ? TEXT_PAGE_SERVE : TEXT_PAGE_PLAY;
        endcase

    // ---- Trace keys: see README.md ----
    `PROBE(bricks_left, bricks_left)
    `PROBE(paddle_width, 2 * paddle_half_width_px)
    `PROBE(serving, ball_held)
    `PROBE(stunned, paddle_stunned)
    `PROBE(burning, fireball)
    `PROBE(ticks, ticks_per_frame)
    `PROBE(gust, random_angle)
endmodule
