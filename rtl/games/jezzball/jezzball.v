// Jezzball's top level: the RAM of cells, and a sequencer that runs the submodules one at a time in
// each step, so that they can share its ports. README.md gives the reading order.
//
// Every submodule has the same handshake: it works while `run` is 1, and the sequencer lowers `run`
// after `done`. A read of the cell RAM takes one clock.
`default_nettype none
`include "game.vh"
`include "jezzball.vh"

module jezzball (
`include "game_ports.vh"
);
    // ---- The sequencer. The numbers are each state's worst case, in clocks ----
    localparam [2:0] ST_IDLE         = 3'd0,
                     ST_CLEAR_FIELD  = 3'd1,  //   990  only for a new level
                     ST_UPDATE_WALL  = 3'd2,  //    45  start, grow or complete the two halves
                     ST_MOVE_BALLS   = 3'd3,  //   580  also adds their sprites
                     ST_FLOOD_FILL   = 3'd4,  // 5,190  only if a half was completed: mark the reachable cells
                     ST_CAPTURE      = 3'd5,  //   990  fill the unmarked cells
                     ST_ADD_SPRITES  = 3'd6,  //    45  all but the balls
                     ST_CHECK_RESULT = 3'd7;  //     1  is the level won, or the game lost?
    reg [2:0] state;
    reg       spawn_balls;     // this step starts a level
    reg       wall_completed;  // in this step a half was written to the cells

    wire update_stb, new_level, score_pending, wall_write;
    wire sweep_done, wall_done, balls_done, flood_done, sprites_done;

    always @(posedge clk_sys) begin
        if (wall_write) wall_completed <= 1'b1;
        case (state)
            ST_IDLE:
                if (update_stb) begin
                    spawn_balls    <= new_level;
                    wall_completed <= 1'b0;
                    state          <= new_level ? ST_CLEAR_FIELD : ST_UPDATE_WALL;
                end
            ST_CLEAR_FIELD:  if (sweep_done) state <= ST_MOVE_BALLS;
            ST_UPDATE_WALL:  if (wall_done) state <= ST_MOVE_BALLS;
            ST_MOVE_BALLS:   if (balls_done) state <= wall_completed ? ST_FLOOD_FILL : ST_ADD_SPRITES;
            ST_FLOOD_FILL:   if (flood_done) state <= ST_CAPTURE;
            ST_CAPTURE:      if (sweep_done) state <= ST_ADD_SPRITES;
            ST_ADD_SPRITES:  if (sprites_done && !score_pending) state <= ST_CHECK_RESULT;
            ST_CHECK_RESULT: state <= ST_IDLE;
        endcase
        if (rst_sys) state <= ST_IDLE;
    end
    assign idle = state == ST_IDLE && !update_stb;

    // ---- The cell RAM: one read port and one write port, each behind a multiplexer ----
    wire [10:0] wall_address, balls_address;
    wire [10:0] flood_read_address, flood_write_address, sweep_read_address, sweep_write_address;
    wire        flood_write, sweep_write;
    wire [1:0]  sweep_write_data;

    wire [10:0] read_address  = state == ST_UPDATE_WALL ? wall_address :
                                state == ST_MOVE_BALLS  ? balls_address :
                                state == ST_FLOOD_FILL  ? flood_read_address : sweep_read_address;
    wire [10:0] write_address = wall_write  ? wall_address :
                                flood_write ? flood_write_address : sweep_write_address;
    wire [1:0]  write_data    = wall_write  ? `JEZZBALL_CELL_WALL :
                                flood_write ? `JEZZBALL_CELL_REACHABLE : sweep_write_data;

    reg  [1:0] cells[0:2047];
    reg  [1:0] read_data;
    wire       cell_solid = read_data[`JEZZBALL_SOLID_BIT];

    always @(posedge clk_sys) begin
        if (state != ST_IDLE) read_data <= cells[read_address];
        if (wall_write || flood_write || sweep_write) cells[write_address] <= write_data;
    end

    // ---- The layout: the tile map scrolls so that the field fits each video mode ----
    localparam [10:0] FIELD_IN_MAP_X = 11'd96, FIELD_IN_MAP_Y = 11'd128;  // pixels; see jezzball_sweep

    assign scroll_x  = wide ? 11'd0 : 11'd80;
    assign scroll_y  = wide ? 11'd20 : 11'd80;
    assign tile_bank = 4'd0;

    // The field's origin on the screen.
    wire [9:0] field_x = FIELD_IN_MAP_X[9:0] - scroll_x[9:0];
    wire [9:0] field_y = FIELD_IN_MAP_Y[9:0] - scroll_y[9:0];

    jezzball_background background (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .rgb(layer_rgb)
    );

    // ---- The submodules ----
    wire ready   = phase == `PHASE_READY;
    wire playing = phase == `PHASE_PLAY;
    wire paused  = phase == `PHASE_PAUSED;
    wire entered_ready, entered_play, click_enabled, won_stb, lost_stb, solid_cell_stb;

    // The ball that jezzball_balls is processing.
    wire [9:0] ball_x, ball_y;
    wire [4:0] ball_size_px;
    wire [3:0] last_ball_index;
    wire [1:0] ball_kind;
    wire       ball_valid, ball_moved_stb, ball_bounced_stb;

    // The wall under construction.
    wire [9:0] low_tip_px, high_tip_px;
    wire [5:0] lane, origin;
    wire [1:0] growing;
    wire       vertical, wall_started_stb, wall_broken_stb;

    jezzball_rules rules (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .start_pressed(start_pressed), .restart(restart), .difficulty(difficulty),
        .developer(developer), .click(click_left || click_right), .click_middle(click_middle),
        .recount_stb(flood_done), .solid_cell_stb(solid_cell_stb), .wall_broken_stb(wall_broken_stb),
        .check_result_stb(state == ST_CHECK_RESULT), .score_pending(score_pending),
        .phase(phase), .update_stb(update_stb), .new_level(new_level), .click_enabled(click_enabled),
        .entered_ready(entered_ready), .entered_play(entered_play), .won_stb(won_stb), .lost_stb(lost_stb),
        .level(level), .last_ball_index(last_ball_index), .lives(lives), .score(score), .high_score(high),
        .text_page(text_page), .text_digits(text_digits)
    );
    jezzball_wall wall (
        .clk_sys(clk_sys), .cancel(won_stb || lost_stb || ready),
        .run(state == ST_UPDATE_WALL), .playing(playing), .done(wall_done),
        .click_vertical(click_enabled && click_left), .click_horizontal(click_enabled && click_right),
        .pointer_x(pointer_x - field_x), .pointer_y(pointer_y - field_y),
        .cell_address(wall_address), .cell_solid(cell_solid), .write(wall_write),
        .ball_valid(ball_valid), .ball_x(ball_x), .ball_y(ball_y), .ball_size_px(ball_size_px),
        .growing(growing), .vertical(vertical), .lane(lane), .origin(origin),
        .low_tip_px(low_tip_px), .high_tip_px(high_tip_px),
        .started_stb(wall_started_stb), .broken_stb(wall_broken_stb)
    );
    jezzball_balls balls (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .run(state == ST_MOVE_BALLS), .done(balls_done),
        .spawn(spawn_balls), .paused(paused), .last_index(last_ball_index), .difficulty(difficulty),
        .cell_address(balls_address), .cell_solid(cell_solid),
        .valid(ball_valid), .moved_stb(ball_moved_stb), .bounced_stb(ball_bounced_stb),
        .x(ball_x), .y(ball_y), .size_px(ball_size_px), .kind(ball_kind)
    );
    jezzball_flood flood (
        .clk_sys(clk_sys), .clear(state == ST_IDLE), .seed_stb(ball_moved_stb && wall_completed),
        .seed_address({ball_y[`JEZZBALL_ROW_BITS], ball_x[`JEZZBALL_COLUMN_BITS]}),
        .run(state == ST_FLOOD_FILL), .done(flood_done),
        .read_address(flood_read_address), .read_data(read_data),
        .write(flood_write), .write_address(flood_write_address)
    );
    jezzball_sweep sweep (
        .clk_sys(clk_sys), .run(state == ST_CLEAR_FIELD || state == ST_CAPTURE),
        .clear_field(state == ST_CLEAR_FIELD), .done(sweep_done),
        .read_address(sweep_read_address), .read_data(read_data),
        .write(sweep_write), .write_address(sweep_write_address), .write_data(sweep_write_data),
        .solid_cell_stb(solid_cell_stb), .even_level(!level[0]),
        .tile_write(tile_write), .tile_column(tile_column), .tile_row(tile_row), .tile_cell(tile_cell)
    );
    jezzball_sprites sprites (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .animate_stb(update_stb && !paused),
        .run(state == ST_ADD_SPRITES), .done(sprites_done), .field_x(field_x), .field_y(field_y),
        .show_logo(ready), .pointer_x(pointer_x), .pointer_y(pointer_y),
        .ball_stb(ball_moved_stb), .ball_x(ball_x), .ball_y(ball_y), .ball_kind(ball_kind),
        .growing(growing), .vertical(vertical), .lane(lane), .origin(origin),
        .low_tip_px(low_tip_px), .high_tip_px(high_tip_px), .broken_stb(wall_broken_stb),
        .add(sprite_add), .x(sprite_x), .y(sprite_y), .image(sprite_image),
        .width(sprite_width), .height(sprite_height)
    );
    assign sprite_flip_x = 1'b0;
    assign sprite_flip_y = 1'b0;
    assign sprite_bank   = 4'd1;  // the palette of sprites.png

    // ---- Sound: a strobe on a bit of `cues` starts that cue ----
    `include "sounds.vh"  // generated from sounds.txt: the bit index of each cue

    reg [15:0] cue_strobes;
    always @* begin
        cue_strobes = 16'd0;
        cue_strobes[SOUNDS_CUE_TITLE]  = update_stb && entered_ready;
        cue_strobes[SOUNDS_CUE_BEGIN]  = update_stb && entered_play;
        cue_strobes[SOUNDS_CUE_BOUNCE] = ball_bounced_stb && playing;
        cue_strobes[SOUNDS_CUE_GROW]   = wall_started_stb;
        cue_strobes[SOUNDS_CUE_BUILD]  = flood_done;
        cue_strobes[SOUNDS_CUE_BREAK]  = wall_broken_stb;
        cue_strobes[SOUNDS_CUE_WON]    = won_stb;
        cue_strobes[SOUNDS_CUE_OVER]   = lost_stb;
    end
    assign cues = cue_strobes;

    // ---- Probes for the simulator's trace; `captured` is in jezzball_rules ----
`ifdef VERILATOR
    localparam FIRST_BALL_RADIUS_PX = 8;

    reg [9:0] first_ball_x, first_ball_y;
    reg       first_ball_pending;
    always @(posedge clk_sys)
        if (update_stb) begin
            first_ball_pending <= 1'b1;
        end else if (ball_moved_stb && first_ball_pending) begin
            first_ball_pending <= 1'b0;
            first_ball_x       <= ball_x;
            first_ball_y       <= ball_y;
        end
    `PROBE(ball_x, field_x + first_ball_x + FIRST_BALL_RADIUS_PX)
    `PROBE(ball_y, field_y + first_ball_y + FIRST_BALL_RADIUS_PX)
    `PROBE(balls, last_ball_index + 1)
    `PROBE(growing, growing[0] + growing[1])
`endif
endmodule
