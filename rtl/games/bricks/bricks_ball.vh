// The fields of a ball's record. bricks_ball_physics describes them, and bricks_balls stores the records.
`ifndef BRICKS_BALL_VH
`define BRICKS_BALL_VH

`define BALL_RECORD           41:0

`define BALL_POSITION         41:24  // the next two
`define BALL_X                41:33
`define BALL_Y                32:24

`define BALL_MOTION           23:0   // all the rest
`define BALL_RIGHTWARD        23
`define BALL_DOWNWARD         22
`define BALL_ANGLE            21:19
`define BALL_SUBPIXEL_X       18:12
`define BALL_SUBPIXEL_Y       11:6
`define BALL_DEFLECTION_COUNT 5:3
`define BALL_BOUNCE_COUNT     2:0

`endif
