// Tests the cells that a ball would enter on its next tick, hits the bricks in them, and reports the
// axes in which it must bounce. The walls count as stones in columns -1 and 16 and in row -1.
//
// The ball is smaller than a cell, so it can enter two cells across a column boundary, two across a row
// boundary, or one diagonally. The diagonal cell counts only if the ball reaches both boundaries on the
// same tick and no other cell has blocked it.
//
// Latency: ten clocks from `start_stb`, two for each of those five cells. The inputs must be stable.
`default_nettype none
`include "bricks.vh"

module bricks_ball_collision (
    input  wire       clk_sys,
    input  wire       rst_sys,

    input  wire [8:0] x, y,                  // see bricks_ball_physics
    input  wire       rightward, downward,
    input  wire       crosses_x, crosses_y,
    input  wire       fireball,

    input  wire       clear_stb,             // discard the result: a new tick begins
    output wire       test_needed,           // the next tick crosses a cell boundary, and is untested
    input  wire       start_stb,
    output wire       busy,
    output reg        blocked_x, blocked_y,  // the result

    output wire [7:0] read_cell,             // see bricks_grid
    input  wire [3:0] brick,
    output wire       brick_hit_stb,         // a breakable brick
    output wire       wall_bounce_stb        // a wall or a stone
);
    // The greatest offsets within a cell at which the ball lies in one column, or in one row.
    localparam [8:0] BALL_SIZE_PX = `BALL_SIZE_PX;
    localparam [4:0] MAX_X_IN_CELL = 5'd31 - BALL_SIZE_PX[4:0];
    localparam [3:0] MAX_Y_IN_CELL = 4'd15 - BALL_SIZE_PX[3:0];

    wire enters_column     = crosses_x && x[`X_IN_CELL] == (rightward ? MAX_X_IN_CELL : 5'd0);
    wire enters_row        = crosses_y && y[`Y_IN_CELL] == (downward ? MAX_Y_IN_CELL : 4'd0);
    wire spans_two_columns = x[`X_IN_CELL] > MAX_X_IN_CELL;
    wire spans_two_rows    = y[`Y_IN_CELL] > MAX_Y_IN_CELL;

    // ---- The five neighbors of the cell that contains the ball's top left corner, in test order ----
    localparam [2:0] NEXT_COLUMN_UPPER = 3'd0, NEXT_COLUMN_LOWER = 3'd1,
                     NEXT_ROW_LEFT = 3'd2, NEXT_ROW_RIGHT = 3'd3, DIAGONAL = 3'd4, ALL_TESTED = 3'd5;
    reg [2:0] neighbor;

    wire [4:0] column_step = rightward ? 5'd1 : -5'd1;
    wire [4:0] row_step    = downward ? 5'd1 : -5'd1;
    reg  [4:0] column_offset, row_offset;
    reg        enters_neighbor;
    always @*
        case (neighbor)
            NEXT_COLUMN_UPPER: begin
                column_offset   = column_step;
                row_offset      = 5'd0;
                enters_neighbor = enters_column;
            end
            NEXT_COLUMN_LOWER: begin
                column_offset   = column_step;
                row_offset      = 5'd1;
                enters_neighbor = enters_column && spans_two_rows;
            end
            NEXT_ROW_LEFT: begin
                column_offset   = 5'd0;
                row_offset      = row_step;
                enters_neighbor = enters_row;
            end
            NEXT_ROW_RIGHT: begin
                column_offset   = 5'd1;
                row_offset      = row_step;
                enters_neighbor = enters_row && spans_two_columns;
            end
            default: begin  // DIAGONAL
                column_offset   = column_step;
                row_offset      = row_step;
                enters_neighbor = enters_column && enters_row && !blocked_x && !blocked_y;
            end
        endcase

    wire in_next_column = neighbor != NEXT_ROW_LEFT && neighbor != NEXT_ROW_RIGHT;
    wire in_next_row    = neighbor != NEXT_COLUMN_UPPER && neighbor != NEXT_COLUMN_LOWER;

    // ---- That neighbor's contents. Five bits also cover the walls (-1 is 31) and the rows below ----
    localparam [4:0] COLUMN_COUNT = 5'd16, ROW_COUNT = 5'd16, TOP_WALL_ROW = -5'd1;

    wire [4:0] ball_row = y[8:4];
    wire [4:0] column   = {1'b0, x[`X_COLUMN]} + column_offset;
    wire [4:0] row      = ball_row + row_offset;
    assign read_cell = {row[3:0], column[3:0]};

    wire is_wall      = column >= COLUMN_COUNT || row == TOP_WALL_ROW;
    wire is_occupied  = !is_wall && row < ROW_COUNT && brick != `BRICK_EMPTY;
    wire is_solid     = is_wall || (is_occupied && brick == `BRICK_STONE);
    wire is_breakable = is_occupied && brick != `BRICK_STONE;

    // ---- The FSM ----
    localparam [1:0] ST_IDLE = 2'd0, ST_READ_REQUEST = 2'd1, ST_READ_DATA = 2'd2;
    reg [1:0] state;

    assign busy        = state != ST_IDLE;
    assign test_needed = (enters_column || enters_row) && neighbor != ALL_TESTED;

    wire   enter_stb       = state == ST_READ_DATA && enters_neighbor;
    assign brick_hit_stb   = enter_stb && is_breakable;
    assign wall_bounce_stb = enter_stb && is_solid;
    wire   block_stb       = wall_bounce_stb || (brick_hit_stb && !fireball);

    always @(posedge clk_sys) begin
        case (state)
            ST_IDLE:         if (start_stb) state <= ST_READ_REQUEST;
            ST_READ_REQUEST: state <= ST_READ_DATA;
            default: begin  // ST_READ_DATA
                if (block_stb && in_next_column) blocked_x <= 1'b1;
                if (block_stb && in_next_row)    blocked_y <= 1'b1;
                neighbor <= neighbor + 3'd1;
                state    <= neighbor == DIAGONAL ? ST_IDLE : ST_READ_REQUEST;
            end
        endcase

        if (clear_stb) begin
            neighbor  <= NEXT_COLUMN_UPPER;
            blocked_x <= 1'b0;
            blocked_y <= 1'b0;
        end
        if (rst_sys) state <= ST_IDLE;
    end
endmodule
