// The geometry that Flappy's rules and renderer share. Positions are pixels from the top left of
// the field, which is 640x480 in both video modes. One art pixel is 2x2 field pixels.
`ifndef FLAPPY_VH
`define FLAPPY_VH

// The left edge of the 32x32 bird. At most 160: collisions are checked against tube 0 only.
`define FLAPPY_BIRD_X   11'sd160
`define FLAPPY_GROUND_Y 11'sd432

// Not tunable: flappy_tube_layer takes a position's bits as the quotient and remainder of these.
`define FLAPPY_TUBE_WIDTH_PX   11'sd64
`define FLAPPY_TUBE_SPACING_PX 11'sd256

// A gap is the opening of one tube: 14 bits in two fields, each in units of 4 pixels.
`define FLAPPY_GAP_TOP    13:7  // the first line below the upper part
`define FLAPPY_GAP_BOTTOM 6:0   // the first line of the lower part
`define FLAPPY_NO_TUBE    {7'd0, 7'd127}  // a gap taller than the field

`endif
