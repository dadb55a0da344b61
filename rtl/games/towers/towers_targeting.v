// Aims and fires the towers. A tick updates four of the 32, so each is updated every 8 ticks.
//
// A tower's target is the walking monster in range that is furthest along the path; of equals, the
// one with the highest index. The tower turns to its target, and fires if its reload timer is 0.
// If all 64 shot rows are in use, it stays loaded and retries in its next update.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_targeting (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output reg         done,
    output reg  [13:0] rom_address,
    /* verilator lint_off UNUSEDSIGNAL */  // the tables read here have narrow words
    input  wire [15:0] rom_data,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [2:0]  tick_mod8,

    // towers_entity_table
    output wire        select_first_shot, select_tower, next_entity,
    output wire [4:0]  tower_index,
    input  wire [5:0]  shot_index,
    input  wire        entity_is_last, entity_valid,
    input  wire [3:0]  entity_type,
    input  wire [4:0]  tower_heading,
    input  wire [3:0]  tower_reload_timer,
    output wire        update_tower,
    output wire [4:0]  new_heading,
    output wire [3:0]  new_reload_timer,
    output wire        spawn_shot,
    output reg  [5:0]  free_shot_index,
    output reg  [5:0]  target_index,

    // towers_monster_table
    output wire        select_first_monster, next_monster,
    input  wire [5:0]  monster_index,
    input  wire        monster_is_last,
    input  wire [1:0]  monster_state,
    input  wire [11:0] monster_progress_px,

    // towers_bearing: from the tower to the monster
    output wire        bearing_request,
    input  wire        in_bearing_window,
    input  wire [5:0]  distance_div4,
    input  wire [4:0]  heading
);
`include "tables.vh"
    localparam [1:0] LAST_QUARTER = 2'd3;

    localparam [3:0] ST_IDLE           = 4'd0,
                     ST_SELECT_SHOTS   = 4'd1,
                     ST_FIND_FREE_SHOT = 4'd2,  // one clock per shot row
                     ST_CHECK_TOWER    = 4'd3,
                     ST_READ_RANGE     = 4'd4,
                     ST_SCAN_MONSTER   = 4'd5,  // one clock per monster,
                     ST_CHECK_DISTANCE = 4'd6,  // and one more per candidate
                     ST_REQUEST_RELOAD = 4'd7,
                     ST_UPDATE_TOWER   = 4'd8,
                     ST_SPAWN_SHOT     = 4'd9,
                     ST_NEXT_TOWER     = 4'd10;
    reg [3:0]  state;
    reg [1:0]  quarter;  // a tick updates one tower in each quarter of the 32
    reg        has_free_shot;
    reg [5:0]  range_div4;
    reg        has_target;
    reg [4:0]  target_heading;
    reg [11:0] target_progress_px;

    // ---- Find a free shot row, then select the tower ----
    assign select_first_shot = state == ST_SELECT_SHOTS;
    assign next_entity       = state == ST_FIND_FREE_SHOT;
    assign select_tower      = state == ST_FIND_FREE_SHOT && (!entity_valid || entity_is_last);
    assign tower_index       = select_tower ? {quarter, tick_mod8} : 5'd0;

    // ---- Choose the target: a candidate replaces the current one if it is in range ----
    wire is_candidate = monster_state == `MONSTER_WALKING && in_bearing_window &&
                        monster_progress_px >= target_progress_px;

    assign select_first_monster = state == ST_READ_RANGE;
    assign bearing_request      = state == ST_SCAN_MONSTER && is_candidate;
    assign next_monster         = state == ST_CHECK_DISTANCE || (state == ST_SCAN_MONSTER && !is_candidate);

    // ---- Turn, and fire or reload ----
    wire loaded = tower_reload_timer == 4'd0;
    wire fires  = loaded && has_target && has_free_shot;

    assign update_tower     = state == ST_UPDATE_TOWER;
    assign new_heading      = has_target ? target_heading : tower_heading;
    assign new_reload_timer = fires  ? rom_data[`RELOAD_TIME] :
                              loaded ? 4'd0 : tower_reload_timer - 4'd1;
    assign spawn_shot       = state == ST_SPAWN_SHOT;

    always @*
        case (state)
            ST_CHECK_TOWER:    rom_address = `RANGE_ADDRESS(entity_type);
            ST_REQUEST_RELOAD: rom_address = `RELOAD_ADDRESS(entity_type);
            default:           rom_address = 14'd0;
        endcase

    always @(posedge clk_sys) begin
        done <= state == ST_NEXT_TOWER && quarter == LAST_QUARTER;

        case (state)
            ST_IDLE: if (start_stb) begin
                quarter <= 2'd0;
                state   <= ST_SELECT_SHOTS;
            end
            ST_SELECT_SHOTS: state <= ST_FIND_FREE_SHOT;
            ST_FIND_FREE_SHOT: begin
                free_shot_index <= shot_index;
                has_free_shot   <= !entity_valid;
                if (select_tower) state <= ST_CHECK_TOWER;
            end
            ST_CHECK_TOWER: state <= entity_valid ? ST_READ_RANGE : ST_NEXT_TOWER;
            ST_READ_RANGE: begin
                range_div4         <= rom_data[`RADIUS_DIV4];
                has_target         <= 1'b0;
                target_progress_px <= 12'd0;
                state              <= ST_SCAN_MONSTER;
            end
            ST_SCAN_MONSTER:
                if (is_candidate)         state <= ST_CHECK_DISTANCE;
                else if (monster_is_last) state <= ST_REQUEST_RELOAD;
            ST_CHECK_DISTANCE: begin
                if (distance_div4 <= range_div4) begin
                    has_target         <= 1'b1;
                    target_index       <= monster_index;
                    target_heading     <= heading;
                    target_progress_px <= monster_progress_px;
                end
                state <= monster_is_last ? ST_REQUEST_RELOAD : ST_SCAN_MONSTER;
            end
            ST_REQUEST_RELOAD: state <= ST_UPDATE_TOWER;
            ST_UPDATE_TOWER:   state <= fires ? ST_SPAWN_SHOT : ST_NEXT_TOWER;
            ST_SPAWN_SHOT:     state <= ST_NEXT_TOWER;
            ST_NEXT_TOWER: begin
                quarter <= quarter + 2'd1;
                state   <= quarter == LAST_QUARTER ? ST_IDLE : ST_SELECT_SHOTS;
            end
            default: state <= ST_IDLE;
        endcase

        if (rst_sys) begin
            state <= ST_IDLE;
            done  <= 1'b0;
        end
    end
endmodule
