// Scans the track's three polylines once a frame: the centerline, the left curb, the right curb.
//
// In tracks.hex a polyline is the x and the y of its first point, then 200 segments as signed bytes
// {dy, dx}, all in 1/32 cell. The scan accumulates one segment a clock, which gives that segment's
// end point relative to the car. It stalls at two kinds of end point:
//
//   measured  of the car's segment on each polyline, and of the centerline segment before it:
//             rotated into the segment's axes, for road_progress
//   object    on a curb, where a tree, a sign or a flag stands: moved outward, rotated into the
//             camera's axes, and sent to the object_ port
`default_nettype none
`include "road.vh"

module road_track_scanner (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               start_stb,
    output reg                progress_stb,        // progress_percent is valid
    output reg                done_stb,            // finished and off_road are valid

    input  wire        [1:0]  track,
    input  wire               is_circuit,
    input  wire        [6:0]  segment_length,      // of the centerline, in 1/32 cell
    input  wire               clear_progress,
    input  wire               racing,
    input  wire signed [15:0] car_x, car_y,        // Q8.8 cells
    input  wire signed [15:0] view_sin, view_cos,  // Q1.15, of the camera's heading

    output wire        [6:0]  progress_percent,
    output wire               finished,
    output wire               off_road,

    // Roadside objects, with a valid/ready handshake
    output wire               object_valid,
    input  wire               object_ready,
    output reg         [3:0]  object_image,
    output wire signed [15:0] object_ahead, object_right  // Q8.8 cells from the car, in the camera's axes
);
    localparam [3:0] ST_IDLE          = 4'd0,
                     ST_READ_REQUEST  = 4'd1,  // waits for the ROM's first word
                     ST_LOAD_X        = 4'd2,
                     ST_LOAD_Y        = 4'd3,
                     ST_ADD_SEGMENT   = 4'd4,
                     ST_MEASURE_POINT = 4'd5,
                     ST_ROTATE_OBJECT = 4'd6,
                     ST_SEND_OBJECT   = 4'd7,
                     ST_DONE          = 4'd8;
    reg [3:0] state;

    // ---- The ROM is read one word ahead, and holds rom_word while the scan stalls ----
    localparam [10:0] WORDS_PER_TRACK = 11'd606;  // 3 * (2 + 200)
    reg  [10:0] rom_address;
    wire [15:0] rom_word;
    wire        rom_read = state >= ST_READ_REQUEST && state <= ST_ADD_SEGMENT;
    rom #(.FILE("road/tracks.hex"), .WIDTH(16), .DEPTH(`ROAD_TRACK_COUNT * WORDS_PER_TRACK)) track_rom (
        .clk(clk_sys), .read(rom_read), .address(rom_address), .data(rom_word)
    );
    wire [15:0] rom_coordinate = {rom_word[12:0], 3'd0};  // of a first point, as Q8.8
    wire [7:0]  rom_dx         = rom_word[7:0];
    wire [7:0]  rom_dy         = rom_word[15:8];

    function [15:0] convert_to_q8_8(input [7:0] delta);  // from signed 1/32 cell
        convert_to_q8_8 = {{5{delta[7]}}, delta, 3'd0};
    endfunction

    // ---- The scan position: the segment that was added last ----
    localparam [7:0]  BEFORE_FIRST_SEGMENT = 8'hff;
    reg        [1:0]  polyline;
    reg        [7:0]  segment;
    reg signed [7:0]  segment_dx, segment_dy;  // 1/32 cell
    reg signed [15:0] point_x, point_y;        // its end point minus the car's position, Q8.8 cells
    wire       [7:0]  next_segment  = segment + 8'd1;
    wire              on_centerline = polyline == `ROAD_CENTERLINE;
    wire              on_left_curb  = polyline == `ROAD_LEFT_CURB;

    // ---- Which points are measured ----
    wire [7:0] progress_segment;  // the car's segment; it changes during the centerline's scan
    reg  [7:0] car_segment;       // a copy that is constant through one polyline
    wire [7:0] segment_behind_car = car_segment == 8'd0 ? `ROAD_LAST_SEGMENT : car_segment - 8'd1;

    function is_measured(input [7:0] segment_index);
        is_measured = segment_index == car_segment || (on_centerline && segment_index == segment_behind_car);
    endfunction

    // ---- Which points have an object ----
    // A curb has one object in every OBJECT_PERIOD segments (a power of 2, 4..64), and a flag at its
    // end. Where segments are shorter than 1 cell, or than 1/2, the period is doubled or quadrupled.
    localparam [7:0] OBJECT_PERIOD      = 8'd4;
    localparam [7:0] LEFT_OBJECT_PHASE  = 8'd1;  // segment index mod period
    localparam [7:0] RIGHT_OBJECT_PHASE = 8'd3;
    localparam [6:0] ONE_CELL = 7'd32, HALF_CELL = 7'd16;
    wire [1:0] spacing_shift = segment_length >= ONE_CELL ? 2'd0 : segment_length >= HALF_CELL ? 2'd1 : 2'd2;

    function is_within_32_cells(input [2:0] top_bits);  // of a Q8.8 value: all equal to the sign
        is_within_32_cells = top_bits == 3'b000 || top_bits == 3'b111;
    endfunction

    function has_object(input [7:0] segment_index);
        reg [7:0] index_mask, object_phase;
        begin
            index_mask   = (OBJECT_PERIOD << spacing_shift) - 8'd1;
            object_phase = on_left_curb ? LEFT_OBJECT_PHASE : RIGHT_OBJECT_PHASE;
            has_object   = !on_centerline &&
                           is_within_32_cells(point_x[15:13]) && is_within_32_cells(point_y[15:13]) &&
                           ((segment_index & index_mask) == object_phase || segment_index == `ROAD_LAST_SEGMENT);
        end
    endfunction

    // A hash of the segment index selects the image, so that the sequence looks irregular.
    wire [2:0] image_hash = segment[7:5] ^ segment[4:2] ^ {segment[1], 1'b0, segment[1]};
    always @*
        if (segment == `ROAD_LAST_SEGMENT) object_image = `ROAD_IMAGE_FLAG;
        else case (image_hash)
            3'd0, 3'd3:       object_image = `ROAD_IMAGE_OAK;
            3'd1, 3'd4, 3'd6: object_image = `ROAD_IMAGE_PINE;
            3'd2, 3'd7:       object_image = `ROAD_IMAGE_BUSH;
            default:          object_image = `ROAD_IMAGE_SIGN;
        endcase

    // An object is offset from its curb by the segment's vector, rotated 90 degrees away from the road
    // and scaled like the period. ~ negates, with an error of 1/32 cell.
    wire [7:0] outward_x = (on_left_curb ? ~segment_dy : segment_dy) << spacing_shift;
    wire [7:0] outward_y = (on_left_curb ? segment_dx : ~segment_dx) << spacing_shift;

    // ---- One rotator serves both kinds of point ----
    // A segment's vector is not normalized: read as Q1.15, {segment_dx, 8'd0} is 1/4 of dx in cells.
    // Measurements are therefore scaled by the segment's length / 4, and road_progress allows for it.
    wire               measuring = state == ST_MEASURE_POINT;
    reg                rotate_start_stb;
    wire               rotate_done_stb;
    wire signed [15:0] rotated_ahead, rotated_right;
    road_vector_rotate rotator (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(rotate_start_stb), .done_stb(rotate_done_stb),
        .x(point_x + convert_to_q8_8(measuring ? 8'd0 : outward_x)),
        .y(point_y + convert_to_q8_8(measuring ? 8'd0 : outward_y)),
        .axis_x(measuring ? {segment_dx, 8'd0} : view_sin),
        .axis_y(measuring ? {segment_dy, 8'd0} : view_cos),
        .ahead(rotated_ahead), .right(rotated_right)
    );
    assign object_valid = state == ST_SEND_OBJECT;
    assign object_ahead = rotated_ahead;
    assign object_right = rotated_right;

    wire measured_stb = measuring && rotate_done_stb;
    road_progress progress (
        .clk_sys(clk_sys), .scan_start_stb(start_stb), .clear(clear_progress), .racing(racing),
        .is_circuit(is_circuit), .segment_length(segment_length),
        .segment_start_stb(measured_stb && on_centerline && segment != car_segment),
        .segment_end_stb(measured_stb && on_centerline && segment == car_segment),
        .curb_stb(measured_stb && !on_centerline), .is_left_curb(on_left_curb),
        .point_segment(segment), .point_ahead(rotated_ahead), .point_right(rotated_right),
        .car_segment(progress_segment), .progress_percent(progress_percent),
        .finished(finished), .off_road(off_road)
    );

    // ---- The FSM ----
    task start_rotation(input [3:0] wait_state);
        begin
            rotate_start_stb <= 1'b1;
            state            <= wait_state;
        end
    endtask

    task advance_scan(input [7:0] completed_segment);
        if (completed_segment != `ROAD_LAST_SEGMENT) begin
            state <= ST_ADD_SEGMENT;
        end else if (polyline != `ROAD_RIGHT_CURB) begin
            polyline <= polyline + 2'd1;
            state    <= ST_LOAD_X;
        end else begin
            state <= ST_DONE;
        end
    endtask

    always @(posedge clk_sys) begin
        rotate_start_stb <= 1'b0;
        progress_stb     <= 1'b0;
        done_stb         <= 1'b0;
        if (rom_read) rom_address <= rom_address + 11'd1;

        case (state)
            ST_IDLE: if (start_stb) begin
                rom_address <= track[1] ? 11'd2 * WORDS_PER_TRACK : track[0] ? WORDS_PER_TRACK : 11'd0;
                polyline    <= `ROAD_CENTERLINE;
                state       <= ST_READ_REQUEST;
            end
            ST_READ_REQUEST: state <= ST_LOAD_X;
            ST_LOAD_X: begin
                point_x      <= rom_coordinate - car_x;
                segment      <= BEFORE_FIRST_SEGMENT;
                car_segment  <= progress_segment;
                progress_stb <= on_left_curb;  // the centerline is complete
                state        <= ST_LOAD_Y;
            end
            ST_LOAD_Y: begin
                point_y <= rom_coordinate - car_y;
                state   <= ST_ADD_SEGMENT;
            end
            ST_ADD_SEGMENT: begin
                segment    <= next_segment;
                segment_dx <= rom_dx;
                segment_dy <= rom_dy;
                point_x    <= point_x + convert_to_q8_8(rom_dx);
                point_y    <= point_y + convert_to_q8_8(rom_dy);
                if (is_measured(next_segment))     start_rotation(ST_MEASURE_POINT);
                else if (has_object(next_segment)) start_rotation(ST_ROTATE_OBJECT);
                else                               advance_scan(next_segment);
            end
            ST_MEASURE_POINT: if (rotate_done_stb) begin
                if (has_object(segment)) start_rotation(ST_ROTATE_OBJECT);
                else                     advance_scan(segment);
            end
            ST_ROTATE_OBJECT: if (rotate_done_stb) state <= ST_SEND_OBJECT;
            ST_SEND_OBJECT:   if (object_ready) advance_scan(segment);
            ST_DONE: begin
                done_stb <= 1'b1;
                state    <= ST_IDLE;
            end
            default: ;
        endcase

        if (rst_sys) begin
            state            <= ST_IDLE;
            rotate_start_stb <= 1'b0;
            progress_stb     <= 1'b0;
            done_stb         <= 1'b0;
        end
    end

`ifdef VERILATOR
    road_probes probes (
        .clk_sys(clk_sys), .segment_stb(state == ST_ADD_SEGMENT), .polyline(polyline),
        .segment(next_segment), .car_segment(car_segment), .is_circuit(is_circuit),
        .start_x(point_x), .start_y(point_y), .segment_dx(rom_dx), .segment_dy(rom_dy)
    );
`endif
endmodule
