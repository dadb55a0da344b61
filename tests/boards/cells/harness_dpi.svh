// The functions of board_harness.cpp that the cell and device models call. Times are in picoseconds.
`ifndef HARNESS_DPI
`define HARNESS_DPI
import "DPI-C" function int harness_add_clock(input real hz, input bit skewed);  // returns its index
import "DPI-C" function void harness_skip_periods();  // the clock that has just had an edge skips 500 periods
import "DPI-C" function real harness_get_time();
import "DPI-C" function void harness_report(input string text);
import "DPI-C" function int harness_read_flash(input int address);

`ifdef OSCILLATOR_HZ
`define CLOCK(n)  harness.clocks[n]
`define PLLS_LOCK harness.plls_lock
`else  // lint, without a harness
`define NO_HARNESS
`define OSCILLATOR_HZ 0.0
`define CLOCK(n)  n[0]
`define PLLS_LOCK 1'b1
`endif
`endif
