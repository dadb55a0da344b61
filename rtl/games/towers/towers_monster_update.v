// Updates every row of the monster table, once per tick, according to the monster's state:
//
//   free       takes the monster that towers_spawner requests, if any
//   walking    moves along the path; at the end it is removed, and costs a life
//   killed     pays its bounty, and starts to explode
//   exploding  shows its animation, and is then removed
//
// A tick pays one bounty, which bounds the time that towers_money_counter needs.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_monster_update (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output reg         done,
    output reg  [13:0] rom_address,
    /* verilator lint_off UNUSEDSIGNAL */  // the monster table takes the other fields directly
    input  wire [15:0] rom_data,
    /* verilator lint_on UNUSEDSIGNAL */

    input  wire [1:0]  map,
    input  wire [3:0]  wave,
    input  wire [2:0]  difficulty,
    input  wire [3:0]  tick_count,
    input  wire        spawn_request,
    input  wire [1:0]  spawn_kind,
    input  wire        money_busy,
    output wire        bounty_stb,       // rom_data is the amount
    output wire        reached_cat_stb,
    output reg         any_monsters,     // the latest pass found a row that was in use

    // towers_monster_table
    output wire        select_first_monster, next_monster,
    input  wire        monster_is_last,
    input  wire [1:0]  monster_state,
    input  wire [1:0]  monster_kind,
    input  wire        monster_glued,
    input  wire [2:0]  monster_explosion_timer,
    input  wire [6:0]  new_segment_index,
    output wire        spawn_monster, move_monster, set_segment, decrement_glue_timer,
    output wire        start_explosion, decrement_explosion_timer, remove_monster
);
`include "tables.vh"
    localparam [2:0] ST_IDLE        = 3'd0,
                     ST_DISPATCH    = 3'd1,  // on monster_state
                     ST_SPAWN       = 3'd2,
                     ST_MOVE        = 3'd3,
                     ST_SET_SEGMENT = 3'd4,  // after either of those
                     ST_PAY_BOUNTY  = 3'd5;
    reg [2:0] state;
    reg       bounty_paid;  // in this tick

    wire dispatching  = state == ST_DISPATCH;
    wire should_spawn = dispatching && monster_state == `MONSTER_FREE && spawn_request;
    wire should_move  = dispatching && monster_state == `MONSTER_WALKING;
    wire should_pay   = dispatching && monster_state == `MONSTER_KILLED && !bounty_paid;

    assign spawn_monster   = state == ST_SPAWN;
    assign move_monster    = state == ST_MOVE;
    assign set_segment     = state == ST_SET_SEGMENT;
    assign reached_cat_stb = set_segment && rom_data[`SEGMENT_IS_END];
    assign bounty_stb      = state == ST_PAY_BOUNTY;
    assign start_explosion = bounty_stb;

    // ---- Timers ----
    wire every_16_ticks  = tick_count == 4'd0;
    wire every_4_ticks   = tick_count[1:0] == 2'd0;
    wire explosion_frame = dispatching && monster_state == `MONSTER_EXPLODING && every_4_ticks;
    wire explosion_ended = explosion_frame && monster_explosion_timer == 3'd0;

    assign decrement_glue_timer      = should_move && monster_glued && every_16_ticks;
    assign decrement_explosion_timer = explosion_frame && !explosion_ended;
    assign remove_monster            = reached_cat_stb || explosion_ended;

    // ---- The loop over the rows ----
    assign select_first_monster = start_stb;
    assign next_monster         = set_segment || bounty_stb ||
                                  (dispatching && !should_spawn && !should_move && !should_pay);

    always @*
        if (should_spawn)                       rom_address = `HEALTH_ADDRESS(map, wave, spawn_kind);
        else if (should_move)                   rom_address = `SPEED_ADDRESS(difficulty, monster_glued, monster_kind);
        else if (should_pay)                    rom_address = `BOUNTY_ADDRESS(monster_kind);
        else if (spawn_monster || move_monster) rom_address = `SEGMENT_ADDRESS(map, new_segment_index);
        else                                    rom_address = 14'd0;

    always @(posedge clk_sys) begin
        done <= next_monster && monster_is_last;

        if (next_monster) state <= monster_is_last ? ST_IDLE : ST_DISPATCH;
        else case (state)
            ST_IDLE: if (start_stb) state <= ST_DISPATCH;
            ST_DISPATCH:
                if (should_spawn)                   state <= ST_SPAWN;
                else if (should_move)               state <= ST_MOVE;
                else if (should_pay && !money_busy) state <= ST_PAY_BOUNTY;
            ST_SPAWN, ST_MOVE: state <= ST_SET_SEGMENT;
            default: ;  // the other states always raise next_monster
        endcase

        if (start_stb) begin
            bounty_paid  <= 1'b0;
            any_monsters <= 1'b0;
        end
        if (bounty_stb) bounty_paid <= 1'b1;
        if (spawn_monster || (dispatching && monster_state != `MONSTER_FREE)) any_monsters <= 1'b1;

        if (rst_sys) begin
            state <= ST_IDLE;
            done  <= 1'b0;
        end
    end
endmodule
