// Up to 16 balls, stored in a RAM and moved one after another by one FSM.
//
// A ball moves one pixel at a time, so it cannot pass through a wall or miss a collision. Each frame
// has four substeps, and each substep handles x and then y. A ball whose speed is s quarter pixels
// per frame moves in s of every 16 substeps. To move, it samples three pixels just beyond its leading
// edge; it reverses on that axis if any is in a solid cell, and otherwise advances.
`default_nettype none
`include "jezzball.vh"

module jezzball_balls (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        step,
    input  wire        run,
    output wire        done,
    input  wire        spawn,        // the field is empty: start each ball at a pseudorandom position
    input  wire        paused,       // output the balls without moving them
    input  wire [3:0]  last_index,   // the ball count minus 1
    input  wire [2:0]  difficulty,

    output wire [10:0] cell_address,
    input  wire        cell_solid,   // for the previous clock's address

    // The current ball.
    output wire        valid,
    output wire        moved_stb,    // x and y are final for this step
    output wire        bounced_stb,
    output reg  [9:0]  x, y,         // field position of its bounding box's top left corner
    output wire [4:0]  size_px,
    output wire [1:0]  kind
);
    // The three samples are less than a cell apart at any size, so they cannot miss one.
    localparam [4:0] NORMAL_SIZE_PX = 5'd16, SMALL_SIZE_PX = 5'd12, BIG_SIZE_PX = 5'd24;
    // Quarter pixels per frame, before `difficulty` and the level are added. 16 is the limit of the sum.
    localparam [4:0] NORMAL_SPEED = 5'd4, SMALL_SPEED = 5'd6, BIG_SPEED = 5'd3;
    // Balls spawn up to 511 pixels right of this position and up to 254 below it.
    localparam [9:0] SPAWN_MIN_X = 10'd40, SPAWN_MIN_Y = 10'd72;

    localparam [2:0] ST_READ          = 3'd0,
                     ST_LOAD          = 3'd1,
                     ST_SAMPLE_START  = 3'd2,  // of the leading edge
                     ST_SAMPLE_MIDDLE = 3'd3,
                     ST_SAMPLE_END    = 3'd4,
                     ST_MOVE          = 3'd5,
                     ST_HOLD          = 3'd6,  // jezzball_wall needs the last position for two clocks
                     ST_WRITE         = 3'd7;
    localparam [1:0] LAST_SUBSTEP = 2'd3;

    reg [2:0] state;
    reg [3:0] index;
    reg [1:0] frame_count;  // modulo 4
    reg [1:0] substep;
    reg       on_y_axis;
    reg       moving_right, moving_down;
    reg       blocked;      // an earlier sample of this edge was solid

    // ---- The ball's kind and speed follow from its index ----
    wire [1:0] index_mod_4 = index[1:0];
    assign kind    = index_mod_4 == 2'd2 ? `JEZZBALL_BALL_BIG :
                     index_mod_4 == 2'd3 ? `JEZZBALL_BALL_SMALL : `JEZZBALL_BALL_NORMAL;
    assign size_px = kind == `JEZZBALL_BALL_BIG   ? BIG_SIZE_PX :
                     kind == `JEZZBALL_BALL_SMALL ? SMALL_SIZE_PX : NORMAL_SIZE_PX;

    wire [4:0] base_speed  = kind == `JEZZBALL_BALL_BIG   ? BIG_SPEED :
                             kind == `JEZZBALL_BALL_SMALL ? SMALL_SPEED : NORMAL_SPEED;
    wire [1:0] level_speed = last_index[3:2];        // one more at levels 4, 8 and 12
    wire       slower_axis = on_y_axis && index[0];  // odd balls, so that the paths diverge
    wire [4:0] speed       = {2'd0, difficulty} + {3'd0, level_speed} - {4'd0, slower_axis} + base_speed;

    // The bit-reversed count of 16 substeps runs 0, 8, 4, 12, 2..., which spreads the moves evenly.
    wire [3:0] reversed_count = {substep[0], substep[1], frame_count[0], frame_count[1]};
    wire       move_due       = {1'b0, reversed_count} < speed;

    // ---- The sample position ----
    wire       increasing   = on_y_axis ? moving_down : moving_right;
    wire [9:0] ahead_offset = increasing ? {5'd0, size_px} : -10'd1;
    wire [4:0] edge_offset  = state == ST_SAMPLE_END    ? size_px - 5'd1 :
                              state == ST_SAMPLE_MIDDLE ? size_px >> 1 : 5'd0;
    /* verilator lint_off UNUSEDSIGNAL */  // only the cell matters
    wire [9:0] sample_x = x + (on_y_axis ? {5'd0, edge_offset} : ahead_offset);
    wire [9:0] sample_y = y + (on_y_axis ? ahead_offset : {5'd0, edge_offset});
    /* verilator lint_on UNUSEDSIGNAL */
    assign cell_address = {sample_y[`JEZZBALL_ROW_BITS], sample_x[`JEZZBALL_COLUMN_BITS]};

    // ---- The ball RAM ----
    reg  [21:0] ball_ram[0:15];
    reg  [21:0] stored;
    wire [9:0]  stored_x            = stored[21:12];
    wire [9:0]  stored_y            = stored[11:2];
    wire        stored_moving_right = stored[1];
    wire        stored_moving_down  = stored[0];

    wire [15:0] random;
    lfsr prng (.clk(clk_sys), .rst(rst_sys), .advance(step || (run && spawn)), .value(random));
    wire [9:0] spawn_x = SPAWN_MIN_X + {1'b0, random[8:0]};
    wire [9:0] spawn_y = SPAWN_MIN_Y + {2'b0, random[15:9], 1'b0};

    // ---- The FSM ----
    wire [9:0] delta_px  = increasing ? 10'd1 : -10'd1;
    wire       axis_done = state == ST_MOVE || (state == ST_SAMPLE_START && !move_due);

    assign valid       = state != ST_READ && state != ST_LOAD;
    assign bounced_stb = state == ST_MOVE && (blocked || cell_solid);
    assign moved_stb   = state == ST_WRITE;
    assign done        = moved_stb && index == last_index;

    always @(posedge clk_sys)
        if (!run) begin
            index <= 4'd0;
            state <= ST_READ;
            if (rst_sys) frame_count <= 2'd0;
        end else begin
            case (state)
                ST_READ: begin
                    stored <= ball_ram[index];
                    state  <= ST_LOAD;
                end
                ST_LOAD: begin
                    x            <= spawn ? spawn_x : stored_x;
                    y            <= spawn ? spawn_y : stored_y;
                    // Of four consecutive new balls, each takes a different diagonal.
                    moving_right <= spawn ? index[0] == index[2] : stored_moving_right;
                    moving_down  <= spawn ? !index[1] : stored_moving_down;
                    substep      <= 2'd0;
                    on_y_axis    <= 1'b0;
                    state        <= paused ? ST_HOLD : ST_SAMPLE_START;
                end
                ST_SAMPLE_START: state <= ST_SAMPLE_MIDDLE;  // unless `axis_done`, below
                ST_SAMPLE_MIDDLE: begin
                    blocked <= cell_solid;
                    state   <= ST_SAMPLE_END;
                end
                ST_SAMPLE_END: begin
                    blocked <= blocked || cell_solid;
                    state   <= ST_MOVE;
                end
                ST_MOVE:
                    if (bounced_stb && on_y_axis) moving_down  <= !moving_down;
                    else if (bounced_stb)         moving_right <= !moving_right;
                    else if (on_y_axis)           y            <= y + delta_px;
                    else                          x            <= x + delta_px;
                ST_HOLD: state <= ST_WRITE;
                ST_WRITE: begin
                    ball_ram[index] <= {x, y, moving_right, moving_down};
                    index           <= index + 4'd1;
                    state           <= ST_READ;
                    if (done && !paused) frame_count <= frame_count + 2'd1;
                end
            endcase

            if (axis_done) begin
                on_y_axis <= !on_y_axis;
                if (on_y_axis) substep <= substep + 2'd1;
                state <= on_y_axis && substep == LAST_SUBSTEP ? ST_HOLD : ST_SAMPLE_START;
            end
        end
endmodule
