// Flappy's top level: the rules on clk_sys, the renderer on clk_pix, and the shadow register that
// carries the scene from one clock domain to the other. README.md gives the reading order.
`default_nettype none
`include "game.vh"
`include "flappy.vh"

module flappy (
`include "game_ports.vh"
);
    // ---- The rules update the scene once per step ----
    wire               show_logo;
    wire        [8:0]  bird_y;
    wire        [3:0]  bird_frame;
    wire signed [8:0]  tube_x;
    wire        [13:0] gap_0, gap_1, gap_2;
    wire        [10:0] distance_px;

    flappy_rules rules (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .idle(idle),
        .flap(a), .flap_pressed(a_pressed), .start_pressed(start_pressed), .restart(restart),
        .difficulty(difficulty), .developer(developer),
        .phase(phase), .score(score), .high_score(high), .cues(cues), .text_page(text_page),
        .show_logo(show_logo), .bird_y(bird_y), .bird_frame(bird_frame), .tube_x(tube_x),
        .gap_0(gap_0), .gap_1(gap_1), .gap_2(gap_2), .distance_px(distance_px)
    );
    assign lives       = phase == `PHASE_LOST ? 4'd0 : 4'd1;
    assign level       = 8'd1;
    assign text_digits = {high, score};

    // ---- The scene crosses to clk_pix, and is constant there for a whole frame ----
    wire               scene_show_logo;
    wire        [8:0]  scene_bird_y;
    wire        [3:0]  scene_bird_frame;
    wire signed [8:0]  scene_tube_x;
    wire        [13:0] scene_gap_0, scene_gap_1, scene_gap_2;
    wire        [10:0] scene_distance_px;

    cross_scene #(.WIDTH(1 + 9 + 4 + 9 + 3 * 14 + 11)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({show_logo, bird_y, bird_frame, tube_x,
                     gap_2, gap_1, gap_0, distance_px}),
        .to_picture({scene_show_logo, scene_bird_y, scene_bird_frame, scene_tube_x,
                     scene_gap_2, scene_gap_1, scene_gap_0, scene_distance_px})
    );

    // ---- The renderer computes each pixel from the scene and the raster position ----
    flappy_renderer renderer (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y),
        .show_logo(scene_show_logo), .bird_y(scene_bird_y), .bird_frame(scene_bird_frame),
        .tube_x(scene_tube_x), .gap_0(scene_gap_0), .gap_1(scene_gap_1), .gap_2(scene_gap_2),
        .distance_px(scene_distance_px), .rgb(layer_rgb)
    );

    // ---- Probes for the simulator's trace, in screen pixels. They are not synthesized ----
`ifdef VERILATOR
    localparam BIRD_SIZE_PX = 32, GAP_UNIT_PX = 4;

    // The first screen pixel that shows `field_px`. The 800x600 mode scales the field by 5/4.
    function integer scale_to_screen(input [10:0] field_px, input mode_800x600);
        scale_to_screen = mode_800x600 ? ({21'd0, field_px} * 5 + 3) / 4 : {21'd0, field_px};
    endfunction

    // The next tube is the nearest one that the bird has not passed.
    wire signed [10:0] tube_0_x = {{2{tube_x[8]}}, tube_x};
    wire tube_0_is_ahead = gap_0 != `FLAPPY_NO_TUBE && tube_0_x + `FLAPPY_TUBE_WIDTH_PX > `FLAPPY_BIRD_X;
    wire [1:0]  next_tube = tube_0_is_ahead ? 2'd0 : gap_1 != `FLAPPY_NO_TUBE ? 2'd1 : 2'd2;
    wire [13:0] next_gap  = next_tube == 2'd0 ? gap_0 : next_tube == 2'd1 ? gap_1 : gap_2;

    `PROBE(bird_x, scale_to_screen(`FLAPPY_BIRD_X, wide))
    `PROBE(bird_y, scale_to_screen(bird_y, wide))
    `PROBE(bird_h, scale_to_screen(BIRD_SIZE_PX, wide))
    `PROBE(bird_frame, bird_frame)
    `PROBE(gap_x, scale_to_screen(tube_0_x + `FLAPPY_TUBE_SPACING_PX * next_tube, wide))
    `PROBE(gap_top, scale_to_screen(GAP_UNIT_PX * next_gap[`FLAPPY_GAP_TOP], wide))
    `PROBE(gap_bottom, scale_to_screen(GAP_UNIT_PX * next_gap[`FLAPPY_GAP_BOTTOM], wide))
    `PROBE(distance, distance_px)
`endif
endmodule
