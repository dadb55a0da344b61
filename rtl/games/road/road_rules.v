// The rules of Road. Each `step` starts this chain, in which one strobe triggers the next module:
//
//   step -> phase_keeper -> update_stb -> road_car -> car_done_stb -> road_track_scanner
//        -> scan_done_stb -> crash_stb, finish_stb or retire_stb -> phase_keeper
//
// road_sprite_list runs alongside, from update_stb until the last object is projected.
`default_nettype none
`include "game.vh"
`include "road.vh"

module road_rules (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               step,
    output wire               idle,
    input  wire               wide,                     // 800x600

    input  wire               left, right, left_pressed, right_pressed,
    input  wire               a_pressed, b_pressed, start_pressed, restart,
    input  wire signed [7:0]  wheel,
    input  wire        [7:0]  gas, brake,
    input  wire        [2:0]  difficulty,
    input  wire               developer,
    input  wire               top_view,

    output wire        [2:0]  phase,
    output wire        [1:0]  track,                    // 0..2
    output wire        [15:0] time_bcd, best_time_bcd,  // tenths of a second
    output wire        [11:0] speed_bcd, progress_bcd,  // km/h, percent
    output wire        [7:0]  steering_bcd,             // degrees
    output reg         [3:0]  text_page,
    output reg         [15:0] cues,
    output wire        [7:0]  pitch,

    // The scene, for the renderer
    output wire        [17:0] car_x, car_y,             // Q8.10 cells
    output wire        [10:0] car_heading,              // 1/2,048 turn
    output wire signed [15:0] view_sin, view_cos,       // Q1.15, of the camera's heading
    output wire        [5:0]  wheel_gauge,              // 0 is full left, 63 full right
    output wire               sprite_write,
    output wire        [5:0]  sprite_slot,
    output wire [`ROAD_SPRITE_BITS-1:0] sprite_entry
);
`include "camera.vh"
`include "sounds.vh"
`include "text.vh"

    // ---- Game state ----
    wire on_title = phase == `PHASE_READY;
    wire racing   = phase == `PHASE_PLAY;
    wire paused   = phase == `PHASE_PAUSED;
    wire won      = phase == `PHASE_WON;
    wire lost     = phase == `PHASE_LOST;

    // A race ends in one of three ways, in this order of priority. The car moves while `off_road`
    // only with `developer` or after a win. road_car reads the `off_road` of the previous step's scan.
    wire scan_done_stb, off_road, finished;
    wire race_check_stb = scan_done_stb && racing;
    wire crash_stb      = race_check_stb && off_road && !developer;
    wire finish_stb     = race_check_stb && !crash_stb && finished;
    wire retire_stb     = race_check_stb && !crash_stb && !finished && b_pressed;

    wire advance_track = won && start_pressed;
    wire update_stb, entered_title, entered_race, difficulty_is_zero;
    phase_keeper game_state (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .start_pressed(start_pressed),
        .restart(restart || advance_track), .difficulty(difficulty), .go(a_pressed), .carry_on(1'b0),
        .lose_stb(crash_stb || retire_stb), .win_stb(finish_stb), .phase(phase), .act_stb(update_stb),
        .just_ready(entered_title), .just_begun(entered_race), .switches_at_0(difficulty_is_zero)
    );

    // ---- Track selection: by left and right on the title screen, or by start after a win ----
    wire [10:0] start_x, start_y;
    wire [12:0] start_heading;
    wire [6:0]  segment_length;
    wire        is_circuit;
    road_track_select track_select (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .next_stb(step && (advance_track || (on_title && right_pressed))),
        .previous_stb(step && on_title && left_pressed),
        .track(track), .start_x(start_x), .start_y(start_y), .start_heading(start_heading),
        .segment_length(segment_length), .is_circuit(is_circuit)
    );

    // ---- The car. After a win it can still be steered, and brakes automatically. ----
    localparam [7:0] GAS_AFTER_FINISH = 8'd0, BRAKE_AFTER_FINISH = 8'd255;
    wire        car_moves = racing || won;
    wire        car_done_stb, steering_left;
    wire [10:0] steering_angle;
    /* verilator lint_off UNUSEDSIGNAL */  // only road_car needs the lowest fraction bits
    wire [14:0] speed;       // UQ7.8 km/h
    wire [27:0] x, y;        // Q8.20 cells
    wire [25:0] heading;     // 2^-26 turn
    /* verilator lint_on UNUSEDSIGNAL */
    wire [6:0]  speed_kmh = speed[14:8];
    wire [15:0] x_q8_8    = x[27:12];
    wire [15:0] y_q8_8    = y[27:12];
    assign car_x       = x[27:10];
    assign car_y       = y[27:10];
    assign car_heading = heading[25:15];

    road_steering steering (
        .clk_sys(clk_sys), .clear(on_title), .update_stb(update_stb && car_moves),
        .wheel(wheel), .left(left), .right(right), .speed_kmh(speed_kmh),
        .steering_left(steering_left), .steering_angle(steering_angle)
    );
    road_car car (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(update_stb), .done_stb(car_done_stb),
        .load_start_pose(on_title || entered_race),
        .start_x(start_x), .start_y(start_y), .start_heading(start_heading),
        .enable_motion(car_moves), .crashed(lost && off_road), .off_road(off_road),
        .gas(won ? GAS_AFTER_FINISH : gas), .brake(won ? BRAKE_AFTER_FINISH : brake),
        .steering_left(steering_left), .steering_angle(steering_angle),
        .view_yaw(top_view ? 13'd0 : CAMERA_YAW[12:0]),
        .speed(speed), .x(x), .y(y), .heading(heading), .view_sin(view_sin), .view_cos(view_cos)
    );

    // ---- The car's position on the track, and the roadside objects near it ----
    wire               progress_stb, roadside_valid, roadside_ready;
    wire        [6:0]  progress_percent;
    wire        [3:0]  roadside_image;
    wire signed [15:0] roadside_ahead, roadside_right;
    road_track_scanner scanner (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .start_stb(car_done_stb), .progress_stb(progress_stb), .done_stb(scan_done_stb),
        .track(track), .is_circuit(is_circuit), .segment_length(segment_length),
        .clear_progress(on_title), .racing(racing),
        .car_x(x_q8_8), .car_y(y_q8_8), .view_sin(view_sin), .view_cos(view_cos),
        .progress_percent(progress_percent), .finished(finished), .off_road(off_road),
        .object_valid(roadside_valid), .object_ready(roadside_ready), .object_image(roadside_image),
        .object_ahead(roadside_ahead), .object_right(roadside_right)
    );

    wire sprite_list_busy;
    road_sprite_list sprite_list (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .start_stb(update_stb), .end_stb(scan_done_stb), .busy(sprite_list_busy),
        .wide(wide), .top_view(top_view), .show_logo(on_title),
        .steering_left(steering_left), .steering_angle(steering_angle),
        .roadside_valid(roadside_valid), .roadside_ready(roadside_ready), .roadside_image(roadside_image),
        .roadside_ahead(roadside_ahead), .roadside_right(roadside_right),
        .sprite_write(sprite_write), .sprite_slot(sprite_slot), .sprite_entry(sprite_entry)
    );
    assign idle = !update_stb && !sprite_list_busy;

    // ---- Dashboard ----
    // The wheel gauge extends from its center, 31..32, by steering_angle / 32, saturating at 31.
    wire [4:0] wheel_deflection = steering_angle[10] ? 5'd31 : steering_angle[9:5];
    assign wheel_gauge = steering_left ? {1'b0, ~wheel_deflection} : {1'b1, wheel_deflection};

    wire new_best_time;
    road_race_timer race_timer (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clear(on_title), .frame_stb(update_stb && racing),
        .disable_best_time(developer), .finish_stb(finish_stb), .track(track),
        .time_bcd(time_bcd), .best_time_bcd(best_time_bcd), .new_best_time(new_best_time)
    );
    road_binary_to_bcd binary_to_bcd (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(progress_stb),
        .speed_kmh(speed_kmh), .progress_percent(progress_percent), .steering_angle(steering_angle),
        .speed_bcd(speed_bcd), .progress_bcd(progress_bcd), .steering_bcd(steering_bcd)
    );

    // ---- Text: the pages of text.txt. The title has one for each track, with consecutive numbers. ----
    reg retired;  // in PHASE_LOST: the cause was button b, not a crash
    always @(posedge clk_sys) if (race_check_stb) retired <= retire_stb;

    wire [3:0] title_page = TEXT_PAGE_TITLE_1 + {2'd0, track};
    always @*
        case (phase)
            `PHASE_READY:  text_page = difficulty_is_zero ? TEXT_PAGE_TITLE_DIFFICULTY_0 : title_page;
            `PHASE_PAUSED: text_page = difficulty_is_zero ? TEXT_PAGE_PAUSED_DIFFICULTY_0 : TEXT_PAGE_PAUSED;
            `PHASE_LOST:   text_page = retired ? TEXT_PAGE_RETIRED : TEXT_PAGE_CRASHED;
            `PHASE_WON:    text_page = new_best_time ? TEXT_PAGE_NEW_BEST_TIME : TEXT_PAGE_WON;
            default:       text_page = TEXT_PAGE_RACING;
        endcase

    // ---- Sound: the cues of sounds.txt. The engine is a music loop that any other music replaces. ----
    reg was_racing;  // at the previous update_stb
    always @(posedge clk_sys)
        if (rst_sys)         was_racing <= 1'b0;
        else if (update_stb) was_racing <= racing;

    assign pitch = speed[14:7];  // 0.5 km/h

    always @* begin
        cues = 16'd0;
        cues[SOUNDS_CUE_TITLE]  = update_stb && entered_title && on_title;
        cues[SOUNDS_CUE_GO]     = update_stb && entered_race;
        cues[SOUNDS_CUE_ENGINE] = update_stb && !was_racing && racing;
        cues[SOUNDS_CUE_QUIET]  = (update_stb && was_racing && paused) || retire_stb;
        cues[SOUNDS_CUE_FAILED] = crash_stb;
        cues[SOUNDS_CUE_PASSED] = finish_stb;
    end

    // ---- Trace keys. README.md gives their units. ----
    `PROBE(speed, speed_kmh)
    `PROBE(progress, progress_percent)
    `PROBE(steering, (steering_left ? -1 : 1) * ((steering_angle * 127 + 512) / 1024))
    `PROBE(x, $signed(x))
    `PROBE(y, $signed(y))
    `PROBE(heading, heading)
`ifdef VERILATOR
    `PROBE(offset, scanner.probes.lateral_offset)
    `PROBE(heading_error, $signed(heading[25:16] - scanner.probes.road_heading))
`endif
endmodule
