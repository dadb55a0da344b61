// Jezzball's field: 36x24 cells of 16x16 pixels, inside a border of wall cells.
// Field positions are pixels from the border's top left corner, so the first open cell is at
// row 1, column 1. A cell's address is {row[4:0], column[5:0]}.
`ifndef JEZZBALL_VH
`define JEZZBALL_VH

`define JEZZBALL_COLUMNS 6'd36
`define JEZZBALL_ROWS    5'd24

// The fields of a position: the cell that it is in.
`define JEZZBALL_COLUMN_BITS 9:4  // of x
`define JEZZBALL_ROW_BITS    8:4  // of y

// The values of a cell.
`define JEZZBALL_CELL_OPEN      2'd0
`define JEZZBALL_CELL_REACHABLE 2'd1  // open, and marked by the flood fill; the sweep removes the mark
`define JEZZBALL_CELL_WALL      2'd2
`define JEZZBALL_CELL_FILLED    2'd3  // captured
`define JEZZBALL_SOLID_BIT      1     // set in WALL and FILLED

// The kinds of ball.
`define JEZZBALL_BALL_NORMAL 2'd0
`define JEZZBALL_BALL_SMALL  2'd1
`define JEZZBALL_BALL_BIG    2'd2

`endif
