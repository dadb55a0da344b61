// Projects objects on the ground to entries of the sprite list (road.vh), and culls those that are
// out of range or off the screen. The driver's view is a perspective projection:
//
//   scale = focal / depth        left   = origin_x + scale * (left edge, to the right of the camera)
//   step  = texels per cell      bottom = origin_y + scale * (camera's height above the ground)
//           / scale
//
// The top view and the logo are orthographic: the same formulas with a constant depth, and with
// -object_ahead in place of the height.
//
// The list is depth-ordered by a bucket sort. An object takes the slot of its distance in half cells,
// or else the next empty slot behind that one.
`default_nettype none
`include "road.vh"

module road_projector (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               wide,       // 800x600
    input  wire               top_view,
    input  wire               clear_stb,  // empties the list, in 64 clocks

    // Objects, with a valid/ready handshake
    input  wire               object_valid,
    output wire               object_ready,
    input  wire        [3:0]  object_image,
    input  wire signed [15:0] object_ahead, object_right,  // Q8.8 cells from the car, in the camera's axes

    // The write port of the sprite RAM
    output wire               sprite_write,
    output reg         [5:0]  sprite_slot,
    output wire [`ROAD_SPRITE_BITS-1:0] sprite_entry
);
`include "camera.vh"  // names end in _1 for 640x480 and in _2 for 800x600

    // Objects are drawn while the integer part of their distance from the camera is in this range.
    // The maximum is at most 31, and check_camera.awk has both limits in meters.
    localparam [7:0]  MIN_DISTANCE_CELLS = 8'd1, MAX_DISTANCE_CELLS = 8'd27;
    localparam [15:0] ORTHOGRAPHIC_CAMERA_AHEAD = -16'd1024;  // Q8.8: 4 cells behind the car
    localparam [15:0] HALF_IMAGE_WIDTH = 16'd256;             // Q8.8: a full-size image is 2 cells wide

    // An image is drawn at its full size divided by 2^shift.
    function [1:0] get_size_shift(input [3:0] image_index);
        case (image_index)
            `ROAD_IMAGE_CAR, `ROAD_IMAGE_CAR_LEFT, `ROAD_IMAGE_CAR_RIGHT: get_size_shift = 2'd2;
            `ROAD_IMAGE_BUSH, `ROAD_IMAGE_SIGN:                           get_size_shift = 2'd1;
            default:                                                      get_size_shift = 2'd0;
        endcase
    endfunction

    localparam [2:0] ST_IDLE           = 3'd0,
                     ST_CLEAR_LIST     = 3'd1,
                     ST_DIVIDE         = 3'd2,
                     ST_COMPUTE_LEFT   = 3'd3,
                     ST_COMPUTE_BOTTOM = 3'd4,
                     ST_COMPUTE_STEP   = 3'd5,
                     ST_READ_SLOT      = 3'd6,
                     ST_WRITE_IF_EMPTY = 3'd7;
    reg [2:0] state;
    assign object_ready = state == ST_IDLE;

    // ---- The object at the input ----
    wire        object_is_logo = object_image == `ROAD_IMAGE_LOGO_LEFT || object_image == `ROAD_IMAGE_LOGO_RIGHT;
    wire        object_is_orthographic = top_view || object_is_logo;
    wire [15:0] distance = object_ahead - (object_is_orthographic ? ORTHOGRAPHIC_CAMERA_AHEAD : CAMERA_AHEAD[15:0]);
    wire [7:0]  distance_cells      = distance[15:8];
    wire [5:0]  distance_half_cells = distance[12:7];
    wire        in_range = distance_cells >= MIN_DISTANCE_CELLS && distance_cells <= MAX_DISTANCE_CELLS;

    // ---- The accepted object, relative to the camera ----
    reg               orthographic;
    reg        [1:0]  size_shift;
    reg        [12:0] depth;          // UQ5.8 cells
    reg signed [15:0] left_offset;    // Q8.8 cells, rightward to the image's left edge
    reg signed [13:0] bottom_offset;  // Q6.8 cells, downward to its bottom edge

    // ---- Its entry ----
    reg [3:0]  image;
    reg [9:0]  left, bottom;
    reg [12:0] step;
    assign sprite_entry[`ROAD_SPRITE_IMAGE]  = image;
    assign sprite_entry[`ROAD_SPRITE_LEFT]   = left;
    assign sprite_entry[`ROAD_SPRITE_BOTTOM] = bottom;
    assign sprite_entry[`ROAD_SPRITE_STEP]   = step;

    // ---- The camera in the current video mode ----
    wire [9:0]  focal_px    = wide ? CAMERA_FOCAL_2[9:0] : CAMERA_FOCAL_1[9:0];
    wire [15:0] origin_x_px = orthographic ? {6'd0, `ROAD_TOP_VIEW_X(wide)} :
                              wide         ? CAMERA_MIDDLE_2[15:0] : CAMERA_MIDDLE_1[15:0];
    wire [15:0] origin_y_px = orthographic ? {6'd0, `ROAD_TOP_VIEW_Y(wide)} :
                              wide         ? CAMERA_HORIZON_2[15:0] : CAMERA_HORIZON_1[15:0];
    wire [12:0] orthographic_depth = {1'b0, focal_px, 2'd0};  // focal / 64 cells: 64 pixels per cell
    wire signed [15:0] screen_width_px = wide ? 16'sd800 : 16'sd640;

    // step = depth * (32 texels per cell / focal). The second factor is UQ2.14, rounded up.
    localparam [31:0] STEP_PER_DEPTH_1 = ((32 << 14) + CAMERA_FOCAL_1 - 1) / CAMERA_FOCAL_1,
                      STEP_PER_DEPTH_2 = ((32 << 14) + CAMERA_FOCAL_2 - 1) / CAMERA_FOCAL_2;
    wire [15:0] step_per_depth = (wide ? STEP_PER_DEPTH_2[15:0] : STEP_PER_DEPTH_1[15:0]) << size_shift;

    // ---- A restoring divider for scale = focal / depth, one quotient bit a clock ----
    // {remainder, scale} is its shift register: it starts as the dividend, focal * 2^12, and the
    // quotient enters from the right.
    localparam [3:0] QUOTIENT_MSB = 4'd13;
    reg  [12:0] remainder;
    reg  [13:0] scale;  // UQ10.4 pixels per cell
    reg  [3:0]  quotient_bit_index;
    wire [13:0] difference   = {remainder, scale[13]} - {1'b0, depth};
    wire        quotient_bit = !difference[13];  // no borrow

    // ---- One multiplier for left, bottom and step ----
    wire signed [15:0] multiplicand = state == ST_COMPUTE_LEFT   ? left_offset :
                                      state == ST_COMPUTE_BOTTOM ? {{2{bottom_offset[13]}}, bottom_offset} :
                                                                   step_per_depth;
    wire signed [15:0] multiplier   = state == ST_COMPUTE_STEP ? {3'd0, depth} : {2'd0, scale};
    /* verilator lint_off UNUSEDSIGNAL */  // the 12 lowest bits are discarded
    wire signed [31:0] product = multiplicand * multiplier;
    /* verilator lint_on UNUSEDSIGNAL */
    wire        [15:0] truncated_product = product[27:12];  // whole pixels, or a step as UQ6.10
    wire signed [15:0] position_px = truncated_product + (state == ST_COMPUTE_LEFT ? origin_x_px : origin_y_px);

    // ---- Culling: a result must fit its field, and the sprite must reach the screen ----
    localparam signed [15:0] MIN_LEFT_PX = -16'sd1024;
    wire left_is_valid   = position_px >= MIN_LEFT_PX && position_px < screen_width_px;
    wire bottom_is_valid = position_px[15:10] == 6'd0;
    wire step_is_valid   = truncated_product[15:13] == 3'd0;

    // A full-size image is `scale` pixel pairs wide. The sum can overflow unless `left` is negative.
    wire [9:0] max_width_pairs   = scale[13:4];
    wire       is_left_of_screen = left[9] && $signed({left[9], left} + {1'b0, max_width_pairs}) < 11'sd0;

    // ---- Which slots are occupied. The rules cannot read the sprite RAM itself. ----
    (* ram_style = "block", no_rw_check *) reg occupied[0:`ROAD_LAST_SLOT];
    reg slot_is_occupied;
    assign sprite_write = state == ST_CLEAR_LIST || (state == ST_WRITE_IF_EMPTY && !slot_is_occupied);

    always @(posedge clk_sys) begin
        if (sprite_write) occupied[sprite_slot] <= state == ST_WRITE_IF_EMPTY;
        if (state == ST_READ_SLOT) slot_is_occupied <= occupied[sprite_slot];
    end

    // ---- The FSM. An early return to ST_IDLE culls the object. ----
    always @(posedge clk_sys) begin
        case (state)
            ST_IDLE: if (object_valid && in_range) begin
                image         <= object_image;
                orthographic  <= object_is_orthographic;
                size_shift    <= get_size_shift(object_image);
                sprite_slot   <= object_is_logo ? 6'd0 : distance_half_cells;
                depth         <= object_is_orthographic ? orthographic_depth : distance[12:0];
                left_offset   <= object_right - (object_is_orthographic ? 16'd0 : CAMERA_SIDE[15:0]) -
                                 (HALF_IMAGE_WIDTH >> get_size_shift(object_image));
                bottom_offset <= object_is_orthographic ? -object_ahead[13:0] : CAMERA_HEIGHT[13:0];

                remainder          <= {5'd0, focal_px[9:2]};
                scale              <= {focal_px[1:0], 12'd0};
                quotient_bit_index <= QUOTIENT_MSB;
                state              <= ST_DIVIDE;
            end
            ST_DIVIDE: begin
                remainder          <= quotient_bit ? difference[12:0] : {remainder[11:0], scale[13]};
                scale              <= {scale[12:0], quotient_bit};
                quotient_bit_index <= quotient_bit_index - 4'd1;
                if (quotient_bit_index == 4'd0) state <= ST_COMPUTE_LEFT;
            end
            ST_COMPUTE_LEFT: begin
                left  <= position_px[10:1];  // pixel pairs
                state <= left_is_valid ? ST_COMPUTE_BOTTOM : ST_IDLE;
            end
            ST_COMPUTE_BOTTOM: begin
                bottom <= position_px[9:0];
                state  <= bottom_is_valid && !is_left_of_screen ? ST_COMPUTE_STEP : ST_IDLE;
            end
            ST_COMPUTE_STEP: begin
                step  <= truncated_product[12:0];
                state <= step_is_valid ? ST_READ_SLOT : ST_IDLE;
            end
            ST_READ_SLOT: state <= ST_WRITE_IF_EMPTY;
            ST_WRITE_IF_EMPTY: begin
                sprite_slot <= sprite_slot + 6'd1;
                state       <= slot_is_occupied && sprite_slot != `ROAD_LAST_SLOT ? ST_READ_SLOT : ST_IDLE;
            end
            ST_CLEAR_LIST: begin
                sprite_slot <= sprite_slot + 6'd1;
                if (sprite_slot == `ROAD_LAST_SLOT) state <= ST_IDLE;
            end
        endcase

        if (clear_stb) begin
            sprite_slot <= 6'd0;
            bottom      <= 10'd0;  // marks each slot as empty
            state       <= ST_CLEAR_LIST;
        end
        if (rst_sys) state <= ST_IDLE;
    end
endmodule
