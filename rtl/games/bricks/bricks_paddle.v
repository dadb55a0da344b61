// Moves the paddle, once per step. The input device that changed last (buttons, tilt or mouse) sets a
// target and a speed limit. The paddle moves one pixel per clock until it reaches the target, the limit
// or a wall. The inputs must be stable from `start_stb` to `done_stb`.
`default_nettype none
`include "bricks.vh"

module bricks_paddle (
    input  wire              clk_sys,
    input  wire              rst_sys,
    input  wire              start_stb,
    output wire              done_stb,
    input  wire              frozen,         // ignore the controls
    input  wire        [5:0] half_width_px,

    input  wire              left, right,
    input  wire        [2:0] difficulty,
    input  wire signed [7:0] tilt,
    input  wire        [9:0] pointer_x,      // screen pixels
    input  wire              wide,           // the screen is 800x600

    output reg         [8:0] x,              // its center
    output reg         [8:0] previous_x,     // before this step
    output reg         [8:0] travel_px,      // the distance between those two
    output reg               rightward       // the direction of that movement
);
    // Speed limits in pixels per frame. A button is slow for two frames, and then fast; `difficulty`
    // is added to the fast speed. The mouse has no limit.
    localparam [8:0] BUTTON_SLOW_SPEED_PX = 9'd3, BUTTON_FAST_SPEED_PX = 9'd7, TILT_SPEED_PX = 9'd24;
    localparam [8:0] FIELD_CENTER_X = 9'd256;

    // ---- The active input device ----
    localparam [1:0] DEVICE_BUTTONS = 2'd0, DEVICE_TILT = 2'd1, DEVICE_MOUSE = 2'd2;
    reg [1:0] device;
    reg [9:0] previous_pointer_x;
    reg [7:0] previous_tilt;
    reg [2:0] button_history;  // shift register: button_down in this step and the two before

    wire button_down = left != right;
    wire button_held = button_history == 3'b111;

    always @(posedge clk_sys)
        if (rst_sys) begin
            device             <= DEVICE_BUTTONS;
            previous_pointer_x <= pointer_x;
            previous_tilt      <= 8'd0;
            button_history     <= 3'b000;
        end else if (start_stb) begin
            previous_pointer_x <= pointer_x;
            previous_tilt      <= tilt;
            button_history     <= {button_history[1:0], button_down};

            // Buttons have priority, because the console also moves the pointer with them.
            if (button_down)                          device <= DEVICE_BUTTONS;
            else if (tilt != previous_tilt)           device <= DEVICE_TILT;
            else if (pointer_x != previous_pointer_x) device <= DEVICE_MOUSE;
        end

    // ---- The target and the speed limit ----
    // tilt * (2 - 1/4 - 1/32) pixels: full tilt is just beyond each end of the paddle's range.
    wire signed [10:0] tilt_extended = {{3{tilt[7]}}, tilt};
    wire signed [10:0] tilt_px = (tilt_extended <<< 1) - (tilt_extended >>> 2) - (tilt_extended >>> 5);

    wire signed [10:0] target_x = device == DEVICE_MOUSE ? {1'b0, pointer_x} - `FIELD_LEFT(wide)
                                                         : {2'd0, FIELD_CENTER_X} + tilt_px;
    wire signed [10:0] target_offset_px = target_x - {2'd0, x};

    wire target_is_right = device == DEVICE_BUTTONS ? right : target_offset_px >= 11'sd0;
    wire at_target       = device == DEVICE_BUTTONS ? !button_down : target_offset_px == 11'sd0;

    wire [8:0] speed_limit_px = device == DEVICE_TILT ? TILT_SPEED_PX :
                                button_held           ? BUTTON_FAST_SPEED_PX + {6'd0, difficulty} :
                                                        BUTTON_SLOW_SPEED_PX;
    wire at_speed_limit = device != DEVICE_MOUSE && travel_px >= speed_limit_px;

    // ---- The nearer wall. A paddle that has just widened can overlap it, and is then moved out ----
    wire       in_right_half    = x >= FIELD_CENTER_X;
    wire [8:0] wall_distance_px = in_right_half ? -x : x;  // in nine bits, -x is 512 - x
    wire       overlaps_wall    = wall_distance_px < {3'd0, half_width_px};
    wire       blocked_by_wall  = wall_distance_px == {3'd0, half_width_px} && rightward == in_right_half;

    // ---- The FSM ----
    localparam [1:0] ST_IDLE = 2'd0, ST_CHOOSE_DIRECTION = 2'd1, ST_MOVE = 2'd2;
    reg [1:0] state;

    wire target_is_behind = rightward != target_is_right;  // after moving out of a wall
    wire must_stop = frozen || at_target || at_speed_limit || blocked_by_wall || target_is_behind;
    assign done_stb = state == ST_MOVE && must_stop && !overlaps_wall;

    always @(posedge clk_sys) begin
        case (state)
            ST_IDLE:
                if (start_stb) state <= ST_CHOOSE_DIRECTION;
            ST_CHOOSE_DIRECTION: begin
                previous_x <= x;
                travel_px  <= 9'd0;
                rightward  <= overlaps_wall ? !in_right_half : target_is_right;
                state      <= ST_MOVE;
            end
            default:  // ST_MOVE
                if (done_stb) begin
                    state <= ST_IDLE;
                end else begin
                    x         <= x + (rightward ? 9'd1 : -9'd1);
                    travel_px <= travel_px + 9'd1;
                end
        endcase

        if (rst_sys) begin
            state <= ST_IDLE;
            x     <= FIELD_CENTER_X;
        end
    end
endmodule
