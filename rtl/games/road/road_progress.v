// Tracks which segment the car is in, whether it is off the road, and whether it has finished.
//
// The car is off the road when its rear axle's center is beyond a curb or within car_half_width of
// one, or when it has left the start of an open track backwards.
//
// In each frame road_track_scanner measures four points, and announces each with a strobe. A point
// is given relative to the car, in the axes of the segment that ends there:
//
//   left curb    - - - - - - - - - - - - - - - - - - o  curb_stb
//   centerline   segment_start_stb  o - - car> - - - o  segment_end_stb
//   right curb   - - - - - - - - - - - - - - - - - - o  curb_stb
//
// Distances are "scaled": Q8.8 cells times segment_length / 128. A limit of n cells is therefore
// 2 * n * segment_length.
`default_nettype none
`include "road.vh"

module road_progress (
    input  wire               clk_sys,
    input  wire               scan_start_stb,
    input  wire               clear,              // returns to segment 0
    input  wire               racing,             // 0 holds car_segment and finished
    input  wire               is_circuit,
    input  wire        [6:0]  segment_length,     // 1/32 cell

    input  wire               segment_start_stb,
    input  wire               segment_end_stb,
    input  wire               curb_stb,
    input  wire               is_left_curb,
    input  wire        [7:0]  point_segment,      // the index of the segment that ends at the point
    input  wire signed [15:0] point_ahead, point_right,  // scaled

    output reg         [7:0]  car_segment,
    output wire        [6:0]  progress_percent,
    output reg                finished,
    output reg                off_road            // valid from the end of one scan to the next start
);
    // Three distances, scaled. The limits use shifts because the iCE40 UP5K has no multiplier left.
    wire signed [15:0] half_cell      = {9'd0, segment_length};
    wire signed [15:0] car_half_width = (half_cell >> 1) - (half_cell >> 4);  // 7/32 cell, 1.1 m
    wire signed [15:0] run_off_length = half_cell << 3;                       // 4 cells, 20 m

    wire signed [15:0] curb_clearance  = is_left_curb ? ~point_right : point_right;  // ~ negates
    wire               point_is_passed = point_ahead <= 16'sd0;
    wire               point_is_finish = point_segment == `ROAD_LAST_SEGMENT;  // on a circuit, also the start

    reg behind_start;  // the car has crossed the start line of a circuit backwards
    assign progress_percent = finished ? 7'd100 : behind_start ? 7'd0 : car_segment[7:1];  // 200 segments

    always @(posedge clk_sys) begin
        if (scan_start_stb) off_road <= 1'b0;

        if (curb_stb) begin
            if (curb_clearance < car_half_width) off_road <= 1'b1;
        end else if (segment_end_stb && racing) begin
            if (!point_is_passed) begin
                // Only a car that leaves an open track backwards is this far from its segment's end.
                off_road <= !is_circuit && point_ahead > run_off_length;
            end else if (!point_is_finish) begin
                car_segment <= point_segment + 8'd1;
            end else if (behind_start) begin
                car_segment  <= 8'd0;
                behind_start <= 1'b0;
            end else begin
                finished <= 1'b1;
            end
        end else if (segment_start_stb && racing) begin
            // The car is driving the wrong way. An open track has no segment before segment 0.
            if (!point_is_passed && (is_circuit || !point_is_finish)) begin
                car_segment <= point_segment;
                if (point_is_finish) behind_start <= 1'b1;
            end
        end

        if (clear) begin
            car_segment  <= 8'd0;
            behind_start <= 1'b0;
            finished     <= 1'b0;
        end
    end
endmodule
