// The rules and the animation of one entity. bricks_entities loads its record into these registers,
// advances it by one frame with `update_stb`, and stores it again. An entity's `kind` is its state:
//
//   FREE -> GNOME_HIDDEN <-> GNOME_SEARCHING -> GNOME_STANDING -> FREE     he leaves
//                                               GNOME_STANDING -> GNOME_FALLING -> BURST
//   POT  -> BURST
//   FREE -> BURST -> GIFT, or FREE if it holds no gift
//
// A caught gift, and any entity that falls out of the field, becomes FREE.
`default_nettype none
`include "bricks.vh"

module bricks_entity_update (
    input  wire        clk_sys,
    input  wire [31:0] stored_record,
    output wire [31:0] record,

    // Commands, at most one per clock.
    input  wire        load_stb,            // the registers take stored_record
    input  wire        spawn_pot_stb,       // they become a pot, at the position of the gnome in them
    input  wire        update_stb,          // two or more clocks after either, for `brick` to be valid
    input  wire        remove_stb,

    // On update_stb, a free entity becomes a gnome or a burst if one is requested.
    output wire        is_free,
    input  wire        spawn_gnome,
    input  wire        spawn_burst,
    input  wire [7:0]  burst_cell,
    input  wire [2:0]  burst_gift,

    input  wire        playing,             // if low, touching the paddle raises no strobe
    input  wire        throw_enabled,
    input  wire [7:0]  random_gnome_cell,
    input  wire [8:0]  paddle_x,
    input  wire [5:0]  paddle_half_width_px,
    output wire [7:0]  read_cell,           // see bricks_grid
    input  wire [3:0]  brick,

    // Events, on the clock of update_stb.
    output wire        gnome_appeared_stb,
    output wire        gnome_fell_stb,
    output wire        gnome_bounced_stb,
    output reg  [2:0]  bounce_count,        // of a falling gnome, before this bounce
    output wire        pot_thrown_stb,
    output wire        pot_hit_stb,         // it has hit the paddle
    output wire        gift_caught_stb,
    output reg  [2:0]  gift,                // the GIFT_ value of a gift, or of the one in a burst

    output wire        visible,
    output reg  [3:0]  image,
    output reg         pose,
    output reg  [8:0]  x, y                 // the center of its bottom edge
);
    // ---- Tuning constants ----
    localparam [9:0] HIDE_FRAMES         = 10'd256;  // before a gnome searches for a brick
    localparam [9:0] STAND_FRAMES        = 10'd784;  // from his appearance until he has left
    localparam [9:0] PEEK_FRAMES         = 10'd16;   // the animation at each end of that time
    localparam [9:0] THROW_PERIOD_FRAMES = 10'd256;  // a power of two, or `%` builds a divider
    localparam [9:0] AIM_FRAMES          = 10'd32;   // the animation before a throw
    localparam [9:0] BURST_FRAMES        = 10'd16;   // at most 128
    localparam [2:0] MAX_BOUNCES         = 3'd5;     // the last one turns a gnome into an extra life

    // Vertical velocities: signed Q4.3 (eighths of a pixel per frame), positive downward.
    localparam signed [6:0] TOSS_VELOCITY   = -7'sd16;  // a thrown pot; a gnome who loses his brick
    localparam signed [6:0] BOUNCE_VELOCITY = -7'sd56;  // a gnome off the paddle
    localparam signed [6:0] GIFT_VELOCITY   = 7'sd16;   // constant
    localparam signed [6:0] MAX_VELOCITY    = 7'sd63;   // gravity adds 1 per frame, up to this

    // The paddle catches an entity whose `y` is in a zone too high to be crossed in one frame.
    localparam [8:0] CATCH_TOP_Y     = `PADDLE_TOP_Y + 9'd4;
    localparam [8:0] CATCH_BOTTOM_Y  = CATCH_TOP_Y + 9'd7;
    localparam [8:0] CATCH_MARGIN_PX = 9'd12;  // beyond each end of the paddle

    localparam [8:0] LEFT_TURN_X = 9'd15, RIGHT_TURN_X = 9'd496;  // gnomes and pots turn at the walls
    localparam [8:0] REMOVE_Y    = `FIELD_HEIGHT_PX + 9'd32;

    // ---- The entity's registers, besides x, y, gift and bounce_count ----
    localparam [2:0] FREE = 3'd0, GNOME_HIDDEN = 3'd1, GNOME_SEARCHING = 3'd2, GNOME_STANDING = 3'd3,
                     GNOME_FALLING = 3'd4, POT = 3'd5, BURST = 3'd6, GIFT = 3'd7;
    reg        [2:0] kind;
    reg        [9:0] timer;       // frames since a gnome spawned or appeared, or a burst began; wraps
    reg signed [6:0] velocity_y;  // of a falling gnome, a pot or a gift
    reg              rightward;   // a falling gnome or a pot moves sideways by one pixel per frame

    wire is_ballistic = kind == GNOME_FALLING || kind == POT;
    wire is_moving    = is_ballistic || kind == GIFT;
    assign is_free = kind == FREE;

    // ---- Its record: a tagged union, since all the registers would need a third block RAM ----
    localparam KIND_LSB = 29, X_LSB = 20, Y_LSB = 11, RIGHTWARD_BIT = 10;
    localparam COUNT_LSB = 7, GIFT_LSB = 7, TIMER_LSB = 0, VELOCITY_LSB = 0;  // in `variant`

    reg [9:0] variant;
    always @*
        case (kind)
            GNOME_FALLING, POT: variant = {bounce_count, velocity_y};
            GIFT:               variant = {gift, velocity_y};
            BURST:              variant = {gift, timer[6:0]};
            default:            variant = timer;
        endcase
    assign record = {kind, x, y, rightward, variant};

    wire [2:0] stored_kind  = stored_record[KIND_LSB+:3];
    wire [9:0] stored_timer = stored_kind == BURST ? {3'd0, stored_record[TIMER_LSB+:7]}
                                                   : stored_record[TIMER_LSB+:10];

    // ---- The grid and the paddle ----
    assign read_cell = {y[`Y_ROW], x[`X_COLUMN]};  // the cell directly below the entity
    wire in_grid     = y < `GRID_HEIGHT_PX;
    wire cell_empty  = brick == `BRICK_EMPTY;

    wire       left_of_paddle;
    wire [8:0] paddle_distance_px;
    bricks_paddle_distance paddle_distance (
        .x(x), .paddle_x(paddle_x), .is_left(left_of_paddle), .distance_px(paddle_distance_px)
    );

    wire descending     = velocity_y >= 7'sd0;
    wire touches_paddle = descending && y >= CATCH_TOP_Y && y <= CATCH_BOTTOM_Y &&
                          paddle_distance_px < {3'd0, paddle_half_width_px} + CATCH_MARGIN_PX;
    wire touches_wall   = rightward ? x >= RIGHT_TURN_X : x <= LEFT_TURN_X;

    // ---- Events ----
    wire [9:0] throw_timer = timer % THROW_PERIOD_FRAMES;
    wire       aiming      = throw_enabled && throw_timer >= THROW_PERIOD_FRAMES - AIM_FRAMES;
    wire       throw_due   = throw_enabled && throw_timer == THROW_PERIOD_FRAMES - 10'd1;
    wire       can_stand   = in_grid && !cell_empty && brick != `BRICK_STONE;
    wire       caught_stb  = update_stb && playing && touches_paddle;

    assign gnome_appeared_stb = update_stb && kind == GNOME_SEARCHING && can_stand;
    assign gnome_fell_stb     = update_stb && kind == GNOME_STANDING && cell_empty;
    assign pot_thrown_stb     = update_stb && kind == GNOME_STANDING && throw_due;
    assign gnome_bounced_stb  = caught_stb && kind == GNOME_FALLING;
    assign pot_hit_stb        = caught_stb && kind == POT;
    assign gift_caught_stb    = caught_stb && kind == GIFT;

    // ---- The rules. Of two assignments to one register, the later one takes effect ----
    localparam [4:0] CELL_CENTER_X = 5'd16;
    localparam [3:0] CELL_TOP_Y = 4'd0, CELL_BOTTOM_Y = 4'd15;
    localparam [8:0] CELL_HEIGHT_PX = 9'd16;

    wire [8:0] velocity_y_px = {{5{velocity_y[6]}}, velocity_y[6:3]};  // whole pixels, rounded down

    always @(posedge clk_sys)
        if (load_stb) begin
            kind         <= stored_kind;
            x            <= stored_record[X_LSB+:9];
            y            <= stored_record[Y_LSB+:9];
            rightward    <= stored_record[RIGHTWARD_BIT];
            timer        <= stored_timer;
            velocity_y   <= stored_record[VELOCITY_LSB+:7];
            bounce_count <= stored_record[COUNT_LSB+:3];
            gift         <= stored_record[GIFT_LSB+:3];
        end else if (spawn_pot_stb) begin
            kind       <= POT;
            velocity_y <= TOSS_VELOCITY;
            rightward  <= left_of_paddle;  // toward the paddle
        end else if (remove_stb) begin
            kind <= FREE;
        end else if (update_stb) begin
            timer <= timer + 10'd1;
            if (is_moving) y <= y + velocity_y_px;
            if (is_ballistic) begin
                x <= x + (rightward ? 9'd1 : -9'd1);
                if (touches_wall)               rightward  <= !rightward;
                if (velocity_y != MAX_VELOCITY) velocity_y <= velocity_y + 7'sd1;
            end

            case (kind)
                FREE:
                    if (spawn_gnome) begin
                        kind  <= GNOME_HIDDEN;
                        timer <= 10'd0;
                    end else if (spawn_burst) begin
                        kind  <= BURST;
                        timer <= 10'd0;
                        gift  <= burst_gift;
                        x     <= {burst_cell[`CELL_COLUMN], CELL_CENTER_X};
                        y     <= {1'b0, burst_cell[`CELL_ROW], CELL_BOTTOM_Y};
                    end

                // He tests one random cell per frame, until he finds an empty one...
                GNOME_HIDDEN:
                    if (timer >= HIDE_FRAMES && in_grid && cell_empty) begin
                        kind <= GNOME_SEARCHING;
                    end else begin
                        x <= {random_gnome_cell[`CELL_COLUMN], CELL_CENTER_X};
                        y <= {1'b0, random_gnome_cell[`CELL_ROW], CELL_TOP_Y};
                    end

                // ...and descends from it, still invisible, one row per frame, to the first brick.
                GNOME_SEARCHING:
                    if (can_stand) begin
                        kind  <= GNOME_STANDING;
                        timer <= 10'd0;
                    end else if (in_grid && cell_empty) begin
                        y <= y + CELL_HEIGHT_PX;
                    end else begin  // a stone, or the bottom of the grid
                        kind <= GNOME_HIDDEN;
                        y    <= `GRID_HEIGHT_PX;  // outside the grid, so that he takes a new cell
                    end

                GNOME_STANDING:
                    if (cell_empty) begin
                        kind         <= GNOME_FALLING;
                        bounce_count <= 3'd0;
                        velocity_y   <= TOSS_VELOCITY;
                        rightward    <= left_of_paddle;  // toward the paddle
                    end else if (timer == STAND_FRAMES) begin
                        kind <= FREE;
                    end

                GNOME_FALLING:
                    if (touches_paddle && bounce_count == MAX_BOUNCES - 3'd1) begin
                        kind  <= BURST;
                        timer <= 10'd0;
                        gift  <= `GIFT_LIFE;
                    end else if (touches_paddle) begin
                        bounce_count <= bounce_count + 3'd1;
                        velocity_y   <= BOUNCE_VELOCITY;
                        rightward    <= !left_of_paddle;  // away from the paddle's center
                    end

                POT:
                    if (touches_paddle) begin
                        kind  <= BURST;
                        timer <= 10'd0;
                        gift  <= `GIFT_NONE;
                    end

                BURST:
                    if (timer == BURST_FRAMES - 10'd1) begin
                        kind       <= gift == `GIFT_NONE ? FREE : GIFT;
                        velocity_y <= GIFT_VELOCITY;
                    end

                GIFT:
                    if (touches_paddle) kind <= FREE;
            endcase

            if (is_moving && y >= REMOVE_Y) kind <= FREE;
        end

    // ---- Animation. Bit n of a timer or a coordinate alternates the pose every 2^n frames or pixels ----
    assign visible = kind == GNOME_STANDING || kind == BURST || is_moving;

    always @*
        case (kind)
            GNOME_STANDING:
                if (timer < PEEK_FRAMES) begin  // appearing
                    image = `IMAGE_GNOME_PEEKING;
                    pose  = timer[3];
                end else if (timer >= STAND_FRAMES - PEEK_FRAMES) begin  // leaving
                    image = `IMAGE_GNOME_PEEKING;
                    pose  = !timer[3];
                end else begin
                    image = aiming ? `IMAGE_GNOME_AIMING : `IMAGE_GNOME_STANDING;
                    pose  = timer[4];
                end
            GNOME_FALLING:
                if (bounce_count != 3'd0 && !descending) begin  // rising: shows the points of the bounce
                    image = bounce_count[1] ? `IMAGE_GNOME_20_OR_30 : `IMAGE_GNOME_40_OR_10;
                    pose  = bounce_count[0];
                end else begin
                    image = `IMAGE_GNOME_FALLING;
                    pose  = x[3];
                end
            POT: begin
                image = `IMAGE_POT;
                pose  = x[3];
            end
            BURST: begin
                image = timer < BURST_FRAMES / 10'd2 ? `IMAGE_BURST : `IMAGE_DUST;
                pose  = timer[2];
            end
            default: begin  // GIFT; the other kinds are invisible
                image = `IMAGE_FIRST_GIFT + {1'b0, gift - `GIFT_WIDE};
                pose  = y[4];
            end
        endcase
endmodule
