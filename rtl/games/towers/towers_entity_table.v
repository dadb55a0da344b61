// The entity table, in block RAM: rows 0..63 are shots and rows 64..95 are towers.
//
// The outputs are the fields of the current row. A select or `next` loads another row in one clock.
// A write command changes the current row in the RAM, but not the outputs; give one at a time.
// While `clear_tables` is high every row reads as free, and `next` frees the row that it leaves.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_entity_table (
    input  wire        clk_sys,
    input  wire        clear_tables,
    /* verilator lint_off UNUSEDSIGNAL */  // a velocity has 10 bits
    input  wire [15:0] rom_data,
    /* verilator lint_on UNUSEDSIGNAL */

    // Row selection. A select has priority over `next`.
    input  wire        select_first_shot,
    input  wire        select_tower,
    input  wire [4:0]  tower_index,
    input  wire        next,

    // Write commands, each followed by its operands
    input  wire        build_tower,         // also an upgrade; the tower is loaded and faces right
    input  wire [3:0]  build_type,
    input  wire [4:0]  build_column,
    input  wire [3:0]  build_row,
    input  wire        update_tower,
    input  wire [4:0]  new_heading,
    input  wire [3:0]  new_reload_timer,
    input  wire        spawn_shot,          // copies the current tower's type and position to a shot row
    input  wire [5:0]  spawn_index,
    input  wire [5:0]  spawn_target_index,
    input  wire        move_shot,           // by the velocity in rom_data
    input  wire        start_blast,
    input  wire        decrement_blast_timer,
    input  wire        remove,

    // The current row
    output reg  [6:0]  index,
    output wire        is_last,             // the last shot, or the last tower
    output wire        valid,               // not free
    output wire [3:0]  tower_type,          // for a shot, of the tower that fired it
    output wire [9:0]  x,
    output wire [8:0]  y,
    output wire [4:0]  tower_heading,
    output wire [3:0]  tower_reload_timer,  // in units of 8 ticks
    output wire        shot_is_blast,
    output wire [5:0]  shot_target_index,   // a row of the monster table
    output wire [3:0]  blast_timer          // in ticks
);
    localparam [6:0] FIRST_SHOT  = 7'd0,  LAST_SHOT  = 7'd63;
    localparam [6:0] FIRST_TOWER = 7'd64, LAST_TOWER = 7'd95;
    localparam [3:0] BLAST_TIMER_START = 4'd15;  // a blast lasts one tick more than this
    localparam [0:0] TAG_FLYING = 1'b0, TAG_BLAST = 1'b1;  // the values of shot_is_blast

    (* no_rw_check *)  // no row is read and written in the same clock
    reg [31:0] records[0:127];
    reg [31:0] record;

    // ---- Read ----
    wire [6:0] read_index = select_tower      ? FIRST_TOWER | {2'd0, tower_index} :
                            select_first_shot ? FIRST_SHOT : index + 7'd1;
    always @(posedge clk_sys)
        if (select_tower || select_first_shot || next) begin
            index  <= read_index;
            record <= records[read_index];
        end

    wire [8:0] payload;
    assign tower_type = clear_tables ? 4'd0 : record[31:28];
    assign x          = record[27:18];
    assign y          = record[17:9];
    assign payload    = record[8:0];

    // The payload is a union of three formats, so that a record fits in two iCE40 block RAMs.
    assign tower_heading      = payload[8:4];  // a tower
    assign tower_reload_timer = payload[3:0];
    assign shot_is_blast      = payload[8];    // selects one of the next two
    assign shot_target_index  = payload[5:0];  // a flying shot
    assign blast_timer        = payload[3:0];  // a blast

    assign valid   = tower_type[`TYPE_LEVEL] != 2'd0;
    assign is_last = index == LAST_SHOT || index == LAST_TOWER;

    // ---- Write ----
    wire [4:0] dx = move_shot ? rom_data[`VELOCITY_X] : 5'd0;  // signed
    wire [4:0] dy = move_shot ? rom_data[`VELOCITY_Y] : 5'd0;

    wire [3:0] new_type = build_tower ? build_type : remove ? 4'd0 : tower_type;
    wire [9:0] new_x    = build_tower ? {build_column, 5'd0} : x + {{5{dx[4]}}, dx};
    wire [8:0] new_y    = build_tower ? {build_row, 5'd0} : y + {{4{dy[4]}}, dy};

    wire [8:0] new_payload = update_tower          ? {new_heading, new_reload_timer} :
                             spawn_shot            ? {TAG_FLYING, 2'd0, spawn_target_index} :
                             move_shot             ? payload :
                             start_blast           ? {TAG_BLAST, 4'd0, BLAST_TIMER_START} :
                             decrement_blast_timer ? {TAG_BLAST, 4'd0, blast_timer - 4'd1} : 9'd0;

    wire [6:0] write_index  = spawn_shot ? {1'b0, spawn_index} : index;
    wire       write_enable = build_tower || update_tower || spawn_shot || move_shot || start_blast ||
                              decrement_blast_timer || remove || (clear_tables && next);
    always @(posedge clk_sys)
        if (write_enable) records[write_index] <= {new_type, new_x, new_y, new_payload};
endmodule
