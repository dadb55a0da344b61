// Rewrites the tile map if it is `dirty`: every cell from the ROM, then the base of each tower.
// It only addresses the ROM; one clock later, rom_data is the tile layer's write data.
`default_nettype none
`include "towers_rom.vh"

module towers_tilemap_writer (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output reg         done,
    output reg  [13:0] rom_address,

    input  wire        dirty,
    input  wire [1:0]  map,

    // towers_entity_table
    output wire        select_first_tower, next_entity,
    input  wire        entity_is_last, entity_valid,
    input  wire [3:0]  entity_type,
    input  wire [4:0]  entity_column,
    input  wire [3:0]  entity_row,

    output wire        tile_write,
    output wire [6:0]  tile_column, tile_row
);
`include "tables.vh"
    localparam [4:0] TILEMAP_ROWS = 5'd19;  // GAME_MAP_ROWS in options.vh

    localparam [1:0] ST_IDLE         = 2'd0,
                     ST_COPY_MAP     = 2'd1,  // one clock per cell
                     ST_REQUEST_BASE = 2'd2,  // these two loop over the towers
                     ST_WRITE_BASE   = 2'd3;
    reg [1:0] state;

    // Cells are counted as {row, column}, and the read is one cell ahead of the write. The count
    // starts at -1 and has 32 columns; the tile layer ignores the writes that are outside its map.
    reg  [9:0] write_cell;
    wire [9:0] read_cell = write_cell + 10'd1;
    wire [4:0] write_row = write_cell[9:5], write_column = write_cell[4:0];
    wire [4:0] read_row  = read_cell[9:5],  read_column  = read_cell[4:0];

    assign select_first_tower = start_stb;
    assign next_entity        = state == ST_WRITE_BASE;

    assign tile_write  = state == ST_COPY_MAP || (state == ST_WRITE_BASE && entity_valid);
    assign tile_column = state == ST_COPY_MAP ? {2'd0, write_column} : {2'd0, entity_column};
    assign tile_row    = state == ST_COPY_MAP ? {2'd0, write_row} : {3'd0, entity_row};

    always @*
        case (state)
            ST_COPY_MAP:     rom_address = `CELL_ADDRESS(map, read_row, read_column);
            ST_REQUEST_BASE: rom_address = `TOWER_TILE_ADDRESS(map, entity_type);
            default:         rom_address = 14'd0;
        endcase

    always @(posedge clk_sys) begin
        done       <= (start_stb && !dirty) || (next_entity && entity_is_last);
        write_cell <= state == ST_COPY_MAP ? read_cell : -10'd1;

        case (state)
            ST_IDLE:         if (start_stb && dirty) state <= ST_COPY_MAP;
            ST_COPY_MAP:     if (write_row == TILEMAP_ROWS) state <= ST_REQUEST_BASE;
            ST_REQUEST_BASE: state <= ST_WRITE_BASE;
            ST_WRITE_BASE:   state <= entity_is_last ? ST_IDLE : ST_REQUEST_BASE;
        endcase

        if (rst_sys) begin
            state <= ST_IDLE;
            done  <= 1'b0;
        end
    end
endmodule
