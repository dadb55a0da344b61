// Up to three balls, which share one bricks_ball_physics. Their records rotate through a ring:
//
//   last_ball -> next_ball -> current_ball (the registers of bricks_ball_physics) -> last_ball
//
// In each step the ring rotates three times, and the current ball is served or moved, and then drawn.
// Between steps, next_ball is ball 0, last_ball is ball 1 and current_ball is ball 2.
// The inputs must be stable from `start_stb` to `done_stb`.
`default_nettype none
`include "game.vh"
`include "bricks.vh"
`include "bricks_ball.vh"

module bricks_balls (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       start_stb,
    output wire       done_stb,
    input  wire       move_enabled,      // if low, the balls are only drawn

    input  wire       remove_all,
    input  wire       spawn_ball,        // put ball 0 on the paddle, after remove_all
    input  wire       serve,             // launch the held balls
    input  wire       multiball,         // launch the absent balls from the paddle
    input  wire       random_direction,  // of a launch
    output wire       no_balls,
    output wire       ball_held,         // a ball is on the paddle, waiting to be served
    output wire       served_stb,

    // See bricks_ball_physics.
    input  wire [7:0] ticks_per_frame,
    input  wire       fireball,
    input  wire [2:0] random_angle,
    input  wire [8:0] paddle_x, paddle_previous_x, paddle_travel_px,
    input  wire       paddle_rightward,
    input  wire [5:0] paddle_half_width_px,
    input  wire       paddle_never_misses,
    output wire [7:0] read_cell,
    input  wire [3:0] brick,
    output wire       brick_hit_stb, paddle_bounce_stb, wall_bounce_stb,

    // Draw commands: see bricks_rules.
    output wire       draw_stb,
    output wire [8:0] draw_x, draw_y
);
    localparam [2:0] FIRST_SERVE_ANGLE = 3'd1;  // of ball 0; balls 1 and 2 take the next two angles
    localparam [1:0] LAST_BALL_INDEX = 2'd2;

    localparam [2:0] ST_IDLE   = 3'd0,
                     ST_ROTATE = 3'd1,  // the next ball becomes the current one
                     ST_START  = 3'd2,  // starts moving it, or puts it on the paddle
                     ST_WAIT   = 3'd3,  // for bricks_ball_physics
                     ST_DRAW   = 3'd4;
    reg [2:0] state;
    reg [1:0] ball_index;  // of the current ball

    // ---- The ring ----
    localparam [1:0] ABSENT = 2'd0, MOVING = 2'd1, HELD = 2'd2;
    reg  [1:0]          current_status, next_status, last_status;
    wire [`BALL_RECORD] current_ball;
    reg  [`BALL_RECORD] next_ball, last_ball;

    assign no_balls  = current_status == ABSENT && next_status == ABSENT && last_status == ABSENT;
    assign ball_held = current_status == HELD || next_status == HELD || last_status == HELD;

    // ---- The current ball. Unless it is moving, it is kept on the paddle, ready to be launched ----
    wire       physics_busy, trapped;
    wire [8:0] x = current_ball[`BALL_X];
    wire [8:0] y = current_ball[`BALL_Y];

    bricks_ball_physics physics (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .load_stb(state == ST_ROTATE), .stored_record(next_ball), .record(current_ball),
        .attach_stb(state == ST_START && current_status != MOVING),
        .launch_angle(FIRST_SERVE_ANGLE + {1'b0, ball_index}),
        .launch_rightward(random_direction ^ ball_index[0]),
        .move_stb(state == ST_START && current_status == MOVING && move_enabled),
        .busy(physics_busy), .trapped(trapped),
        .ticks_per_frame(ticks_per_frame), .fireball(fireball), .random_angle(random_angle),
        .paddle_x(paddle_x), .paddle_previous_x(paddle_previous_x),
        .paddle_travel_px(paddle_travel_px), .paddle_rightward(paddle_rightward),
        .paddle_half_width_px(paddle_half_width_px), .paddle_never_misses(paddle_never_misses),
        .read_cell(read_cell), .brick(brick), .brick_hit_stb(brick_hit_stb),
        .paddle_bounce_stb(paddle_bounce_stb), .wall_bounce_stb(wall_bounce_stb)
    );

    assign served_stb = state == ST_START && current_status == HELD && serve;
    assign done_stb   = state == ST_DRAW && ball_index == LAST_BALL_INDEX;
    assign draw_stb   = state == ST_DRAW && current_status != ABSENT;
    assign draw_x     = x + `BALL_SIZE_PX / 9'd2;
    assign draw_y     = y + (`BALL_SIZE_PX + 9'd1);  // the top edge is in y..y + 1: round up

    always @(posedge clk_sys) begin
        case (state)
            ST_IDLE:
                if (start_stb) begin
                    if (remove_all) begin
                        current_status <= ABSENT;
                        next_status    <= ABSENT;
                        last_status    <= ABSENT;
                    end
                    if (spawn_ball) next_status <= HELD;
                    ball_index <= 2'd0;
                    state      <= ST_ROTATE;
                end
            ST_ROTATE: begin
                next_ball      <= last_ball;
                last_ball      <= current_ball;
                current_status <= next_status;
                next_status    <= last_status;
                last_status    <= current_status;
                state          <= ST_START;
            end
            ST_START: begin
                if (served_stb || (multiball && current_status == ABSENT)) current_status <= MOVING;
                state <= ST_WAIT;
            end
            ST_WAIT:
                if (!physics_busy) begin
                    if (y >= `FIELD_HEIGHT_PX) current_status <= ABSENT;
                    else if (trapped)          current_status <= HELD;  // no life is lost
                    state <= ST_DRAW;
                end
            default: begin  // ST_DRAW
                ball_index <= ball_index + 2'd1;
                state      <= done_stb ? ST_IDLE : ST_ROTATE;
            end
        endcase

        if (rst_sys) begin
            state          <= ST_IDLE;
            current_status <= ABSENT;
            next_status    <= ABSENT;
            last_status    <= ABSENT;
        end
    end

    // ---- Trace keys for the tests' reference model: each ball's position and motion fields ----
    `PROBE(ball_0_where, next_status != ABSENT ? {next_status, next_ball[`BALL_POSITION]} : 0)
    `PROBE(ball_1_where, last_status != ABSENT ? {last_status, last_ball[`BALL_POSITION]} : 0)
    `PROBE(ball_2_where, current_status != ABSENT ? {current_status, current_ball[`BALL_POSITION]} : 0)
    `PROBE(ball_0_course, next_status == MOVING ? next_ball[`BALL_MOTION] : 0)
    `PROBE(ball_1_course, last_status == MOVING ? last_ball[`BALL_MOTION] : 0)
    `PROBE(ball_2_course, current_status == MOVING ? current_ball[`BALL_MOTION] : 0)
endmodule
