// Road's top level: the rules on clk_sys, the renderer on clk_pix, and the scene that crosses from
// one clock domain to the other. README.md has the rules and the data flow.
`default_nettype none
`include "game.vh"
`include "road.vh"

module road (
`include "game_ports.vh"
);
    // ---- Rules. A button counts as a fully pressed pedal. ----
    localparam [7:0] FULL_PEDAL = 8'd255;
    wire [7:0] gas_level   = up || a ? FULL_PEDAL : gas;
    wire [7:0] brake_level = down ? FULL_PEDAL : brake;

    wire [1:0]  track;
    wire [11:0] speed_bcd, progress_bcd;
    wire [7:0]  steering_bcd;
    wire [17:0] car_x, car_y;
    wire [10:0] car_heading;
    wire [15:0] view_sin, view_cos;
    wire [5:0]  wheel_gauge;
    wire        sprite_write;
    wire [5:0]  sprite_write_slot;
    wire [`ROAD_SPRITE_BITS-1:0] sprite_write_entry;

    road_rules rules (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .idle(idle), .wide(wide),
        .left(left), .right(right), .left_pressed(left_pressed), .right_pressed(right_pressed),
        .a_pressed(a_pressed), .b_pressed(b_pressed), .start_pressed(start_pressed), .restart(restart),
        .wheel(wheel), .gas(gas_level), .brake(brake_level),
        .difficulty(difficulty), .developer(developer), .top_view(view),
        .phase(phase), .track(track), .time_bcd(score), .best_time_bcd(high),
        .speed_bcd(speed_bcd), .progress_bcd(progress_bcd), .steering_bcd(steering_bcd),
        .text_page(text_page), .cues(cues), .pitch(pitch),
        .car_x(car_x), .car_y(car_y), .car_heading(car_heading),
        .view_sin(view_sin), .view_cos(view_cos), .wheel_gauge(wheel_gauge),
        .sprite_write(sprite_write), .sprite_slot(sprite_write_slot), .sprite_entry(sprite_write_entry)
    );
    assign lives = phase == `PHASE_LOST ? 4'd0 : 4'd1;
    assign level = {6'd0, track + 2'd1};

    // text.txt refers to these BCD digits by index, with digit 0 on the right.
    assign text_digits = {level[3:0], steering_bcd, progress_bcd, speed_bcd, high, score};

    // ---- The scene. Each scene_ signal is the renderer's copy, constant through a frame. ----
    wire       show_gauges = phase != `PHASE_READY;
    wire [5:0] gas_gauge   = gas_level[7:2];
    wire [5:0] brake_gauge = brake_level[7:2];

    wire       scene_wide, scene_top_view, scene_show_gauges;
    wire [1:0] scene_track;
    cross_scene #(.WIDTH(5)) settings_shadow (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({wide, view, show_gauges, track}),
        .to_picture({scene_wide, scene_top_view, scene_show_gauges, scene_track})
    );

    wire [17:0] scene_car_x, scene_car_y;
    wire [10:0] scene_car_heading;
    cross_scene #(.WIDTH(18 + 18 + 11)) car_shadow (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({car_x, car_y, car_heading}),
        .to_picture({scene_car_x, scene_car_y, scene_car_heading})
    );

    wire [15:0] scene_view_sin, scene_view_cos;
    cross_scene #(.WIDTH(2 * 16)) view_shadow (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({view_sin, view_cos}),
        .to_picture({scene_view_sin, scene_view_cos})
    );

    wire [5:0] scene_wheel_gauge, scene_gas_gauge, scene_brake_gauge;
    cross_scene #(.WIDTH(3 * 6)) gauges_shadow (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({wheel_gauge, gas_gauge, brake_gauge}),
        .to_picture({scene_wheel_gauge, scene_gas_gauge, scene_brake_gauge})
    );

    wire       sprite_read;
    wire [5:0] sprite_read_slot;
    wire [`ROAD_SPRITE_BITS-1:0] sprite_read_entry;
    cross_ram #(.WIDTH(`ROAD_SPRITE_BITS), .DEPTH(`ROAD_LAST_SLOT + 1)) sprite_ram (
        .clk_sys(clk_sys), .write(sprite_write), .write_address(sprite_write_slot),
        .write_data(sprite_write_entry),
        .clk_pix(clk_pix), .read(sprite_read), .read_address(sprite_read_slot), .data(sprite_read_entry)
    );

    // ---- Renderer ----
    road_renderer renderer (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y),
        .wide(scene_wide), .top_view(scene_top_view), .track(scene_track),
        .car_x(scene_car_x), .car_y(scene_car_y), .car_heading(scene_car_heading),
        .view_sin(scene_view_sin), .view_cos(scene_view_cos), .show_gauges(scene_show_gauges),
        .wheel_gauge(scene_wheel_gauge), .gas_gauge(scene_gas_gauge), .brake_gauge(scene_brake_gauge),
        .sprite_read(sprite_read), .sprite_slot(sprite_read_slot), .sprite_entry(sprite_read_entry),
        .rgb(layer_rgb)
    );
endmodule
