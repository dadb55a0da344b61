// Advances the car's speed, position and heading by one frame, with the kinematic bicycle model.
//
// The front wheels roll a distance s at the steering angle d, and the rear axle, at (x, y), follows:
//
//   heading += s sin(d) / wheelbase        x += s cos(d) sin(heading)
//                                          y += s cos(d) cos(heading)
//
// The path is a circle of radius wheelbase / tan(d). The wheelbase is 2/pi cells (3.18 m), which
// makes the heading change s sin(d) / 4 turns and needs no divider. Half of that change is applied
// before the move and half after it (midpoint integration), so the circle does not depend on speed.
//
// An FSM shares one sine unit and one multiplier. Latency: 211 clocks from start_stb to done_stb.
`default_nettype none

module road_car (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               start_stb,
    output reg                done_stb,

    input  wire               load_start_pose,     // and set the speed to 0
    input  wire        [10:0] start_x, start_y,    // UQ6.5 cells
    input  wire        [12:0] start_heading,       // 1/8,192 turn
    input  wire               enable_motion,       // 0 holds the speed and the pose
    input  wire               crashed,             // sets the speed to 0
    input  wire               off_road,            // increases the drag; see road_progress
    input  wire        [7:0]  gas, brake,          // 1/256 km/h per frame
    input  wire               steering_left,
    input  wire        [10:0] steering_angle,      // 1/8,192 turn
    input  wire        [12:0] view_yaw,            // the camera's heading minus the car's, 1/8,192 turn

    output reg         [14:0] speed,               // UQ7.8 km/h
    output reg         [27:0] x, y,                // Q8.20 cells, wrapping
    output reg         [25:0] heading,             // 2^-26 turn
    output reg  signed [15:0] view_sin, view_cos   // Q1.15, of the camera's heading
);
    // ---- Speed ----
    // drag = speed * 9/8 / 2^shift. At the top speed it equals `gas`: 113 km/h on the road and 28 km/h
    // off it, at full gas. The top speed must stay below 128 km/h, where `speed` overflows.
    localparam        ROAD_DRAG_SHIFT     = 7;
    localparam        OFF_ROAD_DRAG_SHIFT = 5;
    localparam [15:0] COAST_DECELERATION  = 16'd4;  // with gas = 0, in 1/256 km/h per frame

    function automatic [14:0] compute_next_speed(input [14:0] current_speed);
        reg [15:0] nine_eighths, drag, thrust, sum;
        begin
            nine_eighths = {1'b0, current_speed} + {1'b0, current_speed >> 3};
            drag         = off_road ? nine_eighths >> OFF_ROAD_DRAG_SHIFT : nine_eighths >> ROAD_DRAG_SHIFT;
            thrust       = gas == 8'd0 ? -COAST_DECELERATION : {8'd0, gas};
            sum          = {1'b0, current_speed} + thrust - {8'd0, brake} - drag;
            compute_next_speed = sum[15] ? 15'd0 : sum[14:0];  // a negative sum saturates at 0
        end
    endfunction

    always @(posedge clk_sys)
        if (rst_sys) begin
            speed <= 15'd0;
        end else if (start_stb) begin
            if (load_start_pose || crashed) speed <= 15'd0;
            else if (enable_motion)         speed <= compute_next_speed(speed);
        end

    // ---- Pose. Each state requests one sine or cosine, and acts when it arrives. ----
    localparam [2:0] ST_IDLE                   = 3'd0,
                     ST_COMPUTE_HEADING_CHANGE = 3'd1,  // sin(d)
                     ST_COMPUTE_REAR_DISTANCE  = 3'd2,  // cos(d)
                     ST_MOVE_X                 = 3'd3,  // sin(heading)
                     ST_MOVE_Y                 = 3'd4,  // cos(heading)
                     ST_STORE_VIEW_SIN         = 3'd5,  // sin(heading + view_yaw)
                     ST_STORE_VIEW_COS         = 3'd6;  // cos(heading + view_yaw)
    reg [2:0] state;

    // -sin(a) = sin(a + HALF_TURN), and cos(a) = sin(a + QUARTER_TURN).
    localparam [12:0] QUARTER_TURN = 13'd2048, HALF_TURN = 13'd4096;
    wire [12:0] coarse_heading = heading[25:13];  // 1/8,192 turn
    reg  [12:0] sine_angle;
    always @*
        case (state)
            ST_COMPUTE_HEADING_CHANGE: sine_angle = {2'd0, steering_angle} + (steering_left ? HALF_TURN : 13'd0);
            ST_COMPUTE_REAR_DISTANCE:  sine_angle = {2'd0, steering_angle} + QUARTER_TURN;
            ST_MOVE_X:                 sine_angle = coarse_heading;
            ST_MOVE_Y:                 sine_angle = coarse_heading + QUARTER_TURN;
            ST_STORE_VIEW_SIN:         sine_angle = coarse_heading + view_yaw;
            ST_STORE_VIEW_COS:         sine_angle = coarse_heading + view_yaw + QUARTER_TURN;
            default:                   sine_angle = 13'd0;
        endcase

    reg                sine_start_stb;
    wire               sine_done_stb;
    wire signed [15:0] sin_or_cos;  // Q1.15
    road_sine sine_unit (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(sine_start_stb), .angle(sine_angle),
        .done_stb(sine_done_stb), .sine(sin_or_cos)
    );

    // The multiplier's operand, in 2^-18 cell: s, which ST_COMPUTE_REAR_DISTANCE scales by cos(d).
    reg  signed [15:0] distance_per_frame;
    /* verilator lint_off UNUSEDSIGNAL */  // the lowest fraction bits
    wire signed [31:0] product = distance_per_frame * sin_or_cos;  // 2^-33 cell
    /* verilator lint_on UNUSEDSIGNAL */
    wire        [27:0] displacement = {{9{product[31]}}, product[31:13]};  // Q8.20 cells

    reg  [20:0] half_heading_change;  // signed, 2^-26 turn
    task apply_half_heading_change;
        heading <= heading + {{5{half_heading_change[20]}}, half_heading_change};
    endtask

    always @(posedge clk_sys) begin
        sine_start_stb <= start_stb || (sine_done_stb && state != ST_STORE_VIEW_COS);
        done_stb       <= sine_done_stb && state == ST_STORE_VIEW_COS;

        if (start_stb) begin
            state <= ST_COMPUTE_HEADING_CHANGE;
            if (load_start_pose) begin
                x       <= {2'd0, start_x, 15'd0};
                y       <= {2'd0, start_y, 15'd0};
                heading <= {start_heading, 13'd0};
            end
        end

        // One clock after start_stb, `speed` has its new value. One cell per frame is 1,080 km/h, so
        // s = speed * 1,024/1,080, and that factor is 1 - 1/16 + 1/128 within 0.3%.
        if (sine_start_stb && state == ST_COMPUTE_HEADING_CHANGE)
            distance_per_frame <= enable_motion ? {1'b0, speed - (speed >> 4) + (speed >> 7)} : 16'd0;

        if (sine_done_stb)
            case (state)
                ST_COMPUTE_HEADING_CHANGE: begin
                    half_heading_change <= product[30:10];  // s sin(d) / 8 turns
                    state               <= ST_COMPUTE_REAR_DISTANCE;
                end
                ST_COMPUTE_REAR_DISTANCE: begin
                    apply_half_heading_change;
                    distance_per_frame <= product[30:15];
                    state              <= ST_MOVE_X;
                end
                ST_MOVE_X: begin
                    x     <= x + displacement;
                    state <= ST_MOVE_Y;
                end
                ST_MOVE_Y: begin
                    apply_half_heading_change;
                    y     <= y + displacement;
                    state <= ST_STORE_VIEW_SIN;
                end
                ST_STORE_VIEW_SIN: begin
                    view_sin <= sin_or_cos;
                    state    <= ST_STORE_VIEW_COS;
                end
                ST_STORE_VIEW_COS: begin
                    view_cos <= sin_or_cos;
                    state    <= ST_IDLE;
                end
                default: ;
            endcase

        if (rst_sys) begin
            state          <= ST_IDLE;
            sine_start_stb <= 1'b0;
            done_stb       <= 1'b0;
        end
    end
endmodule
