// Coordinates and encodings that the modules of Bricks share.
//
// Positions are field pixels. The field is 512 wide and 448 high, with (0, 0) at its top left corner
// and y increasing downward. Its upper 256 lines are a grid of 16 x 16 cells, each 32 wide and 16 high.
`ifndef BRICKS_VH
`define BRICKS_VH

// The screen position of the field's top left corner, at 800x600 (`wide`) or 640x480.
`define FIELD_LEFT(wide) ((wide) ? 11'd144 : 11'd64)
`define FIELD_TOP(wide)  ((wide) ? 11'd92 : 11'd32)

`define FIELD_HEIGHT_PX 9'd448
`define GRID_HEIGHT_PX  9'd256
`define PADDLE_TOP_Y    9'd412
`define BALL_SIZE_PX    9'd12  // a ball collides as a square; at most 15, to be smaller than a cell

// Bit fields of a position, as in x[`X_COLUMN]. Cell sizes are powers of two, so nothing is divided.
`define X_COLUMN  8:5
`define X_IN_CELL 4:0
`define Y_ROW     7:4  // valid for y < GRID_HEIGHT_PX
`define Y_IN_CELL 3:0

// The same for the renderer's 11-bit positions, which extend beyond the field on every side.
`define X_EXTENDED_COLUMN 10:5
`define Y_EXTENDED_ROW    10:4

// Bit fields of a cell index, which is {row, column}.
`define CELL_ROW    7:4
`define CELL_COLUMN 3:0

// The contents of a cell. Values 1 to 6 are plain bricks in six colors.
`define BRICK_EMPTY   4'd0
`define BRICK_CRATE   4'd7   // drops a gift
`define BRICK_TOUGH_1 4'd8   // 1, 2 or 3 hits remain
`define BRICK_TOUGH_2 4'd9
`define BRICK_TOUGH_3 4'd10
`define BRICK_STONE   4'd11  // unbreakable

// Gifts (power-ups).
`define GIFT_NONE      3'd0
`define GIFT_WIDE      3'd1
`define GIFT_MULTIBALL 3'd2
`define GIFT_SLOW      3'd3
`define GIFT_FIRE      3'd4
`define GIFT_LIFE      3'd5

// The images of draw commands, in the order of sprites.png and panel_figures.png.
`define IMAGE_BALL           4'd0
`define IMAGE_FIREBALL       4'd1
`define IMAGE_BURST          4'd2
`define IMAGE_DUST           4'd3
`define IMAGE_GNOME_PEEKING  4'd4
`define IMAGE_GNOME_STANDING 4'd5
`define IMAGE_GNOME_AIMING   4'd6
`define IMAGE_GNOME_FALLING  4'd7
`define IMAGE_POT            4'd8
`define IMAGE_FIRST_GIFT     4'd9   // 9 to 13, in the order of the GIFT_ values
`define IMAGE_GNOME_40_OR_10 4'd14  // a bounced gnome below his points: 40 in pose 0, 10 in pose 1
`define IMAGE_GNOME_20_OR_30 4'd15

`endif
