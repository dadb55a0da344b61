// Decides, once per tick, whether a monster is due. It reads the map's spawn groups in order: each
// is a number of monsters of one kind, with a gap after each. A wave is one group or more.
//
// A wave ends when all its monsters have spawned and the monster table is empty. The next starts
// after WAVE_DELAY_TICKS; after the last, the game is won. While the table is full,
// `spawn_request` stays high and the schedule stalls, so no monster is lost.
`default_nettype none
`include "towers_rom.vh"

module towers_spawner (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output reg         done,           // one clock later, when rom_data holds the group
    output wire [13:0] rom_address,
    input  wire [15:0] rom_data,

    input  wire        clear_tables,
    input  wire [1:0]  map,
    input  wire        any_monsters,

    output reg         spawn_request,  // high until spawn_ack
    output reg  [1:0]  spawn_kind,
    input  wire        spawn_ack,

    output reg  [3:0]  wave,           // from 1; increments before the delay, not after it
    output reg         wave_pending,   // its first monster has not been requested yet
    output wire        next_wave_stb,
    output wire        win_stb
);
`include "tables.vh"
    localparam [7:0] WAVE_DELAY_TICKS = 8'd255;

    reg [6:0] group_index;
    reg [5:0] spawn_count;  // of this group, so far
    reg [7:0] delay_ticks;  // left before the next request

    wire ends_wave   = rom_data[`GROUP_ENDS_WAVE];
    wire ends_game   = rom_data[`GROUP_ENDS_GAME];
    wire all_spawned = spawn_count == rom_data[`GROUP_COUNT];

    wire schedule_runs = done && !spawn_request;
    wire delay_expired = schedule_runs && delay_ticks == 8'd0;
    wire monster_due   = delay_expired && !all_spawned;
    wire group_ended   = delay_expired && all_spawned && !(ends_wave && any_monsters);

    assign rom_address   = start_stb ? `GROUP_ADDRESS(map, group_index) : 14'd0;
    assign next_wave_stb = group_ended && ends_wave && !ends_game;
    assign win_stb       = group_ended && ends_game;

    always @(posedge clk_sys) begin
        done <= start_stb && !rst_sys;

        if (schedule_runs && !delay_expired) delay_ticks <= delay_ticks - 8'd1;

        if (monster_due) begin
            spawn_request <= 1'b1;
            spawn_kind    <= rom_data[`GROUP_KIND];
            spawn_count   <= spawn_count + 6'd1;
            delay_ticks   <= {rom_data[`GROUP_GAP], 2'b11};  // 4 * (GAP + 1) - 1
            wave_pending  <= 1'b0;
        end
        if (spawn_ack) spawn_request <= 1'b0;

        if (group_ended) begin
            group_index <= group_index + 7'd1;
            spawn_count <= 6'd0;
        end
        if (next_wave_stb) begin
            wave         <= wave + 4'd1;
            wave_pending <= 1'b1;
            delay_ticks  <= WAVE_DELAY_TICKS;
        end

        if (clear_tables) begin
            group_index   <= 7'd0;
            spawn_count   <= 6'd0;
            spawn_request <= 1'b0;
            wave          <= 4'd1;
            wave_pending  <= 1'b1;
            delay_ticks   <= WAVE_DELAY_TICKS;
        end
    end
endmodule
