// Rebuilds the sprite list in each frame. start_stb clears it. The FSM then sends road_projector the
// title's logo, the car, and the roadside objects of road_track_scanner until end_stb.
`default_nettype none
`include "road.vh"

module road_sprite_list (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               start_stb,
    input  wire               end_stb,
    output wire               busy,

    input  wire               wide,            // 800x600
    input  wire               top_view,
    input  wire               show_logo,
    input  wire               steering_left,
    input  wire        [10:0] steering_angle,  // 1/8,192 turn

    // Roadside objects, with a valid/ready handshake
    input  wire               roadside_valid,
    output wire               roadside_ready,
    input  wire        [3:0]  roadside_image,
    input  wire signed [15:0] roadside_ahead, roadside_right,  // Q8.8 cells

    // The write port of the sprite RAM
    output wire               sprite_write,
    output wire        [5:0]  sprite_slot,
    output wire [`ROAD_SPRITE_BITS-1:0] sprite_entry
);
    localparam [10:0] TURNING_IMAGE_ANGLE = 11'd64;  // 2.8 degrees: from here the car is drawn turning

    // The logo is two images side by side, positioned as objects of the top view: Q8.8 cells from the car.
    localparam [15:0] LOGO_AHEAD_640X480 = 16'd1040, LOGO_AHEAD_800X600 = 16'd1280;
    localparam [15:0] LOGO_HALF_OFFSET   = 16'd256;

    localparam [2:0] ST_IDLE            = 3'd0,
                     ST_SEND_LOGO_LEFT  = 3'd1,
                     ST_SEND_LOGO_RIGHT = 3'd2,
                     ST_SEND_CAR        = 3'd3,
                     ST_SEND_ROADSIDE   = 3'd4;
    reg [2:0] state;
    wire      projector_ready;
    assign busy = state != ST_IDLE || !projector_ready;

    // The car is sent before road_car has finished, so the scanner's objects always find ST_SEND_ROADSIDE.
    assign roadside_ready = projector_ready;

    always @(posedge clk_sys)
        if (rst_sys || end_stb) state <= ST_IDLE;
        else if (start_stb)     state <= show_logo ? ST_SEND_LOGO_LEFT : ST_SEND_CAR;
        else if (projector_ready)
            case (state)
                ST_SEND_LOGO_LEFT:  state <= ST_SEND_LOGO_RIGHT;
                ST_SEND_LOGO_RIGHT: state <= ST_SEND_CAR;
                ST_SEND_CAR:        state <= ST_SEND_ROADSIDE;
                default: ;
            endcase

    wire [15:0] logo_ahead = wide ? LOGO_AHEAD_800X600 : LOGO_AHEAD_640X480;
    wire [3:0]  car_image  = top_view                             ? `ROAD_IMAGE_CAR_TOP :
                             steering_angle < TURNING_IMAGE_ANGLE ? `ROAD_IMAGE_CAR :
                             steering_left                        ? `ROAD_IMAGE_CAR_LEFT : `ROAD_IMAGE_CAR_RIGHT;

    wire       object_valid = state == ST_SEND_ROADSIDE ? roadside_valid : state != ST_IDLE;
    reg [3:0]  object_image;
    reg [15:0] object_ahead, object_right;
    always @*
        case (state)
            ST_SEND_LOGO_LEFT: begin
                object_image = `ROAD_IMAGE_LOGO_LEFT;
                object_ahead = logo_ahead;
                object_right = -LOGO_HALF_OFFSET;
            end
            ST_SEND_LOGO_RIGHT: begin
                object_image = `ROAD_IMAGE_LOGO_RIGHT;
                object_ahead = logo_ahead;
                object_right = LOGO_HALF_OFFSET;
            end
            ST_SEND_CAR: begin
                object_image = car_image;
                object_ahead = 16'd0;
                object_right = 16'd0;
            end
            default: begin
                object_image = roadside_image;
                object_ahead = roadside_ahead;
                object_right = roadside_right;
            end
        endcase

    road_projector projector (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .wide(wide), .top_view(top_view), .clear_stb(start_stb),
        .object_valid(object_valid), .object_ready(projector_ready), .object_image(object_image),
        .object_ahead(object_ahead), .object_right(object_right),
        .sprite_write(sprite_write), .sprite_slot(sprite_slot), .sprite_entry(sprite_entry)
    );
endmodule
