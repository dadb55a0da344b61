// A cat catches falling stars in a basket. Each star that reaches the ground costs a life.
//
// These are the rules. They run once per frame, on clk_sys, and then send their sprites to the
// console, which renders them. A name that ends in _stb is a strobe: 1 for a single clock.
// Positions are those of an object's center, in pixels from the top left of the 640x480 field.
`default_nettype none
`include "game.vh"

module starter (
`include "game_ports.vh"
);
    localparam signed [10:0] WALK_SPEED_PX = 11'sd6;  // per frame
    localparam signed [10:0] CAT_MIN_X = 11'sd40, CAT_START_X = 11'sd320, CAT_MAX_X = 11'sd600;
    localparam signed [10:0] CAT_Y = 11'sd416, STAR_MIN_X = 11'sd64;
    localparam        [3:0]  START_LIVES = 4'd3, LAST_LEVEL = 4'd8;  // at most 8 each

    // ---- The game state FSM. Its state is `phase`: ready, play, paused or lost ----
    wire update_stb;  // once per frame, in every phase
    wire entered_ready, entered_play, difficulty_is_zero, lose_stb;
    phase_keeper game_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .start_pressed(start_pressed), .restart(restart), .difficulty(difficulty),
        .go(a_pressed), .carry_on(1'b0), .lose_stb(lose_stb), .win_stb(1'b0), .phase(phase),
        .act_stb(update_stb), .just_ready(entered_ready), .just_begun(entered_play),
        .switches_at_0(difficulty_is_zero)
    );
    wire new_game = rst_sys || (update_stb && entered_ready);
    wire move_stb = update_stb && phase == `PHASE_PLAY;  // once per frame, in play

    // ---- The cat ----
    reg  signed [10:0] cat_x;
    reg                faces_left;
    wire               walking  = left != right;
    wire signed [10:0] speed_px = WALK_SPEED_PX;

    always @(posedge clk_sys)
        if (new_game) begin
            cat_x      <= CAT_START_X;
            faces_left <= 1'b0;
        end else if (move_stb && walking) begin
            faces_left <= left;
            if (left && cat_x > CAT_MIN_X)  cat_x <= cat_x - speed_px;
            if (right && cat_x < CAT_MAX_X) cat_x <= cat_x + speed_px;
        end

    // ---- The star ----
    // The pseudorandom generator advances in every frame, so its values depend on when play begins.
    wire [15:0] random;
    lfsr prng (.clk(clk_sys), .rst(rst_sys), .advance(update_stb), .value(random));
    wire signed [10:0] random_x = STAR_MIN_X + {2'd0, random[8:0]};  // adds 0..511
    wire unused_random = &random[15:9];  // lint ignores signals with "unused" in their names

    reg  [3:0] level_number;
    wire [3:0] fall_speed_px = level_number + {1'b0, difficulty};  // per frame

    wire signed [10:0] star_x, star_y;
    wire               star_in_basket, star_landed;
    starter_falling_object star (
        .clk_sys(clk_sys), .new_game(new_game), .move_stb(move_stb),
        .spawn_x(random_x), .speed_px(fall_speed_px), .basket_x(cat_x),
        .x(star_x), .y(star_y), .in_basket(star_in_basket), .landed(star_landed)
    );

    // ---- Score, lives and level ----
    wire catch_stb = move_stb && star_in_basket;
    wire hurt_stb  = move_stb && star_landed;

    // The score is BCD, with four bits per decimal digit. Every tenth star begins a level.
    wire [3:0] score_ones   = score[3:0];
    wire       level_up_stb = catch_stb && score_ones == 4'd9 && level_number != LAST_LEVEL;

    reg [3:0] life_count;
    always @(posedge clk_sys)
        if (new_game) begin
            life_count   <= START_LIVES;
            level_number <= 4'd1;
        end else begin
            if (hurt_stb && life_count != 4'd0) life_count   <= life_count - 4'd1;
            if (level_up_stb)                   level_number <= level_number + 4'd1;
        end
    assign lose_stb = hurt_stb && life_count == 4'd1;
    assign lives    = life_count;
    assign level    = {4'd0, level_number};

    scoreboard scores (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .new_game(new_game), .point_stb(catch_stb),
        .cheating(1'b0), .score(score), .high(high)
    );

    // ---- Sound: a strobe on a bit of `cues` starts that cue ----
    `include "sounds.vh"  // generated from sounds.txt: the bit index of each cue

    reg [15:0] cue_strobes;
    always @* begin
        cue_strobes = 16'd0;
        cue_strobes[SOUNDS_CUE_TUNE]  = move_stb && entered_play;
        cue_strobes[SOUNDS_CUE_CATCH] = catch_stb;
        cue_strobes[SOUNDS_CUE_HURT]  = hurt_stb;
        cue_strobes[SOUNDS_CUE_OVER]  = lose_stb;
        cue_strobes[SOUNDS_CUE_QUIET] = update_stb && entered_ready;
    end
    assign cues = cue_strobes;

    // ---- Text: text.txt has a page for each phase, and one for difficulty 0 ----
    `include "text.vh"  // generated from text.txt: the number of each page
    assign text_page   = difficulty_is_zero ? TEXT_PAGE_DIFFICULTY_ZERO : {1'b0, phase};
    assign text_digits = {high, score};

    // ---- Sprites: after each update a counter adds them, one per clock, from the back to the front ----
    localparam [2:0] SPRITE_NONE = 3'd0, SPRITE_STAR = 3'd1, SPRITE_CAT = 3'd2;
    localparam [2:0] SPRITE_HEARTS = 3'd3;  // the last
    localparam signed [10:0] HEARTS_X = 11'sd592, HEARTS_Y = 11'sd24;

    reg [2:0] sprite_index;
    always @(posedge clk_sys)
        if (rst_sys || sprite_index == SPRITE_HEARTS) sprite_index <= SPRITE_NONE;
        else if (update_stb || sprite_add)            sprite_index <= sprite_index + 3'd1;
    assign sprite_add = sprite_index != SPRITE_NONE;
    assign idle       = !update_stb && !sprite_add;

    // An image is the index of its top left cell in sprites.png, which has 16 cells of 8x8 in a row.
    // An object has four animation frames, side by side, and two bits of its position select one.
    localparam [10:0] IMAGE_CAT = 11'd0, IMAGE_STAR = 11'd64, IMAGE_HEARTS = 11'd96;
    wire [1:0] cat_frame  = cat_x[6:5];
    wire [1:0] star_frame = star_y[5:4];

    reg signed [10:0] center_x, center_y;
    reg        [10:0] image;
    reg        [3:0]  width, height;  // in cells, each 16 pixels on the screen
    always @*
        case (sprite_index)
            SPRITE_STAR: begin
                center_x = star_x;
                center_y = star_y;
                image    = IMAGE_STAR + 11'd2 * star_frame;
                width    = 4'd2;
                height   = 4'd2;
            end
            SPRITE_CAT: begin
                center_x = cat_x;
                center_y = CAT_Y;
                image    = IMAGE_CAT + 11'd4 * cat_frame;
                width    = 4'd4;
                height   = 4'd4;
            end
            default: begin  // SPRITE_HEARTS: one cell per life
                center_x = HEARTS_X;
                center_y = HEARTS_Y;
                image    = IMAGE_HEARTS;
                width    = life_count;
                height   = 4'd1;
            end
        endcase
    assign sprite_x      = center_x - 11'd8 * width;  // the top left corner
    assign sprite_y      = center_y - 11'd8 * height;
    assign sprite_image  = image;
    assign sprite_width  = width;
    assign sprite_height = height;
    assign sprite_flip_x = sprite_index == SPRITE_CAT && faces_left;
    assign sprite_flip_y = 1'b0;
    assign sprite_bank   = 4'd1;  // the palette of sprites.png

    // ---- Tiles, behind the sprites: map.png, which is never written or scrolled ----
    assign tile_write  = 1'b0;
    assign tile_column = 7'd0;
    assign tile_row    = 7'd0;
    assign tile_cell   = 16'd0;
    assign tile_bank   = 4'd0;
    assign scroll_x    = 11'd0;
    assign scroll_y    = 11'd0;

    // ---- The game's own layer, behind the tiles ----
    starter_sky sky (.clk_pix(clk_pix), .beam_x(beam_x), .beam_y(beam_y), .rgb(layer_rgb));

    // ---- Probes: values that the simulator's trace shows, and that tests can read ----
    `PROBE(cat_x, cat_x)
    `PROBE(star_x, star_x)
    `PROBE(star_y, star_y)
endmodule
