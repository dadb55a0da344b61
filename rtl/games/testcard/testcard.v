// The test card: not a game, but it exercises all that a game needs of a board. See README.md.
`default_nettype none
`include "game.vh"

module testcard (
`include "game_ports.vh"
);
    // ---- One indicator per control, in the order of the labels in text.txt ----
    wire [7:0]  buttons  = {restart, start, b, a, right, left, down, up};
    wire [2:0]  clicks   = {click_right, click_middle, click_left};
    wire [15:0] controls = {clicks, view, developer, difficulty, buttons};

    reg [8:0]  frame_count;  // wraps
    reg [15:0] active;       // the control is on
    reg [15:0] tested;       // it has been on since reset
    always @(posedge clk_sys)
        if (rst_sys) begin
            frame_count <= 9'd0;
            active      <= 16'd0;
            tested      <= 16'd0;
        end else if (step) begin
            frame_count <= frame_count + 9'd1;
            active      <= controls;
            tested      <= tested | controls;
        end

    // ---- `score` counts freely and wraps. `high` counts presses, which reveals contact bounce ----
    wire count_stb = step && frame_count[2:0] == 3'd7;  // every 8 frames
    wire beep_stb  = step && frame_count[5:0] == 6'd0;  // every 64 frames
    wire press_stb = step && |{up_pressed, down_pressed, left_pressed, right_pressed, a_pressed, b_pressed,
                               start_pressed, restart_pressed, clicks};

    bcd_counter free_counter (
        .clk(clk_sys), .clear(rst_sys || (count_stb && score == 16'h9999)), .count_stb(count_stb), .digits(score)
    );
    bcd_counter press_counter (.clk(clk_sys), .clear(rst_sys), .count_stb(press_stb), .digits(high));

    wire blink = frame_count[5];  // toggles every 32 frames
    assign phase       = blink ? `PHASE_LOST : `PHASE_PLAY;  // drives the game-over LED
    assign idle        = 1'b1;
    assign lives       = 4'd0;
    assign level       = 8'd0;
    assign text_page   = {3'd0, wide};
    assign text_digits = {high, score};

    // ---- Sound: a strobe on a bit of `cues` starts that cue ----
    `include "sounds.vh"  // generated from sounds.txt: the bit index of each cue

    reg [15:0] cue_strobes;
    always @* begin
        cue_strobes = 16'd0;
        cue_strobes[SOUNDS_CUE_BEEP]  = beep_stb;
        cue_strobes[SOUNDS_CUE_PRESS] = press_stb;
    end
    assign cues = cue_strobes;

    // ---- The scene crosses to clk_pix ----
    wire        scene_wide;
    wire [8:0]  scene_frame_count;
    wire [15:0] scene_active, scene_tested;
    wire [9:0]  scene_pointer_x, scene_pointer_y;
    cross_scene #(.WIDTH(1 + 9 + 2 * 16 + 2 * 10)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({wide, frame_count, active, tested, pointer_x, pointer_y}),
        .to_picture({scene_wide, scene_frame_count, scene_active, scene_tested, scene_pointer_x, scene_pointer_y})
    );

    testcard_renderer renderer (
        .clk_pix(clk_pix), .beam_x(beam_x), .beam_y(beam_y), .wide(scene_wide),
        .progress_px(scene_frame_count), .active(scene_active), .tested(scene_tested),
        .pointer_x(scene_pointer_x), .pointer_y(scene_pointer_y), .rgb(layer_rgb)
    );

    `PROBE(lit, active)
    `PROBE(pointer_x, pointer_x)
    `PROBE(pointer_y, pointer_y)
endmodule
