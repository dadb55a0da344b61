// The RAM of the 256 cells, the effect of a hit on a brick, and the count of bricks.
// Latency: `brick` is valid one clock after `read_cell`. `hit_stb` applies to that brick, and needs
// `read_cell` unchanged on that clock.
`default_nettype none
`include "bricks.vh"

module bricks_grid (
    input  wire       clk_sys,

    input  wire       load_stb,     // a level writes every cell once, starting with cell 0
    input  wire [7:0] load_cell,
    input  wire [3:0] load_brick,

    input  wire [7:0] read_cell,
    output reg  [3:0] brick,
    input  wire       hit_stb,      // never for a stone or an empty cell
    input  wire       fireball,     // one hit breaks even a tough brick
    output wire       broken_stb,
    output reg  [8:0] bricks_left,  // not counting stones

    // The RAM's write port. Each renderer keeps its own copy of the grid from these.
    output wire       write_stb,
    output wire [7:0] write_cell,
    output wire [3:0] write_brick
);
    wire       survives_hit    = !fireball && (brick == `BRICK_TOUGH_2 || brick == `BRICK_TOUGH_3);
    wire [3:0] brick_after_hit = survives_hit ? brick - 4'd1 : `BRICK_EMPTY;
    assign broken_stb = hit_stb && !survives_hit;

    assign write_stb   = load_stb || hit_stb;
    assign write_cell  = load_stb ? load_cell : read_cell;
    assign write_brick = load_stb ? load_brick : brick_after_hit;

    (* no_rw_check *)  // data read on the clock of a write is never used
    reg [3:0] cells[0:255];
    always @(posedge clk_sys) begin
        if (write_stb) cells[write_cell] <= write_brick;
        brick <= cells[read_cell];
    end

    wire added_stb = load_stb && load_brick != `BRICK_EMPTY && load_brick != `BRICK_STONE;
    always @(posedge clk_sys)
        if (load_stb && load_cell == 8'd0) bricks_left <= added_stb ? 9'd1 : 9'd0;
        else if (added_stb)                bricks_left <= bricks_left + 9'd1;
        else if (broken_stb)               bricks_left <= bricks_left - 9'd1;
endmodule
