// Simulation only: computes the trace keys `offset` and `heading_error` in floating point, from the
// segments that road_track_scanner reads. The rules use neither.
//
// Segments are chords of the true curve. Its heading is interpolated linearly from the midpoint of
// one chord to the midpoint of the next.
`default_nettype none
`include "road.vh"

`ifdef VERILATOR
module road_probes (
    input wire               clk_sys,
    input wire               segment_stb,            // the other inputs describe one segment
    input wire        [1:0]  polyline,
    input wire        [7:0]  segment, car_segment,
    input wire               is_circuit,
    input wire signed [15:0] start_x, start_y,       // its start point minus the car's position, Q8.8 cells
    input wire signed [7:0]  segment_dx, segment_dy  // 1/32 cell
);
    localparam real TWO_PI        = 6.283185307179586;
    localparam      SEGMENT_COUNT = `ROAD_LAST_SEGMENT + 1;
    localparam      PREVIOUS = 0, CURRENT = 1, NEXT = 2;  // segments, relative to the car's

    /* verilator lint_off UNUSEDSIGNAL */  // road_rules reads them by hierarchical name
    integer   lateral_offset;  // of the car, right of the centerline, in 1/128 of the road's half width
    reg [9:0] road_heading;    // 1/1,024 turn
    /* verilator lint_on UNUSEDSIGNAL */

    // Lengths are in 1/256 cell, and angles in radians.
    real chord_heading[PREVIOUS:NEXT];
    real chord_length;
    real chord_fraction;    // 0..1: the car's position along its centerline chord
    real curve_bulge;       // there, the distance from the chord leftward to the curve
    real left_curb_offset;  // from the car rightward to the left curb

    function real wrap_angle(input real angle);  // to -pi..pi
        wrap_angle = angle - TWO_PI * $floor(angle / TWO_PI + 0.5);
    endfunction

    function integer round_to_integer(input real value);
        round_to_integer = $rtoi($floor(value + 0.5));
    endfunction

    /* verilator lint_off BLKSEQ */  // a behavioral model, never synthesized
    /* verilator lint_off WIDTH */
    task measure_centerline(input integer relative_index, input real dx, input real dy);
        begin
            chord_heading[relative_index] = $atan2(dx, dy);
            if (relative_index == CURRENT) begin
                chord_length   = $hypot(dx, dy);
                chord_fraction = -($itor(start_x) * dx + $itor(start_y) * dy) / (chord_length * chord_length);
                chord_fraction = chord_fraction < 0.0 ? 0.0 : chord_fraction > 1.0 ? 1.0 : chord_fraction;
            end
        end
    endtask

    task interpolate_curve;
        real entry_angle, exit_angle, tangent;  // the heading changes at the two ends of the chord
        begin
            entry_angle = is_circuit || car_segment != 8'd0 ?
                          wrap_angle(chord_heading[CURRENT] - chord_heading[PREVIOUS]) : 0.0;
            exit_angle  = is_circuit || car_segment != `ROAD_LAST_SEGMENT ?
                          wrap_angle(chord_heading[NEXT] - chord_heading[CURRENT]) : 0.0;
            tangent     = chord_heading[CURRENT] +
                          (chord_fraction - 0.5) * (chord_fraction < 0.5 ? entry_angle : exit_angle);
            road_heading = round_to_integer(1024.0 * tangent / TWO_PI);
            curve_bulge  = (entry_angle + exit_angle) / 4.0 * chord_length * chord_fraction * (1.0 - chord_fraction);
        end
    endtask

    task measure_curb(input real dx, input real dy);
        real curb_offset;
        begin
            curb_offset = ($itor(start_x) * dy - $itor(start_y) * dx) / $hypot(dx, dy);
            if (polyline == `ROAD_LEFT_CURB) begin
                interpolate_curve;  // the centerline's scan is complete
                left_curb_offset = curb_offset;
            end else begin
                lateral_offset = round_to_integer(128.0 * (left_curb_offset + curb_offset - 2.0 * curve_bulge) /
                                                  (left_curb_offset - curb_offset));
            end
        end
    endtask

    integer index;  // PREVIOUS, CURRENT, NEXT, or greater for every other segment
    always @(posedge clk_sys)
        if (segment_stb) begin
            index = (segment - car_segment + CURRENT + SEGMENT_COUNT) % SEGMENT_COUNT;
            if (polyline == `ROAD_CENTERLINE) begin
                if (index <= NEXT) measure_centerline(index, 8.0 * $itor(segment_dx), 8.0 * $itor(segment_dy));
            end else if (index == CURRENT) begin
                measure_curb(8.0 * $itor(segment_dx), 8.0 * $itor(segment_dy));
            end
        end
    /* verilator lint_on WIDTH */
    /* verilator lint_on BLKSEQ */
endmodule
`endif
