// The bird's vertical motion and animation. Each strobe advances it by one frame:
//
//     velocity = flap ? FLAP_VELOCITY : velocity + GRAVITY
//     position = position + velocity, limited by the top of the field
//
// Both are fixed point, in eighths of a pixel, and down is positive: `velocity` is signed Q5.3
// pixels per frame, `position` unsigned Q9.3 pixels. Latency: one clock.
`default_nettype none

module flappy_bird (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       hover_stb,  // before the game: stay at START_Y
    input  wire       fly_stb,    // in the game
    input  wire       fall_stb,   // after a collision: drop to LANDED_Y
    input  wire       flap,       // level: the bird climbs while it is 1
    output wire [8:0] y,          // the top edge, in pixels
    output wire [3:0] frame       // animation frame in bird.png, 0..11
);
    localparam FRACTION_BITS = 3;

    localparam signed [7:0] GRAVITY           = 8'sd3;    // 0.375 pixels per frame, per frame
    localparam signed [7:0] FLAP_VELOCITY     = -8'sd44;  // 5.5 pixels per frame, upwards
    localparam signed [7:0] TERMINAL_VELOCITY = 8'sd64;   // 8 pixels per frame: gravity stops adding
    localparam signed [7:0] FALL_VELOCITY     = 8'sd64;   // 8 pixels per frame, after a collision
    localparam        [8:0] START_Y = 9'd200, LANDED_Y = 9'd400;

    // ---- Motion ----
    reg signed [7:0]  velocity;
    reg        [11:0] position;
    assign y = position[11:FRACTION_BITS];

    wire signed [7:0] next_velocity = fall_stb                     ? FALL_VELOCITY :
                                      flap                         ? FLAP_VELOCITY :
                                      velocity < TERMINAL_VELOCITY ? velocity + GRAVITY : velocity;
    // One bit wider than `position`, for the sign.
    wire [12:0] next_position = {1'b0, position} + {{5{next_velocity[7]}}, next_velocity};
    wire        above_field   = next_position[12];

    always @(posedge clk_sys)
        if (rst_sys || hover_stb) begin
            velocity <= 8'sd0;
            position <= {START_Y, {FRACTION_BITS{1'b0}}};
        end else if (fly_stb || (fall_stb && y < LANDED_Y)) begin
            velocity <= next_velocity;
            position <= above_field ? 12'd0 : next_position[11:0];
        end

    // ---- Animation: bird.png has a row for each tilt and a column for each wing position ----
    localparam [3:0] ROW_NOSE_UP = 4'd0, ROW_LEVEL = 4'd3, ROW_NOSE_DOWN = 4'd6, ROW_DIVING = 4'd9;
    localparam [3:0] WING_UP = 4'd0, WING_MIDDLE = 4'd1, WING_DOWN = 4'd2;
    // The velocity at which each tilt begins, in whole pixels per frame.
    localparam signed [4:0] LEVEL_FROM = -5'sd2, NOSE_DOWN_FROM = 5'sd3, DIVING_FROM = 5'sd7;

    wire signed [4:0] velocity_px = velocity[7:FRACTION_BITS];
    wire        [3:0] row_start   = velocity_px < LEVEL_FROM     ? ROW_NOSE_UP :
                                    velocity_px < NOSE_DOWN_FROM ? ROW_LEVEL :
                                    velocity_px < DIVING_FROM    ? ROW_NOSE_DOWN : ROW_DIVING;

    reg [3:0] wing_timer;  // frames; wraps once per wing beat
    always @(posedge clk_sys)
        if (rst_sys)                   wing_timer <= 4'd0;
        else if (hover_stb || fly_stb) wing_timer <= wing_timer + 4'd1;

    // A beat is up, middle, down, middle, for four frames each. A descending bird glides.
    wire [1:0] wing_phase = wing_timer[3:2];
    wire       gliding    = velocity_px >= NOSE_DOWN_FROM;
    wire [3:0] wing       = gliding            ? WING_MIDDLE :
                            wing_phase == 2'd0 ? WING_UP :
                            wing_phase == 2'd2 ? WING_DOWN : WING_MIDDLE;

    assign frame = row_start + wing;
endmodule
