// Constants that several of Road's modules share. README.md defines the terms.
//
// Lengths are in cells of 5 m, with x to the east and y to the north. Angles are fractions of a
// turn, and a heading is clockwise from north. Qm.n is a signed fixed-point number with m integer
// bits, sign included, and n fraction bits. UQm.n is unsigned.
`ifndef ROAD_VH
`define ROAD_VH

`define ROAD_TRACK_COUNT 3

// A track is three polylines of 200 segments each, stored in this order.
`define ROAD_CENTERLINE   2'd0
`define ROAD_LEFT_CURB    2'd1
`define ROAD_RIGHT_CURB   2'd2
`define ROAD_LAST_SEGMENT 8'd199

// Indices of the 64x64 images in sprites.png.
`define ROAD_IMAGE_CAR        4'd0
`define ROAD_IMAGE_CAR_LEFT   4'd1
`define ROAD_IMAGE_CAR_RIGHT  4'd2
`define ROAD_IMAGE_CAR_TOP    4'd3
`define ROAD_IMAGE_LOGO_LEFT  4'd4
`define ROAD_IMAGE_LOGO_RIGHT 4'd5
`define ROAD_IMAGE_FLAG       4'd6
`define ROAD_IMAGE_OAK        4'd7
`define ROAD_IMAGE_PINE       4'd8
`define ROAD_IMAGE_BUSH       4'd9
`define ROAD_IMAGE_SIGN       4'd10
`define ROAD_IMAGE_COUNT      11

// The sprite list has one entry in each slot, and slot 0 is the nearest. The fields of an entry:
//   IMAGE   a ROAD_IMAGE_ index
//   LEFT    the x of the left edge, signed, in pixel pairs
//   BOTTOM  the y of the first line below the sprite; 0 marks an empty slot
//   STEP    texels per screen pixel, UQ3.10
`define ROAD_SPRITE_IMAGE  36:33
`define ROAD_SPRITE_LEFT   32:23
`define ROAD_SPRITE_BOTTOM 22:13
`define ROAD_SPRITE_STEP   12:0
`define ROAD_SPRITE_BITS   37
`define ROAD_LAST_SLOT     6'd63

// The screen position of the car's rear axle in the top view, which has 64 pixels per cell.
// `wide` selects 800x600.
`define ROAD_TOP_VIEW_X(wide) ((wide) ? 10'd400 : 10'd320)
`define ROAD_TOP_VIEW_Y(wide) ((wide) ? 10'd540 : 10'd420)

`endif
