// 255 fish in one RAM, with one datapath. After `start_stb` an FSM reads, updates and writes each
// fish in three clocks. A fish swims back and forth past the target, at its own speed and depth.
//
// Port positions are field pixels of centers. Inside, a position is signed Q11.4 pixels and a
// velocity signed Q3.4 pixels per frame, so a velocity of 16 is one pixel per frame.
`default_nettype none

module swarm_objects (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               start_stb,
    output wire               idle,
    input  wire               spawn,     // with start_stb: start each fish at a pseudorandom position
    input  wire               paused,    // output the fish without moving them
    input  wire               calling,   // the fish stay closer to the target
    input  wire signed [10:0] target_x, target_y,

    output wire               fish_stb,  // the next five outputs are valid
    output reg         [7:0]  index,
    output wire signed [10:0] fish_x, fish_y,
    output wire               faces_left,
    output reg                is_near,   // before the move, within NEAR_PX of the target on both axes
    output wire               done_stb   // one clock after the last fish_stb
);
    localparam [7:0] LAST_INDEX = 8'd254;
    localparam FRACTION_BITS = 4;

    localparam signed [10:0] NEAR_PX = 11'sd64;
    localparam signed [10:0] SPAWN_MIN_X = 11'sd64, SPAWN_CENTER_Y = 11'sd232;
    // How far past the target a fish swims before it turns.
    localparam signed [10:0] MIN_TURN_PX = 11'sd176, CALLED_TURN_PX = 11'sd8;
    localparam signed [6:0]  MIN_SPEED_X = 7'sd14, SPEED_Y = 7'sd10, CALLED_SPEED_Y = 7'sd24;

    localparam [2:0] ST_IDLE = 3'd0, ST_READ = 3'd1, ST_UPDATE = 3'd2, ST_WRITE = 3'd3, ST_DONE = 3'd4;
    reg [2:0] state;
    reg       spawning;

    assign idle     = state == ST_IDLE;
    assign fish_stb = state == ST_WRITE;
    assign done_stb = state == ST_DONE;

    // ---- The RAM, and one fish before and after its update ----
    reg         [43:0] fish_ram[0:255];
    reg         [43:0] stored;
    wire signed [14:0] old_x          = stored[43:29];
    wire signed [14:0] old_y          = stored[28:14];
    wire signed [6:0]  old_velocity_x = stored[13:7];
    wire signed [6:0]  old_velocity_y = stored[6:0];

    reg signed [14:0] x, y;
    reg signed [6:0]  velocity_x, velocity_y;
    assign fish_x     = x[14:FRACTION_BITS];
    assign fish_y     = y[14:FRACTION_BITS];
    assign faces_left = velocity_x < 0;

    // ---- Each fish's parameters are functions of its index ----
    wire signed [6:0]  speed_x = MIN_SPEED_X + {2'd0, index[4:0]};
    wire signed [6:0]  speed_y = calling ? CALLED_SPEED_Y : SPEED_Y;
    wire signed [10:0] turn_px = calling ? CALLED_TURN_PX : MIN_TURN_PX + {5'd0, index[7:2]};
    // Its depth relative to the target, -128..127. Permuting the bits separates consecutive fish.
    wire signed [7:0]  permuted_index = {index[2], index[3], index[4], index[0],
                                         index[5], index[6], index[1], index[7]};
    wire signed [10:0] depth_px       = {{3{permuted_index[7]}}, permuted_index};

    // ---- Steering ----
    wire signed [10:0] offset_x        = old_x[14:FRACTION_BITS] - target_x;
    wire signed [10:0] offset_y        = old_y[14:FRACTION_BITS] - target_y;
    wire signed [10:0] scaled_depth_px = calling ? depth_px >>> 1 : depth_px + (depth_px >>> 2);  // x 0.5 or 1.25

    wire steer_left = offset_x > turn_px || (old_velocity_x < 0 && offset_x >= -turn_px);
    wire steer_up   = offset_y > scaled_depth_px;

    // Changes `velocity` by 1, towards -speed if `negative` and otherwise towards +speed.
    function signed [6:0] steer_velocity(input signed [6:0] velocity, input negative, input signed [6:0] speed);
        steer_velocity = velocity > (negative ? -speed : speed) ? velocity - 7'sd1 : velocity + 7'sd1;
    endfunction

    function is_offset_near(input signed [10:0] offset_px);
        is_offset_near = offset_px >= -NEAR_PX && offset_px < NEAR_PX;
    endfunction

    // ---- Spawning ----
    wire [15:0] random;
    lfsr prng (.clk(clk_sys), .rst(rst_sys), .advance(spawning && !idle), .value(random));

    wire [10:0] spawn_x          = SPAWN_MIN_X + {2'd0, random[8:0]};
    wire [10:0] spawn_y          = SPAWN_CENTER_Y + depth_px;
    wire        spawn_rightwards = random[15];
    wire [6:0]  spawn_velocity_y = {random[14], random[14:9]};  // -32..31

    // ---- The FSM ----
    always @(posedge clk_sys)
        if (rst_sys) state <= ST_IDLE;
        else case (state)
            ST_IDLE:
                if (start_stb) begin
                    index    <= 8'd0;
                    spawning <= spawn;
                    state    <= ST_READ;
                end
            ST_READ: begin
                stored <= fish_ram[index];
                state  <= ST_UPDATE;
            end
            ST_UPDATE: begin
                if (spawning) begin
                    x          <= {spawn_x, {FRACTION_BITS{1'b0}}};
                    y          <= {spawn_y, {FRACTION_BITS{1'b0}}};
                    velocity_x <= spawn_rightwards ? speed_x : -speed_x;
                    velocity_y <= spawn_velocity_y;
                end else if (paused) begin
                    x          <= old_x;
                    y          <= old_y;
                    velocity_x <= old_velocity_x;
                    velocity_y <= old_velocity_y;
                end else begin
                    x          <= old_x + {{8{old_velocity_x[6]}}, old_velocity_x};
                    y          <= old_y + {{8{old_velocity_y[6]}}, old_velocity_y};
                    velocity_x <= steer_velocity(old_velocity_x, steer_left, speed_x);
                    velocity_y <= steer_velocity(old_velocity_y, steer_up, speed_y);
                end
                is_near <= !spawning && is_offset_near(offset_x) && is_offset_near(offset_y);
                state   <= ST_WRITE;
            end
            ST_WRITE: begin
                fish_ram[index] <= {x, y, velocity_x, velocity_y};
                index           <= index == LAST_INDEX ? 8'd0 : index + 8'd1;
                state           <= index == LAST_INDEX ? ST_DONE : ST_READ;
            end
            default: state <= ST_IDLE;
        endcase
endmodule
