// Sprite evaluation: finds the sprites that fit in a line's time. It scans the list from the frontmost
// sprite, one per clock, and stops before the total width on the line exceeds LINE_CELLS, so the
// rearmost sprites are the ones dropped.
//
// first_index, the rearmost sprite to render, is valid sprite_count + 3 clocks after start_stb. It
// equals sprite_count if the line has no sprite.
`default_nettype none

module sprite_scan #(
    parameter [7:0] LINE_CELLS = 8'd224
) (
    input  wire       clk_pix,
    input  wire       stop_stb,
    input  wire       start_stb,
    input  wire [8:0] sprite_count,
    input  wire [9:0] line,

    output wire       read,         // the list entry below follows one clock later
    output wire [7:0] read_index,
    input  wire [9:0] y,            // modulo 1024
    input  wire [2:0] last_column,  // the size in cells, minus one
    input  wire [2:0] last_row,

    output reg  [8:0] first_index,
    output reg        overflow      // holds until the next start_stb
);
    `include "video/sprite_on_line.vh"

    reg       scan_active, valid_s1, on_line_s2;
    reg [8:0] index_s0;  // negative after the rearmost sprite
    reg [7:0] index_s1, index_s2;
    reg [2:0] last_column_s2;
    reg [7:0] cells_left;

    assign read       = scan_active;
    assign read_index = index_s0[7:0];

    always @(posedge clk_pix) begin
        if (scan_active) begin  // the simulator skips the whole pipeline between scans
            if (on_line_s2) begin
                if (cells_left > {5'd0, last_column_s2}) begin
                    cells_left  <= cells_left + ~{5'd0, last_column_s2};  // ~n = -(n + 1): minus the width
                    first_index <= {1'b0, index_s2};
                end else begin
                    scan_active <= 1'b0;
                    overflow    <= 1'b1;
                end
            end
            if (index_s0[8] && !valid_s1) scan_active <= 1'b0;

            on_line_s2     <= valid_s1 && is_on_line(line - y, last_row);
            last_column_s2 <= last_column;
            index_s2       <= index_s1;
            index_s1       <= index_s0[7:0];
            valid_s1       <= !index_s0[8];
            index_s0       <= index_s0 - 9'd1;
        end

        if (start_stb) begin
            scan_active <= 1'b1;
            valid_s1    <= 1'b0;
            on_line_s2  <= 1'b0;
            overflow    <= 1'b0;
            index_s0    <= sprite_count - 9'd1;
            first_index <= sprite_count;
            cells_left  <= LINE_CELLS;
        end
        if (stop_stb) scan_active <= 1'b0;
    end
endmodule
