// The table of 64 monsters, in block RAM.
//
// The outputs are the fields of the current row. `select` or `next` loads another row in one clock.
// A write command changes the current row in the RAM, but not the outputs; give one at a time.
// While `clear_tables` is high every row reads as free, and `next` frees the row that it leaves.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_monster_table (
    input  wire        clk_sys,
    input  wire        clear_tables,
    input  wire [15:0] rom_data,

    // Row selection. `select` has priority over `next`.
    input  wire        select,
    input  wire [5:0]  select_index,
    input  wire        next,

    // Write commands
    input  wire        spawn,              // at the start of the path; rom_data is its health
    input  wire [1:0]  spawn_kind,
    input  wire        move,               // rom_data is its speed
    output wire [6:0]  new_segment_index,  // with `spawn` or `move`: the path segment that it is now on
    input  wire        set_segment,        // rom_data is that segment
    input  wire        hit,                // rom_data is the hit; ignored unless the monster is walking
    output wire        killed_stb,         // by this hit
    input  wire        decrement_glue_timer,
    input  wire        start_explosion,
    input  wire        decrement_explosion_timer,
    input  wire        remove,

    // The current row
    output reg  [5:0]  index,
    output wire        is_last,
    output wire [1:0]  state,              // a `MONSTER_ value
    output wire [1:0]  kind,               // its row in monsters.csv, from 0
    output wire        glued,
    output wire [2:0]  explosion_timer,    // animation frames left
    output reg  [15:0] health,             // in eighths of a point, minus 1
    output reg  [15:0] progress,           // see towers.vh
    output wire [9:0]  x,
    output wire [8:0]  y,
    output wire        faces_left
);
    localparam [5:0] LAST_INDEX = 6'd63;
    localparam [2:0] EXPLOSION_FRAMES = 3'd6;  // in puff.png

    // A row spans four RAMs, so that each part has its own write enable.
    // No row is read and written in the same clock.
    (* no_rw_check *) reg [10:0] status_ram[0:63];
    (* no_rw_check *) reg [15:0] health_ram[0:63];
    (* no_rw_check *) reg [15:0] progress_ram[0:63];
    (* no_rw_check *) reg [11:0] segment_ram[0:63];  // a copy of the ROM's word, to save a lookup

    // ---- Read ----
    reg [10:0] status;
    reg [11:0] segment;

    wire [5:0] read_index = select ? select_index : index + 6'd1;
    always @(posedge clk_sys)
        if (select || next) begin
            index    <= read_index;
            status   <= status_ram[read_index];
            health   <= health_ram[read_index];
            progress <= progress_ram[read_index];
            segment  <= segment_ram[read_index];
        end

    wire [3:0] glue_timer;  // in units of 16 ticks
    assign state           = clear_tables ? `MONSTER_FREE : status[10:9];
    assign kind            = status[8:7];
    assign glue_timer      = status[6:3];
    assign explosion_timer = status[2:0];

    assign glued   = glue_timer != 4'd0;
    assign is_last = index == LAST_INDEX;

    // A segment extends right or down from its cell, so a position is {cell, offset}, with no adder.
    wire       vertical  = segment[`SEGMENT_VERTICAL];
    wire [4:0] offset_px = segment[`SEGMENT_REVERSED] ? ~progress[`PROGRESS_OFFSET_PX]
                                                      : progress[`PROGRESS_OFFSET_PX];
    assign x          = {segment[`SEGMENT_COLUMN], vertical ? 5'd0 : offset_px};
    assign y          = {segment[`SEGMENT_ROW], vertical ? offset_px : 5'd0};
    assign faces_left = segment[`SEGMENT_FACES_LEFT];

    // ---- Write ----
    wire [15:0] new_progress = spawn ? 16'd0 : progress + {8'd0, rom_data[`SPEED_PER_TICK]};
    assign new_segment_index = new_progress[`PROGRESS_SEGMENT];

    wire        takes_hit        = hit && state == `MONSTER_WALKING;
    wire        takes_glue       = takes_hit && rom_data[`HIT_GLUE_TIME] != 4'd0;
    wire [16:0] health_after_hit = {1'b0, health} - {5'd0, rom_data[`HIT_DAMAGE]};
    wire        health_negative  = health_after_hit[16];
    assign killed_stb = takes_hit && health_negative;

    wire [1:0] new_state = remove          ? `MONSTER_FREE :
                           spawn           ? `MONSTER_WALKING :
                           killed_stb      ? `MONSTER_KILLED :
                           start_explosion ? `MONSTER_EXPLODING : state;
    wire [1:0] new_kind = spawn ? spawn_kind : kind;
    wire [3:0] new_glue_timer = spawn                ? 4'd0 :
                                takes_glue           ? rom_data[`HIT_GLUE_TIME] :
                                decrement_glue_timer ? glue_timer - 4'd1 : glue_timer;
    wire [2:0] new_explosion_timer = start_explosion           ? EXPLOSION_FRAMES - 3'd1 :
                                     decrement_explosion_timer ? explosion_timer - 3'd1 : 3'd0;

    wire write_status = spawn || takes_hit || decrement_glue_timer || start_explosion ||
                        decrement_explosion_timer || remove || (clear_tables && next);

    always @(posedge clk_sys) begin
        if (write_status)       status_ram[index]   <= {new_state, new_kind, new_glue_timer, new_explosion_timer};
        if (spawn || takes_hit) health_ram[index]   <= spawn ? rom_data : health_after_hit[15:0];
        if (spawn || move)      progress_ram[index] <= new_progress;
        if (set_segment)        segment_ram[index]  <= rom_data[`SEGMENT_GEOMETRY];
    end
endmodule
