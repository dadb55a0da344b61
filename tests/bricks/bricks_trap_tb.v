// Serves a ball, and fills row 2 with stones once the ball is above it. The ball must be deflected to
// another angle, and must then be returned to the paddle.
`default_nettype none
`include "bricks.vh"

module bricks_trap_tb;
    localparam MAX_FRAMES = 400, MAX_STEP_CLOCKS = 8000;
    localparam [3:0] STONE_ROW = 4'd2;
    localparam [8:0] ABOVE_STONES_Y = 9'd30;

    reg clk = 1'b0;
    always #1 clk = !clk;

    reg        rst = 1'b1, start_stb = 1'b0, first_frame = 1'b1, enclosed = 1'b0;
    reg  [2:0] random = 3'd0;
    reg  [3:0] brick;
    wire [7:0] read_cell;
    wire [8:0] draw_y;
    wire       done_stb, draw_stb, wall_bounce_stb, ball_held, no_balls;

    bricks_balls balls (
        .clk_sys(clk), .rst_sys(rst), .start_stb(start_stb), .done_stb(done_stb), .move_enabled(1'b1),
        .remove_all(first_frame), .spawn_ball(first_frame), .serve(first_frame), .multiball(1'b0),
        .random_angle(random), .random_direction(random[0]),
        .no_balls(no_balls), .ball_held(ball_held), .ticks_per_frame(8'd192), .fireball(1'b0),
        .paddle_x(9'd256), .paddle_previous_x(9'd256), .paddle_travel_px(9'd0), .paddle_rightward(1'b0),
        .paddle_half_width_px(6'd40), .paddle_never_misses(1'b0), .read_cell(read_cell), .brick(brick),
        .wall_bounce_stb(wall_bounce_stb), .draw_stb(draw_stb), .draw_y(draw_y)
    );

    reg [7:0] angles_seen = 8'd0;  // one bit per angle
    always @(posedge clk) begin
        brick <= enclosed && read_cell[`CELL_ROW] == STONE_ROW ? `BRICK_STONE : `BRICK_EMPTY;
        if (draw_stb && draw_y < ABOVE_STONES_Y) enclosed <= 1'b1;
        if (wall_bounce_stb) angles_seen[balls.physics.angle] <= 1'b1;
    end

    integer frame, clock_count;
    initial begin
        repeat (2) @(negedge clk);
        rst = 1'b0;
        for (frame = 0; frame < MAX_FRAMES && !ball_held; frame = frame + 1) begin
            @(negedge clk) start_stb = 1'b1;
            @(negedge clk) start_stb = 1'b0;
            for (clock_count = 0; clock_count < MAX_STEP_CLOCKS && !done_stb; clock_count = clock_count + 1)
                @(negedge clk);
            if (!done_stb) $display("FAIL: timeout waiting for done_stb in frame %0d", frame);
            @(negedge clk) first_frame = 1'b0;
            random = random + 3'd1;
        end
        if (!enclosed || !ball_held || no_balls)
            $display("FAIL: enclosed=%b ball_held=%b no_balls=%b; expected 1, 1, 0",
                     enclosed, ball_held, no_balls);
        if ((angles_seen & (angles_seen - 8'd1)) == 8'd0)
            $display("FAIL: angles_seen=%b; expected two or more angles", angles_seen);
        $display("PASS");
        $finish;
    end
endmodule
