// Bricks, top level. bricks_rules produces one scene in each step. Two independent renderers read it:
// one for the monitor (sprite list and background) and one for the LED panel. Start with README.md.
`default_nettype none
`include "game.vh"
`include "bricks.vh"

module bricks (
`include "game_ports.vh"
);
    // ---- The rules, and the scene (described at the outputs of bricks_rules) ----
    wire       rules_idle;
    wire [7:0] level_bcd;
    wire [3:0] page;
    wire [8:0] paddle_x;
    wire       paddle_widened, paddle_stunned, bricks_visible;
    wire       grid_write_stb;
    wire [7:0] grid_write_cell;
    wire [3:0] grid_write_brick;
    wire       draw_stb, draw_pose, draw_done_stb;
    wire [3:0] draw_image;
    wire [8:0] draw_x, draw_y;

    bricks_rules rules (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .idle(rules_idle), .wide(wide),
        .left(left), .right(right), .tilt(tilt), .pointer_x(pointer_x),
        .serve_button(a || click_left), .serve_pressed(a_pressed || click_left),
        .start_pressed(start_pressed), .restart(restart), .skip_pressed(b_pressed),
        .difficulty(difficulty), .developer(developer),
        .card_levels(card_levels), .card_fetch(card_fetch), .card_level(card_level),
        .card_write(card_write), .card_address(card_address), .card_data(card_data),
        .card_done(card_done), .card_failed(card_failed),
        .saved_high_stb(saved_high_stb), .saved_high(saved_high),
        .phase(phase), .score(score), .high_score(high), .lives(lives), .level(level),
        .level_bcd(level_bcd), .cues(cues),
        .page(page), .paddle_x(paddle_x), .paddle_widened(paddle_widened),
        .paddle_stunned(paddle_stunned), .bricks_visible(bricks_visible),
        .grid_write_stb(grid_write_stb), .grid_write_cell(grid_write_cell),
        .grid_write_brick(grid_write_brick),
        .draw_stb(draw_stb), .draw_image(draw_image), .draw_pose(draw_pose),
        .draw_x(draw_x), .draw_y(draw_y), .draw_done_stb(draw_done_stb)
    );

    // ---- The monitor: text in front of sprites in front of the background ----
    assign text_page   = page;
    assign text_digits = {level_bcd, lives, high, score};

    wire sprite_list_idle;
    assign idle          = rules_idle && sprite_list_idle;
    assign sprite_flip_x = 1'b0;
    assign sprite_flip_y = 1'b0;
    assign sprite_bank   = 4'd1;  // the palette of sprites.png

    bricks_sprite_list sprite_list (
        .clk_sys(clk_sys), .wide(wide), .idle(sprite_list_idle),
        .page(page), .paddle_x(paddle_x), .paddle_widened(paddle_widened),
        .paddle_stunned(paddle_stunned),
        .draw_stb(draw_stb), .draw_image(draw_image), .draw_pose(draw_pose),
        .draw_x(draw_x), .draw_y(draw_y), .draw_done_stb(draw_done_stb),
        .sprite_add(sprite_add), .sprite_x(sprite_x), .sprite_y(sprite_y), .sprite_image(sprite_image),
        .sprite_width(sprite_width), .sprite_height(sprite_height)
    );

    wire [1:0] time_of_day = level[1:0] - 2'd1;  // (level - 1) modulo 4

    bricks_background background (
        .clk_sys(clk_sys), .wide(wide), .time_of_day(time_of_day), .bricks_visible(bricks_visible),
        .grid_write_stb(grid_write_stb), .grid_write_cell(grid_write_cell),
        .grid_write_brick(grid_write_brick),
        .clk_pix(clk_pix), .scene_stb(scene_stb), .line_stb(line_stb),
        .beam_x(beam_x), .beam_y(beam_y), .rgb(layer_rgb)
    );

    // ---- The LED panel. It shows one score: the high score on the title screen ----
    bricks_panel panel (
        .clk_sys(clk_sys), .step(step), .score(phase == `PHASE_READY ? high : score),
        .lives(lives), .level_bcd(level_bcd),
        .page(page), .paddle_x(paddle_x), .paddle_widened(paddle_widened),
        .paddle_stunned(paddle_stunned), .bricks_visible(bricks_visible),
        .grid_write_stb(grid_write_stb), .grid_write_cell(grid_write_cell),
        .grid_write_brick(grid_write_brick),
        .draw_stb(draw_stb), .draw_image(draw_image), .draw_x(draw_x), .draw_y(draw_y),
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .read(panel_read), .x(panel_x), .y(panel_y), .rgb(panel_rgb)
    );

`ifdef VERILATOR
    bricks_probes probes (
        .clk_sys(clk_sys), .step(step), .wide(wide), .paddle_x(paddle_x),
        .draw_stb(draw_stb), .draw_image(draw_image), .draw_x(draw_x), .draw_y(draw_y)
    );
`endif
endmodule
