// Scans the field and its border row by row, one cell per clock, in a two-stage pipeline: read a
// cell, then write its new value and its tile. Open cells that the flood fill did not mark become
// filled, and marked ones become open again. With `clear_field`, every cell becomes open.
`default_nettype none
`include "jezzball.vh"

module jezzball_sweep (
    input  wire        clk_sys,
    input  wire        run,
    input  wire        clear_field,
    output wire        done,

    output wire [10:0] read_address,
    input  wire [1:0]  read_data,       // for the previous clock's address
    output reg         write,
    output wire [10:0] write_address,
    output reg  [1:0]  write_data,
    output wire        solid_cell_stb,  // once for each solid cell inside the border

    input  wire        even_level,      // selects the pattern of filled cells
    output wire        tile_write,
    output wire [6:0]  tile_column,
    output wire [6:0]  tile_row,
    output wire [15:0] tile_cell
);
    localparam [5:0] LAST_COLUMN = `JEZZBALL_COLUMNS + 6'd1;
    localparam [4:0] LAST_ROW    = `JEZZBALL_ROWS + 5'd1;
    localparam [6:0] FIELD_IN_MAP_COLUMN = 7'd6, FIELD_IN_MAP_ROW = 7'd8;  // the border's top left tile

    // ---- The scan ----
    reg [5:0] column, column_s1;
    reg [4:0] row, row_s1;
    assign read_address  = {row, column};
    assign write_address = {row_s1, column_s1};
    assign done          = write && row_s1 == LAST_ROW && column_s1 == LAST_COLUMN;

    // A shift register one row long, of the solid bits last written.
    reg [LAST_COLUMN:0] solid_history;
    wire solid_left  = solid_history[0];
    wire solid_above = solid_history[LAST_COLUMN];
    wire solid       = write_data[`JEZZBALL_SOLID_BIT];

    always @(posedge clk_sys)
        if (!run || done) begin
            column <= 6'd0;
            row    <= 5'd0;
            write  <= 1'b0;
        end else begin
            column <= column == LAST_COLUMN ? 6'd0 : column + 6'd1;
            if (column == LAST_COLUMN) row <= row + 5'd1;

            column_s1 <= column;
            row_s1    <= row;
            write     <= 1'b1;
            if (write) solid_history <= {solid_history[LAST_COLUMN-1:0], solid};
        end

    // ---- The cell's new value ----
    wire in_border = column_s1 == 6'd0 || column_s1 == LAST_COLUMN || row_s1 == 5'd0 || row_s1 == LAST_ROW;
    always @*
        if (in_border)                                  write_data = `JEZZBALL_CELL_WALL;
        else if (clear_field)                           write_data = `JEZZBALL_CELL_OPEN;
        else if (read_data == `JEZZBALL_CELL_REACHABLE) write_data = `JEZZBALL_CELL_OPEN;
        else if (read_data == `JEZZBALL_CELL_OPEN)      write_data = `JEZZBALL_CELL_FILLED;
        else                                            write_data = read_data;

    // ---- Its tile, one of the first 13 of map.png ----
    localparam [3:0] TILE_FLOOR        = 4'd0,  // + 1 with a shadow from the left, + 2 with one from above
                     TILE_ODD_PATTERN  = 4'd4,  // 2x2 tiles
                     TILE_EVEN_PATTERN = 4'd8,  // 2x2 tiles
                     TILE_WALL         = 4'd12;

    wire [3:0] floor_tile  = TILE_FLOOR | {2'b00, solid_above, solid_left};
    wire [3:0] pattern     = even_level ? TILE_EVEN_PATTERN : TILE_ODD_PATTERN;
    wire [3:0] filled_tile = pattern | {2'b00, !row_s1[0], !column_s1[0]};
    wire [3:0] tile        = write_data == `JEZZBALL_CELL_WALL   ? TILE_WALL :
                             write_data == `JEZZBALL_CELL_FILLED ? filled_tile : floor_tile;

    assign tile_write     = write && !in_border;
    assign tile_column    = FIELD_IN_MAP_COLUMN + {1'b0, column_s1};
    assign tile_row       = FIELD_IN_MAP_ROW + {2'b0, row_s1};
    assign tile_cell      = {12'd0, tile};
    assign solid_cell_stb = tile_write && solid;
endmodule
