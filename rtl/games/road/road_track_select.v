// The index of the selected track, which wraps in both directions, and that track's constants from
// tracks.vh. roadrom generates the header, and numbers the tracks from 1.
`default_nettype none
`include "road.vh"

module road_track_select (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        next_stb,
    input  wire        previous_stb,
    output reg  [1:0]  track,             // 0..2
    output wire [10:0] start_x, start_y,  // UQ6.5 cells
    output wire [12:0] start_heading,     // 1/8,192 turn
    output wire [6:0]  segment_length,    // of the centerline, in 1/32 cell
    output wire        is_circuit         // the track ends at its start
);
`include "tracks.vh"
    localparam [1:0] LAST_TRACK = `ROAD_TRACK_COUNT - 1;

    always @(posedge clk_sys)
        if (rst_sys)           track <= 2'd0;
        else if (next_stb)     track <= track == LAST_TRACK ? 2'd0 : track + 2'd1;
        else if (previous_stb) track <= track == 2'd0 ? LAST_TRACK : track - 2'd1;

    // A multiplexer of three constants, truncated to `width` bits.
`define ROAD_SELECT(first, second, third, width) \
    track[1] ? third[width-1:0] : track[0] ? second[width-1:0] : first[width-1:0]
    assign start_x        = `ROAD_SELECT(TRACKS_X_1, TRACKS_X_2, TRACKS_X_3, 11);
    assign start_y        = `ROAD_SELECT(TRACKS_Y_1, TRACKS_Y_2, TRACKS_Y_3, 11);
    assign start_heading  = `ROAD_SELECT(TRACKS_HEADING_1, TRACKS_HEADING_2, TRACKS_HEADING_3, 13);
    assign segment_length = `ROAD_SELECT(TRACKS_SPACING_1, TRACKS_SPACING_2, TRACKS_SPACING_3, 7);
    assign is_circuit     = `ROAD_SELECT(TRACKS_CLOSED_1, TRACKS_CLOSED_2, TRACKS_CLOSED_3, 1);
`undef ROAD_SELECT
endmodule
