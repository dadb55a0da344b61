// Updates every shot, once per tick.
//
// A shot flies toward its target monster, and hits when it is within HIT_RADIUS_DIV4. Without a
// splash radius it damages the target and is removed. With one it damages every monster within that
// radius of the shot, and becomes a blast: a harmless animation. A shot is also removed if its
// target's row is free, or if the target is outside the window of towers_bearing. A killed target
// keeps its row until its explosion ends, so the shot flies on, and the monster table ignores the hit.
//
// A splash scans all monsters, so a tick has time for one. Other splashes wait for a later tick.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_projectiles (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output reg         done,
    output reg  [13:0] rom_address,
    /* verilator lint_off UNUSEDSIGNAL */  // the two tables take the velocity and the hit directly
    input  wire [15:0] rom_data,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [2:0]  difficulty,
    output wire        splash_stb,

    // towers_entity_table
    output wire        select_first_shot, next_entity,
    input  wire        entity_is_last, entity_valid,
    input  wire [3:0]  entity_type,
    input  wire        shot_is_blast,
    input  wire [5:0]  shot_target_index,
    input  wire [3:0]  blast_timer,
    output wire        move_shot, start_blast, decrement_blast_timer, remove_shot,

    // towers_monster_table
    output wire        select_monster, next_monster,
    output wire [5:0]  select_index,
    input  wire        monster_is_last,
    input  wire [1:0]  monster_state,
    input  wire [1:0]  monster_kind,
    output wire        hit_monster,

    // towers_bearing: from the shot to the monster
    output wire        bearing_request,
    input  wire        in_bearing_window,
    input  wire [5:0]  distance_div4,
    input  wire [4:0]  heading
);
`include "tables.vh"
    localparam [5:0] HIT_RADIUS_DIV4 = 6'd3;  // 12 pixels

    localparam [3:0] ST_IDLE            = 4'd0,
                     ST_DISPATCH        = 4'd1,  // on the row: free, a blast, or a flying shot
                     ST_CHECK_TARGET    = 4'd2,
                     ST_CHECK_DISTANCE  = 4'd3,
                     ST_MOVE            = 4'd4,
                     ST_READ_SPLASH     = 4'd5,
                     ST_HIT_TARGET      = 4'd6,
                     ST_SPLASH_SCAN     = 4'd7,  // these three loop over the monsters
                     ST_SPLASH_DISTANCE = 4'd8,
                     ST_SPLASH_HIT      = 4'd9,
                     ST_START_BLAST     = 4'd10;
    reg [3:0] state;
    reg [5:0] splash_radius_div4;
    reg       splash_used;  // in this tick

    wire row_is_free   = state == ST_DISPATCH && !entity_valid;
    wire row_is_blast  = state == ST_DISPATCH && entity_valid && shot_is_blast;
    wire row_is_flying = state == ST_DISPATCH && entity_valid && !shot_is_blast;

    wire has_bearing      = monster_state != `MONSTER_FREE && in_bearing_window;
    wire target_lost      = state == ST_CHECK_TARGET && !has_bearing;
    wire target_reached   = distance_div4 <= HIT_RADIUS_DIV4;
    wire has_splash       = rom_data[`RADIUS_DIV4] != 6'd0;  // in ST_READ_SPLASH
    wire splash_deferred  = state == ST_READ_SPLASH && has_splash && splash_used;
    wire in_splash_radius = distance_div4 <= splash_radius_div4;

    assign splash_stb = state == ST_READ_SPLASH && has_splash && !splash_used;

    // ---- The monster: the shot's target or, for a splash, each one from index 0 ----
    assign select_monster  = row_is_flying || splash_stb;
    assign select_index    = row_is_flying ? shot_target_index : 6'd0;
    assign bearing_request = (state == ST_CHECK_TARGET || state == ST_SPLASH_SCAN) && has_bearing;
    assign hit_monster     = state == ST_HIT_TARGET || state == ST_SPLASH_HIT;
    assign next_monster    = (state == ST_SPLASH_SCAN && !has_bearing) ||
                             (state == ST_SPLASH_DISTANCE && !in_splash_radius) ||
                             state == ST_SPLASH_HIT;

    // ---- The shot: each write ends its update ----
    assign select_first_shot     = start_stb;
    assign move_shot             = state == ST_MOVE;
    assign start_blast           = state == ST_START_BLAST;
    assign decrement_blast_timer = row_is_blast && blast_timer != 4'd0;
    assign remove_shot           = state == ST_HIT_TARGET || target_lost || (row_is_blast && blast_timer == 4'd0);
    assign next_entity           = move_shot || start_blast || decrement_blast_timer || remove_shot ||
                                   row_is_free || splash_deferred;

    always @*
        case (state)
            ST_CHECK_DISTANCE:  rom_address = target_reached ? `SPLASH_ADDRESS(entity_type)
                                                             : `VELOCITY_ADDRESS(entity_type, heading);
            ST_READ_SPLASH,
            ST_SPLASH_DISTANCE: rom_address = `HIT_ADDRESS(difficulty, entity_type, monster_kind);
            default:            rom_address = 14'd0;
        endcase

    always @(posedge clk_sys) begin
        done <= next_entity && entity_is_last;

        if (next_entity)       state <= entity_is_last ? ST_IDLE : ST_DISPATCH;
        else if (next_monster) state <= monster_is_last ? ST_START_BLAST : ST_SPLASH_SCAN;
        else case (state)
            ST_IDLE:            if (start_stb) state <= ST_DISPATCH;
            ST_DISPATCH:        state <= ST_CHECK_TARGET;
            ST_CHECK_TARGET:    state <= ST_CHECK_DISTANCE;
            ST_CHECK_DISTANCE:  state <= target_reached ? ST_READ_SPLASH : ST_MOVE;
            ST_READ_SPLASH:     state <= has_splash ? ST_SPLASH_SCAN : ST_HIT_TARGET;
            ST_SPLASH_SCAN:     state <= ST_SPLASH_DISTANCE;
            ST_SPLASH_DISTANCE: state <= ST_SPLASH_HIT;
            default: ;          // the other states always raise next_entity or next_monster
        endcase

        if (start_stb) splash_used <= 1'b0;
        if (splash_stb) begin
            splash_used        <= 1'b1;
            splash_radius_div4 <= rom_data[`RADIUS_DIV4];
        end

        if (rst_sys) begin
            state <= ST_IDLE;
            done  <= 1'b0;
        end
    end
endmodule
