// The tubes' color index at the raster position, or 0 (transparent) where there is no tube.
// Latency: one clock.
//
// One datapath serves all three tubes. A line is divided into periods of 256 pixels, one per tube:
//
//   x_in_period   0..3      select the tube's gap, then look up its art row
//                 64..127   draw the tube
`default_nettype none
`include "flappy.vh"

module flappy_tube_layer (
    input  wire               clk_pix,
    input  wire signed [10:0] beam_x,
    input  wire        [7:0]  art_y,   // beam_y / 2
    input  wire signed [8:0]  tube_x,  // see flappy_course
    input  wire        [13:0] gap_0, gap_1, gap_2,
    output wire        [3:0]  color_index
);
    localparam [10:0] LEAD_PX    = 11'd64;  // from the start of a period to its tube
    localparam [2:0]  TUBE_COUNT = 3'd3;

    wire [10:0] course_x    = beam_x + LEAD_PX - {{2{tube_x[8]}}, tube_x};
    wire [2:0]  tube_index  = course_x[10:8];
    wire [7:0]  x_in_period = course_x[7:0];
    wire        in_lookup   = x_in_period[7:2] == 6'd0;  // 0..3
    wire        in_tube     = x_in_period[7:6] == 2'd1;  // 64..127
    wire [4:0]  art_column  = x_in_period[5:1];
    wire        unused      = x_in_period[0];            // an art pixel is two pixels wide

    // ---- Before each tube: a two-stage pipeline, which holds its result outside `in_lookup` ----
    // frame_local tells the simulator that a register carries nothing from one frame to the next.
    (* frame_local *) reg [13:0] gap;
    wire        next_outside_gap, next_is_head;
    wire [3:0]  next_art_row;
    flappy_tube_row tube_row (
        .art_y(art_y), .gap(gap),
        .outside_gap(next_outside_gap), .is_head(next_is_head), .art_row(next_art_row)
    );

    (* frame_local *) reg       line_has_tube;
    (* frame_local *) reg [4:0] rom_row;  // the ROM holds tube_body.png, then tube_head.png
    always @(posedge clk_pix)
        if (in_lookup) begin
            gap           <= tube_index[1] ? gap_2 : tube_index[0] ? gap_1 : gap_0;
            line_has_tube <= next_outside_gap && tube_index < TUBE_COUNT;
            rom_row       <= {next_is_head, next_art_row};
        end

    // ---- Stage 1: the ROM ----
    wire       covered = line_has_tube && in_tube;
    reg        covered_s1;
    wire [3:0] rom_data_s1;
    always @(posedge clk_pix) covered_s1 <= covered;

    rom #(.FILE("flappy/tube.hex"), .WIDTH(4), .DEPTH(32 * 32)) pixels (
        .clk(clk_pix), .read(covered), .address({rom_row, art_column}), .data(rom_data_s1)
    );
    assign color_index = covered_s1 ? rom_data_s1 : 4'd0;
endmodule
