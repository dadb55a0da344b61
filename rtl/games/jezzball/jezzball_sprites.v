// Adds the sprites, one per clock, from the back to the front: each ball at its `ball_stb`; then,
// during `run`, the growing halves, the spark where one broke, the logo and the pointer.
`default_nettype none
`include "jezzball.vh"

module jezzball_sprites (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               animate_stb,  // advance the animations by one frame
    input  wire               run,
    output wire               done,

    input  wire        [9:0]  field_x,      // screen position of the field's origin
    input  wire        [9:0]  field_y,
    input  wire               show_logo,
    input  wire        [9:0]  pointer_x,    // screen position
    input  wire        [9:0]  pointer_y,

    input  wire               ball_stb,     // see jezzball_balls
    input  wire        [9:0]  ball_x,
    input  wire        [9:0]  ball_y,
    input  wire        [1:0]  ball_kind,

    input  wire        [1:0]  growing,      // see jezzball_wall
    input  wire               vertical,
    input  wire        [5:0]  lane,
    input  wire        [5:0]  origin,
    input  wire        [9:0]  low_tip_px,
    input  wire        [9:0]  high_tip_px,
    input  wire               broken_stb,   // by the ball at ball_x, ball_y

    output reg                add,          // the sprite_* ports of game_ports.vh
    output wire signed [10:0] x,
    output wire signed [10:0] y,
    output reg         [10:0] image,
    output reg         [3:0]  width,
    output reg         [3:0]  height
);
    // The layout of sprites.png, which has 16 cells of 8x8 in a row: the first cell of each group.
    localparam [10:0] IMAGE_NORMAL_BALL  = 11'd0,   // 8 frames of 1x1 cells
                      IMAGE_SMALL_BALL   = 11'd8,   // 8 frames of 1x1
                      IMAGE_BIG_BALL     = 11'd16,  // 8 frames of 2x2
                      IMAGE_WALL         = 11'd48,  // 16 of 1x1, indexed by {half, vertical, is_tip, flicker}
                      IMAGE_POINTER      = 11'd64,  // 2x2
                      IMAGE_POINTER_BUSY = 11'd66,  // 2x2, while a wall is growing
                      IMAGE_SPARK        = 11'd72,  // 4 frames of 2x2
                      IMAGE_LOGO_LEFT    = 11'd96,  // 8x6: a sprite is at most 8 cells wide
                      IMAGE_LOGO_RIGHT   = 11'd104;

    localparam [9:0]  CELL_PX = 10'd16;
    localparam [9:0]  LOGO_LEFT_X = 10'd176, LOGO_RIGHT_X = 10'd304, LOGO_Y = 10'd80;  // field position
    localparam [9:0]  SPARK_OFFSET_PX    = 10'd8;   // centers it on a normal ball
    localparam [10:0] POINTER_HOTSPOT_PX = 11'd16;

    // ---- Animation ----
    localparam [4:0] SPARK_FRAMES = 5'd16;

    reg [4:0] frame_count;  // wraps
    reg [4:0] spark_age;    // frames; saturates at SPARK_FRAMES
    reg [9:0] spark_x, spark_y;

    wire [2:0] ball_frame    = frame_count[4:2];
    wire       flicker       = frame_count[1];
    wire [1:0] spark_frame   = spark_age[3:2];
    wire       spark_visible = spark_age != SPARK_FRAMES;

    always @(posedge clk_sys) begin
        if (animate_stb)                  frame_count <= frame_count + 5'd1;
        if (animate_stb && spark_visible) spark_age   <= spark_age + 5'd1;
        if (broken_stb) begin
            spark_age <= 5'd0;
            spark_x   <= ball_x - SPARK_OFFSET_PX;
            spark_y   <= ball_y - SPARK_OFFSET_PX;
        end
        if (rst_sys) begin
            frame_count <= 5'd0;
            spark_age   <= SPARK_FRAMES;
        end
    end

    // ---- The FSM. The states follow in this order, and all but the first two last one clock ----
    localparam [2:0] ST_ADD_HALF_0 = 3'd0, ST_ADD_HALF_1 = 3'd1, ST_ADD_SPARK = 3'd2, ST_ADD_LOGO_LEFT = 3'd3,
                     ST_ADD_LOGO_RIGHT = 3'd4, ST_ADD_POINTER = 3'd5, ST_DONE = 3'd6;
    reg [2:0] state;
    assign done = state == ST_DONE;

    // A half has one sprite per whole cell from the origin, and a last one that ends at its tip.
    reg  [5:0] segment_index;
    wire       adding_half  = state == ST_ADD_HALF_0 || state == ST_ADD_HALF_1;
    wire       half         = state == ST_ADD_HALF_1;
    wire [5:0] segment_cell = half ? origin + segment_index : origin - 6'd1 - segment_index;
    wire [9:0] segment_px   = {segment_cell, 4'd0};
    wire [9:0] tip_px       = half ? high_tip_px - CELL_PX : low_tip_px;
    wire       is_tip       = half ? segment_px >= tip_px : segment_px <= tip_px;
    wire [9:0] along_px     = is_tip ? tip_px : segment_px;
    wire [9:0] lane_px      = {lane, 4'd0};

    always @(posedge clk_sys)
        if (!run) begin
            segment_index <= 6'd0;
            state         <= ST_ADD_HALF_0;
        end else if (adding_half && growing[half] && !is_tip) begin
            segment_index <= segment_index + 6'd1;
        end else if (!done) begin
            segment_index <= 6'd0;
            state         <= state + 3'd1;
        end

    // ---- The sprite of this clock ----
    wire        ball_is_big = ball_kind == `JEZZBALL_BALL_BIG;
    wire [10:0] ball_image  = ball_is_big                       ? IMAGE_BIG_BALL + {7'd0, ball_frame, 1'b0} :
                              ball_kind == `JEZZBALL_BALL_SMALL ? IMAGE_SMALL_BALL + {8'd0, ball_frame} :
                                                                  IMAGE_NORMAL_BALL + {8'd0, ball_frame};
    reg [9:0] left, top;
    always @*
        if (!run) begin
            add    = ball_stb;
            left   = ball_x;
            top    = ball_y;
            image  = ball_image;
            width  = ball_is_big ? 4'd2 : 4'd1;
            height = width;
        end else case (state)
            ST_ADD_HALF_0, ST_ADD_HALF_1: begin
                add    = growing[half];
                left   = vertical ? lane_px : along_px;
                top    = vertical ? along_px : lane_px;
                image  = IMAGE_WALL + {7'd0, half, vertical, is_tip, flicker};
                width  = 4'd1;
                height = 4'd1;
            end
            ST_ADD_SPARK: begin
                add    = spark_visible;
                left   = spark_x;
                top    = spark_y;
                image  = IMAGE_SPARK + {8'd0, spark_frame, 1'b0};
                width  = 4'd2;
                height = 4'd2;
            end
            ST_ADD_LOGO_LEFT, ST_ADD_LOGO_RIGHT: begin
                add    = show_logo;
                left   = state == ST_ADD_LOGO_LEFT ? LOGO_LEFT_X : LOGO_RIGHT_X;
                top    = LOGO_Y;
                image  = state == ST_ADD_LOGO_LEFT ? IMAGE_LOGO_LEFT : IMAGE_LOGO_RIGHT;
                width  = 4'd8;
                height = 4'd6;
            end
            default: begin
                add    = state == ST_ADD_POINTER;
                left   = pointer_x;
                top    = pointer_y;
                image  = growing != 2'b00 ? IMAGE_POINTER_BUSY : IMAGE_POINTER;
                width  = 4'd2;
                height = 4'd2;
            end
        endcase

    // The pointer is centered on a screen position. Every other sprite has a field position.
    assign x = {1'b0, left} + (state == ST_ADD_POINTER ? -POINTER_HOTSPOT_PX : {1'b0, field_x});
    assign y = {1'b0, top} + (state == ST_ADD_POINTER ? -POINTER_HOTSPOT_PX : {1'b0, field_y});
endmodule
