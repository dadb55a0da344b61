// Swarm: 255 fish follow a jellyfish over a reef. It shows how a game uses sprites, tiles and text.
// Positions are those of an object's center, in pixels from the top left of the 640x480 field.
`default_nettype none
`include "game.vh"

module swarm (
`include "game_ports.vh"
);
    localparam signed [10:0] JELLY_SPEED_PX = 11'sd3;  // per frame
    localparam signed [10:0] JELLY_START_X = 11'sd320, JELLY_MIN_X = 11'sd24, JELLY_MAX_X = 11'sd616;
    localparam signed [10:0] JELLY_START_Y = 11'sd232, JELLY_MIN_Y = 11'sd48, JELLY_MAX_Y = 11'sd416;

    // ---- The game state FSM ----
    wire update_stb, entered_ready, entered_play;
    /* verilator lint_off PINCONNECTEMPTY */  // every pause shows the same text page
    phase_keeper game_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .start_pressed(start_pressed), .restart(restart), .difficulty(difficulty),
        .go(a_pressed), .carry_on(1'b0), .lose_stb(1'b0), .win_stb(1'b0), .phase(phase),
        .act_stb(update_stb), .just_ready(entered_ready), .just_begun(entered_play), .switches_at_0()
    );
    /* verilator lint_on PINCONNECTEMPTY */
    wire playing = phase == `PHASE_PLAY;
    wire paused  = phase == `PHASE_PAUSED;

    // ---- The jellyfish, and the frame counter that drives all animation ----
    reg signed [10:0] jelly_x, jelly_y;
    reg        [9:0]  frame_count;  // wraps
    always @(posedge clk_sys)
        if (rst_sys || (update_stb && entered_ready)) begin
            jelly_x     <= JELLY_START_X;
            jelly_y     <= JELLY_START_Y;
            frame_count <= 10'd0;
        end else if (update_stb && !paused) begin
            frame_count <= frame_count + 10'd1;
            if (playing && left != right && (left ? jelly_x > JELLY_MIN_X : jelly_x < JELLY_MAX_X))
                jelly_x <= left ? jelly_x - JELLY_SPEED_PX : jelly_x + JELLY_SPEED_PX;
            if (playing && up != down && (up ? jelly_y > JELLY_MIN_Y : jelly_y < JELLY_MAX_Y))
                jelly_y <= up ? jelly_y - JELLY_SPEED_PX : jelly_y + JELLY_SPEED_PX;
        end

    // ---- The fish ----
    wire               objects_idle, objects_done_stb, fish_stb, fish_faces_left, fish_is_near;
    wire        [7:0]  fish_index;
    wire signed [10:0] fish_x, fish_y;
    swarm_objects objects (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(update_stb), .idle(objects_idle),
        .spawn(entered_ready), .paused(paused), .calling(playing && a), .target_x(jelly_x), .target_y(jelly_y),
        .fish_stb(fish_stb), .index(fish_index), .fish_x(fish_x), .fish_y(fish_y),
        .faces_left(fish_faces_left), .is_near(fish_is_near), .done_stb(objects_done_stb)
    );
    assign idle = objects_idle && !update_stb;

    // ---- Sprites, from the back to the front: each fish as it is updated, then the jellyfish ----
    localparam [7:0] FIRST_MEDIUM_FISH = 8'd144, FIRST_LARGE_FISH = 8'd240;
    // The first cell of each group in sprites.png. Each has four animation frames, side by side.
    localparam [10:0] IMAGE_MEDIUM_FISH = 11'd0, IMAGE_SMALL_FISH = 11'd8, IMAGE_LARGE_FISH = 11'd16,
                      IMAGE_JELLYFISH = 11'd48;

    wire [1:0] jelly_frame  = frame_count[4:3];
    wire [1:0] fish_frame   = jelly_frame + fish_index[3:2];  // out of phase with one another
    wire [1:0] fish_variant = fish_index[1:0];

    reg [10:0] image;
    reg [3:0]  width, height;  // in cells, each 16 pixels on the screen
    always @*
        if (objects_done_stb) begin
            image  = IMAGE_JELLYFISH + 11'd4 * jelly_frame;
            width  = 4'd3;
            height = 4'd3;
        end else if (fish_index < FIRST_MEDIUM_FISH) begin
            image  = IMAGE_SMALL_FISH + 11'd1 * fish_frame;
            width  = 4'd1;
            height = 4'd1;
        end else if (fish_index < FIRST_LARGE_FISH) begin
            image  = IMAGE_MEDIUM_FISH + 11'd2 * fish_frame;
            width  = 4'd2;
            height = 4'd1;
        end else begin
            image  = IMAGE_LARGE_FISH + 11'd2 * fish_frame;
            width  = 4'd2;
            height = 4'd2;
        end

    assign sprite_add    = fish_stb || objects_done_stb;
    assign sprite_x      = (fish_stb ? fish_x : jelly_x) - 11'd8 * width;  // from the center to the corner
    assign sprite_y      = (fish_stb ? fish_y : jelly_y) - 11'd8 * height;
    assign sprite_image  = image;
    assign sprite_width  = width;
    assign sprite_height = height;
    assign sprite_flip_x = fish_stb && fish_faces_left;
    assign sprite_flip_y = 1'b0;
    assign sprite_bank   = 4'd1 + {2'd0, fish_variant};  // the palette of sprites.png, or a row of banks.png

    // ---- Tiles: the reef scrolls. The map is 1,024 pixels wide, and is never written ----
    assign scroll_x    = {1'b0, frame_count};
    assign scroll_y    = 11'd0;
    assign tile_bank   = 4'd0;
    assign tile_write  = 1'b0;
    assign tile_column = 7'd0;
    assign tile_row    = 7'd0;
    assign tile_cell   = 16'd0;

    // ---- Score and text: the number of fish near the jellyfish, and its maximum so far ----
    bcd_counter near_counter (
        .clk(clk_sys), .clear(rst_sys || update_stb),
        .count_stb(fish_stb && fish_is_near && phase != `PHASE_READY), .digits(score)
    );

    reg [15:0] high_score;
    always @(posedge clk_sys)
        if (rst_sys)                                     high_score <= 16'h0000;
        else if (objects_done_stb && score > high_score) high_score <= score;

    assign high        = high_score;
    assign lives       = 4'd1;
    assign level       = 8'd1;
    assign text_page   = {1'b0, phase};
    assign text_digits = {high_score[11:0], score[11:0]};  // three digits of each

    // ---- Sound: a strobe on a bit of `cues` starts that cue ----
    `include "sounds.vh"  // generated from sounds.txt: the bit index of each cue

    reg [15:0] cue_strobes;
    always @* begin
        cue_strobes = 16'd0;
        cue_strobes[SOUNDS_CUE_REEF] = update_stb && entered_ready;
        cue_strobes[SOUNDS_CUE_CALL] = update_stb && playing && (a_pressed || entered_play);
    end
    assign cues = cue_strobes;

    // ---- The game's own layer: water that darkens in bands of 64 lines, dithered at their edges ----
    reg [11:0] water_rgb;
    always @(posedge clk_pix)
        if (beam_x == -11'sd1)  // just before each line
            case ((beam_y[8:0] + {5'd0, beam_y[1], beam_y[2], 2'd0}) >> 6)  // the dither adds 0, 8, 4 or 12 lines
                0:       water_rgb <= 12'h4bd;
                1:       water_rgb <= 12'h3ad;
                2:       water_rgb <= 12'h39c;
                3:       water_rgb <= 12'h28c;
                4:       water_rgb <= 12'h27b;
                default: water_rgb <= 12'h26a;
            endcase
    assign layer_rgb = water_rgb;

    `PROBE(jelly_x, jelly_x)
    `PROBE(jelly_y, jelly_y)
    `PROBE(overflow, sprite_overflow)
endmodule
