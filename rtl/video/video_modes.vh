// Declares the VGA_* (640x480) and SVGA_* (800x600) timing constants. Include it inside a module.
/* verilator lint_off UNUSED */  // no module needs all of them
localparam
`include "video/video_mode_table.vh"
;
/* verilator lint_on UNUSED */
