// Pixel-exact collision detection. After `start_stb` an FSM scans the bird's 32x32 pixels, and
// strobes an output for each opaque one that is on an opaque pixel of tube 0 or in the ground.
//
// The mask ROM has one read port, so a pixel takes two clocks and the scan 2,048. The ROM's data
// arrives one clock after its address:
//
//   state          ST_READ_BIRD   ST_READ_TUBE   ST_READ_BIRD, of the next pixel
//   mask_address   bird           tube
//   mask_opaque                   bird           tube
//
// The scene inputs must be constant from the clock after `start_stb` until `busy` falls.
`default_nettype none
`include "flappy.vh"

module flappy_collision (
    input  wire              clk_sys,
    input  wire              rst_sys,
    input  wire              start_stb,
    output wire              busy,
    input  wire        [8:0] bird_y,
    input  wire        [3:0] bird_frame,
    input  wire signed [8:0] tube_x,
    input  wire       [13:0] gap,
    output wire              tube_hit_stb,
    output wire              ground_hit_stb
);
    localparam [10:0] BIRD_X = `FLAPPY_BIRD_X, GROUND_Y = `FLAPPY_GROUND_Y;
    localparam [10:0] TUBE_WIDTH_PX = `FLAPPY_TUBE_WIDTH_PX;
    localparam [4:0]  LAST_COLUMN = 5'd31, LAST_ROW = 5'd31;

    // ---- The scan ----
    localparam [1:0] ST_IDLE = 2'd0, ST_READ_BIRD = 2'd1, ST_READ_TUBE = 2'd2;
    reg [1:0] state;
    reg [4:0] column, row;  // pixels within the bird

    wire row_done  = column == LAST_COLUMN;
    wire scan_done = row_done && row == LAST_ROW;

    always @(posedge clk_sys)
        if (rst_sys) begin
            state <= ST_IDLE;
        end else if (start_stb) begin
            column <= 5'd0;
            row    <= 5'd0;
            state  <= ST_READ_BIRD;
        end else if (state == ST_READ_BIRD) begin
            state <= ST_READ_TUBE;
        end else if (state == ST_READ_TUBE) begin
            column <= column + 5'd1;  // wraps
            if (row_done) row <= row + 5'd1;
            state <= scan_done ? ST_IDLE : ST_READ_BIRD;
        end

    // ---- The same pixel, relative to the field and to the tube ----
    wire [8:0] field_y   = bird_y + {4'd0, row};
    wire [8:0] x_in_tube = BIRD_X[8:0] + {4'd0, column} - tube_x;  // left of the tube it wraps, and is large

    wire       outside_gap, is_head;
    wire [3:0] tube_art_row;
    flappy_tube_row tube_row (
        .art_y(field_y[8:1]), .gap(gap),
        .outside_gap(outside_gap), .is_head(is_head), .art_row(tube_art_row)
    );
    wire in_tube_bounds = outside_gap && x_in_tube < TUBE_WIDTH_PX[8:0];

    // ---- The mask ROM: one bit per art pixel, at the address {tile, art row, art column} ----
    // Its 16x16 tiles: the left and right halves of the tube's body, those of its head, the bird's frames.
    localparam [3:0] FIRST_BIRD_TILE = 4'd4;

    wire        in_right_half = x_in_tube[5];
    wire [3:0]  tube_tile     = {2'b00, is_head, in_right_half};
    wire [3:0]  bird_tile     = FIRST_BIRD_TILE + bird_frame;
    wire [11:0] tube_address  = {tube_tile, tube_art_row, x_in_tube[4:1]};  // art pixels: without bit 0
    wire [11:0] bird_address  = {bird_tile, row[4:1], column[4:1]};
    wire [11:0] mask_address  = state == ST_READ_TUBE ? tube_address : bird_address;

    wire mask_opaque;
    rom #(.FILE("flappy/masks.hex"), .WIDTH(1), .DEPTH(16 * 16 * 16)) masks (
        .clk(clk_sys), .read(state != ST_IDLE), .address(mask_address), .data(mask_opaque)
    );

    // ---- The results ----
    wire bird_opaque = state == ST_READ_TUBE && mask_opaque;

    reg tube_check_pending;  // the bird is opaque within the tube's bounds; mask_opaque is now the tube's
    always @(posedge clk_sys) tube_check_pending <= !rst_sys && bird_opaque && in_tube_bounds;

    assign tube_hit_stb   = tube_check_pending && mask_opaque;
    assign ground_hit_stb = bird_opaque && field_y >= GROUND_Y[8:0];
    assign busy           = state != ST_IDLE || tube_check_pending;
endmodule
