// Simulation only: the trace's probes for the cost of a step and the state of the game.
// The counts of monsters, towers and shots are in towers_battle.
`default_nettype none
`include "game.vh"

`ifdef VERILATOR
module towers_probes (
    input wire               clk_sys,
    input wire               step, idle,
    input wire        [15:0] money,  // BCD
    input wire        [3:0]  wave,
    input wire        [1:0]  menu,
    input wire               sprite_add, sprite_overflow,
    input wire signed [10:0] origin_x, origin_y,  // of the world, in screen pixels

    input wire               drawing_walking_monster,  // the next three describe it
    input wire        [15:0] monster_progress,
    input wire        [9:0]  monster_x,
    input wire        [8:0]  monster_y
);
    localparam HALF_CELL_PX = 16;
    localparam NO_LEADER = -1;

    // The leader is the walking monster that is furthest along the path.
    integer clock_count, sprite_count, leader_progress, leader_x, leader_y;
    always @(posedge clk_sys) begin
        if (!idle)      clock_count  <= clock_count + 1;
        if (sprite_add) sprite_count <= sprite_count + 1;
        if (drawing_walking_monster && $signed({16'd0, monster_progress}) > leader_progress) begin
            leader_progress <= {16'd0, monster_progress};
            leader_x        <= {22'd0, monster_x};
            leader_y        <= {23'd0, monster_y};
        end
        if (step) begin
            clock_count     <= 1;
            sprite_count    <= 0;
            leader_progress <= NO_LEADER;
        end
    end

    `PROBE(money, money[15:12] * 1000 + money[11:8] * 100 + money[7:4] * 10 + money[3:0])
    `PROBE(wave, wave)
    `PROBE(menu, menu)
    `PROBE(clocks, clock_count)
    `PROBE(sprites, sprite_count)
    `PROBE(overflow, sprite_overflow)
    `PROBE(leader_x, leader_progress == NO_LEADER ? NO_LEADER : leader_x + origin_x + HALF_CELL_PX)
    `PROBE(leader_y, leader_progress == NO_LEADER ? NO_LEADER : leader_y + origin_y + HALF_CELL_PX)
endmodule
`endif
