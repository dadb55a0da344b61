// The data types that the modules of Towers share, and their fields: `tower_type[`TYPE_LEVEL]`.
// A signal named *_stb or *_done is high for one clock. README.md defines the other terms.
`ifndef TOWERS_VH
`define TOWERS_VH

// A position is the top left corner of a 32x32 cell or object, in pixels of the 640x512 world.
`define X_COLUMN 9:5
`define Y_ROW    8:5

// A tower type (4 bits) is a family and a level, 1..3. Level 0 means "no tower".
`define TYPE_FAMILY 3:2
`define TYPE_LEVEL  1:0

`define FAMILY_GUN    2'd0
`define FAMILY_BOW    2'd1
`define FAMILY_CANNON 2'd2
`define FAMILY_GLUE   2'd3

// A monster's progress is its distance along the path: unsigned Q12.4, in pixels.
`define PROGRESS_PX         15:4
`define PROGRESS_SEGMENT    15:9  // index of the 32-pixel path segment
`define PROGRESS_OFFSET_PX  8:4   // within that segment
`define PROGRESS_WALK_FRAME 7:6   // the animation advances every 4 pixels

// A monster's state.
`define MONSTER_FREE      2'd0  // an unused row of the table
`define MONSTER_WALKING   2'd1
`define MONSTER_KILLED    2'd2  // its bounty is not paid yet
`define MONSTER_EXPLODING 2'd3

// The menu that is open on the selected cell.
`define MENU_NONE      2'd0
`define MENU_FORBIDDEN 2'd1  // only a sign: nothing can be built there
`define MENU_BUILD     2'd2
`define MENU_TOWER     2'd3  // upgrade or sell

`endif
