// A scrolling tile map that the rules write, rendered as one run of pixel groups per line for
// line_buffer. The map wraps around at its edges.
//
// A cell is {bank, flip_y, flip_x, tile}, where `tile` has just the bits that tiles.hex needs; the
// map stores the lowest CELL_BITS of that. tiles.hex holds the tiles in order, each row by row. A word
// is one pixel group: four 4-bit pixels, the first in the lowest bits.
//
// Latency: four clocks from tile_pass_active to run_valid.
`default_nettype none

module tile_layer #(
    parameter GAME       = "",  // the directory of the ROM
    parameter TILE_WORDS = 32,  // the depth of tiles.hex
    parameter TILE_SIZE  = 8,   // art pixels: 8 or 16
    parameter COLUMNS    = 64,  // the map is at most 2,048 screen pixels each way
    parameter ROWS       = 32,
    parameter CELL_BITS  = 8,   // 1..16
    parameter MAP_FILE   = ""   // the map at power-on; zeros if none is named
) (
    input  wire        clk_sys,
    input  wire        map_write,
    input  wire [6:0]  map_column, map_row,  // a write outside the map is ignored
    /* verilator lint_off UNUSEDSIGNAL */  // the bits above CELL_BITS
    input  wire [15:0] map_cell,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [10:0] scroll_x, scroll_y,   // the map's screen pixel at the top left: inside the map
    input  wire [3:0]  layer_bank,           // ORed with each cell's bank

    input  wire        clk_pix,
    input  wire        scene_stb,
    input  wire        line_stb,
    input  wire        tile_pass_active,     // once per line from the top, for one clock per pixel group

    output wire        run_valid,
    output wire [15:0] pixel_group,
    output wire [10:0] run_x,
    output reg         run_flip,
    output reg  [3:0]  run_bank
);
    localparam SIZE_BITS  = $clog2(TILE_SIZE);
    localparam GROUP_BITS = SIZE_BITS - 2;  // a tile is 2 or 4 pixel groups wide
    localparam ROM_BITS   = $clog2(TILE_WORDS);
    localparam TILE_BITS  = ROM_BITS - SIZE_BITS - GROUP_BITS;
    localparam MAP_BITS   = $clog2(COLUMNS * ROWS);
    localparam integer LAST_GROUP = COLUMNS * TILE_SIZE / 4 - 1, LAST_LINE = ROWS * TILE_SIZE * 2 - 1;

    wire [10:0] scene_scroll_x, scene_scroll_y;
    wire [3:0]  scene_bank;
    cross_scene #(.WIDTH(26)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({scroll_x, scroll_y, layer_bank}), .to_picture({scene_scroll_x, scene_scroll_y, scene_bank})
    );
    assign run_x = -{8'd0, scene_scroll_x[2:0]};

    reg        scene_stb_delayed;
    reg [10:0] map_y, next_map_y;  // screen pixels
    reg [7:0]  map_group;          // pixel groups from the map's left edge
    reg [4:1]  valid;              // of each pipeline stage

    /* verilator lint_off WIDTH */  // addresses are truncated to the sizes of the map and the ROM
    // ---- Stages 1 and 2: read the cell ----
    reg  [MAP_BITS-1:0]   row_address, map_address_s1;
    reg  [GROUP_BITS-1:0] group_s1, group_s2;  // within the tile's row
    wire [CELL_BITS-1:0]  cell_s2;
    wire [MAP_BITS-1:0]   write_address = map_row * COLUMNS + map_column;
    cross_ram #(.FILE(MAP_FILE), .WIDTH(CELL_BITS), .DEPTH(COLUMNS * ROWS)) map (
        .clk_sys(clk_sys), .write(map_write && map_column < COLUMNS && map_row < ROWS),
        .write_address(write_address), .write_data(map_cell[CELL_BITS-1:0]),
        .clk_pix(clk_pix), .read(valid[1]), .read_address(map_address_s1), .data(cell_s2)
    );

    // ---- Stages 3 and 4: read the pixels ----
    reg [ROM_BITS-1:0] rom_address_s3;
    reg [3:0]          bank_s3;
    reg                flip_s3;
    rom #(.FILE({GAME, "/tiles.hex"}), .WIDTH(16), .DEPTH(TILE_WORDS)) tile_rom (
        .clk(clk_pix), .read(valid[3]), .address(rom_address_s3), .data(pixel_group)
    );
    assign run_valid = valid[4];

    always @(posedge clk_pix) begin
        // The simulator skips all that is under this enable, the block-local temporaries included.
        if (tile_pass_active || run_valid) begin : pipeline
            reg [3:0] cell_bank;
            reg       flip_x, flip_y;
            flip_x    = cell_s2 >> TILE_BITS;
            flip_y    = cell_s2 >> (TILE_BITS + 1);
            cell_bank = cell_s2 >> (TILE_BITS + 2);

            run_bank       <= bank_s3;
            run_flip       <= flip_s3;
            bank_s3        <= scene_bank | cell_bank;
            flip_s3        <= flip_x;
            rom_address_s3 <= {cell_s2, map_y[SIZE_BITS:1] ^ {SIZE_BITS{flip_y}},
                               group_s2 ^ {GROUP_BITS{flip_x}}};
            group_s2       <= group_s1;
            group_s1       <= map_group[GROUP_BITS-1:0];
            map_address_s1 <= row_address + map_group[7:GROUP_BITS];
            map_group      <= map_group == LAST_GROUP ? 8'd0 : map_group + 8'd1;
            if (valid[4:3] == 2'b10) map_y <= next_map_y;  // the run's last group
            valid          <= {valid[3:1], tile_pass_active};
        end

        if (line_stb) begin
            valid       <= 4'd0;
            map_group   <= scene_scroll_x[10:3];
            next_map_y  <= map_y == LAST_LINE ? 11'd0 : map_y + 11'd1;
            row_address <= map_y[10:SIZE_BITS+1] * COLUMNS;
        end

        scene_stb_delayed <= scene_stb;
        if (scene_stb_delayed) map_y <= scene_scroll_y;
    end
    /* verilator lint_on WIDTH */
endmodule
