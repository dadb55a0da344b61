// Flappy's rules. In each step the phase is updated, the bird and the tubes move, and
// flappy_collision checks their new positions, which takes about 2,050 clocks and may end the game.
`default_nettype none
`include "game.vh"

module flappy_rules (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               step,          // one clock per frame
    output wire               idle,          // the step's work is complete
    input  wire               flap,          // the button is down
    input  wire               flap_pressed,  // it went down since the previous step
    input  wire               start_pressed,
    input  wire               restart,
    input  wire        [2:0]  difficulty,
    input  wire               developer,     // ignore tubes, and set no high score

    output wire        [2:0]  phase,
    output wire        [15:0] score,         // BCD
    output wire        [15:0] high_score,    // BCD
    output reg         [15:0] cues,
    output reg         [3:0]  text_page,

    // The scene: all that flappy_renderer needs.
    output wire               show_logo,
    output wire        [8:0]  bird_y,
    output wire        [3:0]  bird_frame,
    output wire signed [8:0]  tube_x,
    output wire        [13:0] gap_0, gap_1, gap_2,
    output wire        [10:0] distance_px
);
    // ---- The game state FSM ----
    wire update_stb;  // one clock after `step`, when `phase` has its new value
    wire entered_ready, entered_play, difficulty_is_zero;
    wire tube_hit_stb, ground_hit_stb;

    wire ready     = phase == `PHASE_READY;
    wire playing   = phase == `PHASE_PLAY;
    wire lost      = phase == `PHASE_LOST;
    wire crash_stb = playing && (ground_hit_stb || (tube_hit_stb && !developer));

    phase_keeper game_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .start_pressed(start_pressed), .restart(restart), .difficulty(difficulty),
        .go(flap_pressed), .carry_on(1'b0), .lose_stb(crash_stb), .win_stb(1'b0),
        .phase(phase), .act_stb(update_stb), .just_ready(entered_ready), .just_begun(entered_play),
        .switches_at_0(difficulty_is_zero)
    );

    // One of these comes in each frame. None comes in a pause, so nothing moves.
    wire hover_stb = update_stb && ready;
    wire fly_stb   = update_stb && playing;
    wire fall_stb  = update_stb && lost;

    // ---- Motion, collision and score ----
    wire passed_stb, collision_busy;

    flappy_bird bird (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .hover_stb(hover_stb), .fly_stb(fly_stb), .fall_stb(fall_stb),
        .flap(flap || entered_play),  // every game begins with a flap
        .y(bird_y), .frame(bird_frame)
    );
    flappy_course course (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step),
        .hover_stb(hover_stb), .fly_stb(fly_stb), .first_frame(entered_play), .difficulty(difficulty),
        .tube_x(tube_x), .gap_0(gap_0), .gap_1(gap_1), .gap_2(gap_2),
        .distance_px(distance_px), .passed_stb(passed_stb)
    );
    flappy_collision collision (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(fly_stb), .busy(collision_busy),
        .bird_y(bird_y), .bird_frame(bird_frame), .tube_x(tube_x), .gap(gap_0),
        .tube_hit_stb(tube_hit_stb), .ground_hit_stb(ground_hit_stb)
    );
    scoreboard scoreboard (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .new_game(ready), .point_stb(passed_stb),
        .cheating(developer && fly_stb), .score(score), .high(high_score)
    );

    assign idle      = !update_stb && !collision_busy;
    assign show_logo = ready;

    // ---- Sound: a strobe on a bit of `cues` starts that cue ----
    `include "sounds.vh"  // generated from sounds.txt: the bit index of each cue

    always @* begin
        cues = 16'd0;
        cues[SOUNDS_CUE_TITLE] = update_stb && entered_ready;
        cues[SOUNDS_CUE_QUIET] = update_stb && entered_play;
        cues[SOUNDS_CUE_FLAP]  = fly_stb && (flap_pressed || entered_play);
        cues[SOUNDS_CUE_POINT] = passed_stb;
        cues[SOUNDS_CUE_HIT]   = crash_stb;
        cues[SOUNDS_CUE_OVER]  = crash_stb;
    end

    // ---- Text. A _SWITCH page asks for a difficulty above 0 ----
    `include "text.vh"  // generated from pages.txt: the number of each page

    always @*
        case (phase)
            `PHASE_READY:  text_page = difficulty_is_zero ? TEXT_PAGE_TITLE_SWITCH : TEXT_PAGE_TITLE;
            `PHASE_PAUSED: text_page = difficulty_is_zero ? TEXT_PAGE_PAUSED_SWITCH : TEXT_PAGE_PAUSED;
            `PHASE_LOST:   text_page = TEXT_PAGE_OVER;
            default:       text_page = TEXT_PAGE_PLAY;
        endcase
endmodule
