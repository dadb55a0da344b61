// Moves one ball through one frame, with exact collisions.
//
// A frame is divided into `ticks_per_frame` ticks. Velocity is stored as its reciprocal: period_x and
// period_y, in ticks per pixel. Every pixel boundary is therefore crossed on a whole tick, and two
// counters give the order of the crossings with no multiplication or rounding. The ball's left edge is at
//
//   x + subpixel_x / period_x        moving right
//   x + 1 - subpixel_x / period_x    moving left
//
// and likewise its top edge. A bounce reverses the direction instead of crossing the boundary.
//
// Latency: one clock per tick and per pixel of the paddle's travel, and eleven more whenever the ball
// reaches a cell boundary.
`default_nettype none
`include "bricks.vh"
`include "bricks_ball.vh"

module bricks_ball_physics (
    input  wire                clk_sys,
    input  wire                rst_sys,

    input  wire                load_stb,           // the registers take stored_record
    input  wire [`BALL_RECORD] stored_record,
    output wire [`BALL_RECORD] record,

    input  wire                attach_stb,         // put the ball on the paddle's center, aimed upward
    input  wire [2:0]          launch_angle,
    input  wire                launch_rightward,

    input  wire                move_stb,           // move it through one frame
    output reg                 busy,
    output wire                trapped,            // see "Loop breaking" below
    input  wire [7:0]          ticks_per_frame,
    input  wire                fireball,           // it bounces only off stones, walls and the paddle
    input  wire [2:0]          random_angle,

    input  wire [8:0]          paddle_x,           // see bricks_paddle
    input  wire [8:0]          paddle_previous_x,
    input  wire [8:0]          paddle_travel_px,
    input  wire                paddle_rightward,
    input  wire [5:0]          paddle_half_width_px,
    input  wire                paddle_never_misses,

    output wire [7:0]          read_cell,          // see bricks_grid
    input  wire [3:0]          brick,
    output wire                brick_hit_stb,
    output wire                paddle_bounce_stb,
    output wire                wall_bounce_stb     // off a wall or a stone
);
    localparam [8:0] HALF_SIZE_PX        = `BALL_SIZE_PX / 9'd2;
    localparam [8:0] PADDLE_THICKNESS_PX = 9'd8;
    localparam [8:0] ON_PADDLE_Y         = `PADDLE_TOP_Y - `BALL_SIZE_PX - 9'd1;  // `y` when moving up

    // ---- The ball ----
    reg [8:0] x, y;              // the pixel that contains its top left corner
    reg       rightward, downward;
    reg [2:0] angle;             // an index into the table below
    reg [6:0] subpixel_x;        // ticks since it entered its pixel
    reg [5:0] subpixel_y;
    reg [2:0] bounce_count;      // since it hit a breakable brick; wraps
    reg [2:0] deflection_count;  // since it hit a breakable brick or the paddle

    assign record[`BALL_X]                = x;
    assign record[`BALL_Y]                = y;
    assign record[`BALL_RIGHTWARD]        = rightward;
    assign record[`BALL_DOWNWARD]         = downward;
    assign record[`BALL_ANGLE]            = angle;
    assign record[`BALL_SUBPIXEL_X]       = subpixel_x;
    assign record[`BALL_SUBPIXEL_Y]       = subpixel_y;
    assign record[`BALL_DEFLECTION_COUNT] = deflection_count;
    assign record[`BALL_BOUNCE_COUNT]     = bounce_count;

    // The periods are about 16 / sin and 16 / cos of the angle from the vertical, so that the ball
    // moves one pixel along its path in 16 ticks at every angle.
    reg [6:0] period_x;
    reg [5:0] period_y;
    always @*
        case (angle)
            3'd0: begin period_x = 7'd77; period_y = 6'd16; end  // 12 degrees
            3'd1: begin period_x = 7'd43; period_y = 6'd17; end  // 22
            3'd2: begin period_x = 7'd30; period_y = 6'd19; end  // 32
            3'd3: begin period_x = 7'd24; period_y = 6'd22; end  // 43
            3'd4: begin period_x = 7'd20; period_y = 6'd26; end  // 52
            3'd5: begin period_x = 7'd19; period_y = 6'd32; end  // 59
            3'd6: begin period_x = 7'd18; period_y = 6'd36; end  // 63
            3'd7: begin period_x = 7'd17; period_y = 6'd43; end  // 68
        endcase

    wire crosses_x = subpixel_x + 7'd1 == period_x;  // a pixel boundary, on the next tick
    wire crosses_y = subpixel_y + 6'd1 == period_y;

    // ---- The paddle, interpolated over the frame ----
    // At tick t it has moved floor(paddle_travel_px * t / ticks_per_frame) pixels. A DDA (as in
    // Bresenham's line algorithm) computes that: each tick adds paddle_travel_px to the error, and each
    // pixel subtracts ticks_per_frame.
    reg  [8:0] interpolated_paddle_x;
    reg  [9:0] dda_error;  // includes the next tick
    wire       paddle_lags = dda_error >= {2'd0, ticks_per_frame};

    wire       left_of_paddle;
    wire [8:0] paddle_distance_px;
    bricks_paddle_distance paddle_distance (
        .x(x + HALF_SIZE_PX), .paddle_x(interpolated_paddle_x),
        .is_left(left_of_paddle), .distance_px(paddle_distance_px)
    );

    wire at_paddle_height = downward && y > ON_PADDLE_Y && y < `PADDLE_TOP_Y + PADDLE_THICKNESS_PX;
    wire over_paddle      = paddle_distance_px < {3'd0, paddle_half_width_px + HALF_SIZE_PX[5:0]};
    wire touches_paddle   = at_paddle_height && (over_paddle || paddle_never_misses);

    wire [2:0] rebound_angle = paddle_distance_px[5:3];  // one angle per 8 pixels from the center

    // ---- One action per clock: the first of these that applies ----
    reg  [7:0] tick_count;
    wire       collision_busy, collision_test_needed, blocked_x, blocked_y;

    wire   ready              = busy && !collision_busy;
    assign paddle_bounce_stb  = ready && touches_paddle;
    wire   frame_end_stb      = ready && !touches_paddle && tick_count == ticks_per_frame;
    wire   tick_pending       = ready && !touches_paddle && tick_count != ticks_per_frame;
    wire   paddle_move_stb    = tick_pending && paddle_lags;
    wire   collision_test_stb = tick_pending && !paddle_lags && collision_test_needed;
    wire   tick_stb           = tick_pending && !paddle_lags && !collision_test_needed;

    bricks_ball_collision collision (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .x(x), .y(y), .rightward(rightward), .downward(downward),
        .crosses_x(crosses_x), .crosses_y(crosses_y), .fireball(fireball),
        .clear_stb(move_stb || tick_stb), .test_needed(collision_test_needed),
        .start_stb(collision_test_stb), .busy(collision_busy),
        .blocked_x(blocked_x), .blocked_y(blocked_y),
        .read_cell(read_cell), .brick(brick),
        .brick_hit_stb(brick_hit_stb), .wall_bounce_stb(wall_bounce_stb)
    );

    always @(posedge clk_sys) begin
        if (move_stb) begin
            busy                  <= 1'b1;
            tick_count            <= 8'd0;
            interpolated_paddle_x <= paddle_previous_x;
            dda_error             <= {1'b0, paddle_travel_px};
        end
        if (paddle_move_stb) begin
            interpolated_paddle_x <= interpolated_paddle_x + (paddle_rightward ? 9'd1 : -9'd1);
            dda_error             <= dda_error - {2'd0, ticks_per_frame};
        end
        if (tick_stb) begin
            tick_count <= tick_count + 8'd1;
            dda_error  <= dda_error + {1'b0, paddle_travel_px};
        end
        if (frame_end_stb || rst_sys) busy <= 1'b0;
    end

    // ---- Loop breaking ----
    // Every eighth bounce without a hit on a breakable brick is a deflection: it takes a random angle.
    // A bounce off the paddle neither increments nor clears bounce_count.
    // After MAX_DEFLECTIONS without the paddle either, the ball is `trapped`, and bricks_balls returns it.
    localparam [2:0] LAST_BOUNCE_COUNT = 3'd7, MAX_DEFLECTIONS = 3'd7;

    wire bounce_stb  = tick_stb && (blocked_x || blocked_y);
    wire deflect_stb = bounce_stb && bounce_count == LAST_BOUNCE_COUNT;
    assign trapped = deflection_count == MAX_DEFLECTIONS;

    // ---- The ball's registers. Of two assignments to one register, the later one takes effect ----
    always @(posedge clk_sys) begin
        if (load_stb) begin
            x                <= stored_record[`BALL_X];
            y                <= stored_record[`BALL_Y];
            rightward        <= stored_record[`BALL_RIGHTWARD];
            downward         <= stored_record[`BALL_DOWNWARD];
            angle            <= stored_record[`BALL_ANGLE];
            subpixel_x       <= stored_record[`BALL_SUBPIXEL_X];
            subpixel_y       <= stored_record[`BALL_SUBPIXEL_Y];
            deflection_count <= stored_record[`BALL_DEFLECTION_COUNT];
            bounce_count     <= stored_record[`BALL_BOUNCE_COUNT];
        end

        if (tick_stb) begin
            subpixel_x <= crosses_x ? 7'd0 : subpixel_x + 7'd1;
            subpixel_y <= crosses_y ? 6'd0 : subpixel_y + 6'd1;
            if (blocked_x)      rightward <= !rightward;
            else if (crosses_x) x         <= x + (rightward ? 9'd1 : -9'd1);
            if (blocked_y)      downward  <= !downward;
            else if (crosses_y) y         <= y + (downward ? 9'd1 : -9'd1);
        end

        if (bounce_stb && !trapped) bounce_count <= bounce_count + 3'd1;
        if (deflect_stb) begin
            angle            <= random_angle;
            bounce_count     <= 3'd0;
            deflection_count <= deflection_count + 3'd1;
        end
        if (brick_hit_stb) begin
            bounce_count     <= 3'd0;
            deflection_count <= 3'd0;
        end

        if (paddle_bounce_stb) begin
            y                <= ON_PADDLE_Y;
            rightward        <= !left_of_paddle;
            downward         <= 1'b0;
            angle            <= rebound_angle;
            deflection_count <= 3'd0;
        end
        if (attach_stb) begin
            x                <= paddle_x - HALF_SIZE_PX;
            y                <= ON_PADDLE_Y;
            rightward        <= launch_rightward;
            downward         <= 1'b0;
            angle            <= launch_angle;
            bounce_count     <= 3'd0;
            deflection_count <= 3'd0;
        end

        // A new angle has new periods, so the ball restarts from the corner of its pixel.
        if (deflect_stb || paddle_bounce_stb || attach_stb) begin
            subpixel_x <= 7'd0;
            subpixel_y <= 6'd0;
        end
    end
endmodule
