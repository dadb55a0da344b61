// The distance and heading from an entity to a monster, by table lookup, to 8 pixels.
// Both are valid one clock after `request`, if the positions are held and `in_window` is high.
//
// A heading is {up, left, slope (3 bits)}: 16 directions, of which the four axes have two codes.
`default_nettype none
`include "towers_rom.vh"

module towers_bearing (
    input  wire [9:3]  entity_x, monster_x,  // without the 3 low bits: units of 8 pixels
    input  wire [8:3]  entity_y, monster_y,
    output wire        in_window,            // within 256 pixels on both axes, as the table covers
    input  wire        request,
    output wire [13:0] rom_address,
    /* verilator lint_off UNUSEDSIGNAL */  // a bearing has 9 bits
    input  wire [15:0] rom_data,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [5:0]  distance_div4,        // in units of 4 pixels
    output wire [4:0]  heading
);
`include "tables.vh"
    localparam [7:0] WINDOW_SIZE = 8'd32;  // in units of 8 pixels

    wire signed [7:0] dx = {1'b0, monster_x} - {1'b0, entity_x};
    wire signed [6:0] dy = {1'b0, monster_y} - {1'b0, entity_y};
    wire left = dx[7];
    wire up   = dy[6];

    // The table holds one quadrant. One's complement mirrors the others onto it: -1 becomes 0.
    wire [7:0] magnitude_x = left ? ~dx : dx;
    wire [6:0] magnitude_y = up ? ~dy : dy;

    assign in_window     = magnitude_x < WINDOW_SIZE && magnitude_y < WINDOW_SIZE[6:0];
    assign rom_address   = request ? `BEARING_ADDRESS(magnitude_y[4:0], magnitude_x[4:0]) : 14'd0;
    assign distance_div4 = rom_data[`BEARING_DISTANCE_DIV4];
    assign heading       = {up, left, rom_data[`BEARING_SLOPE]};
endmodule
