# Builds BOARD.bit. UNTRIED.
#   vivado -mode batch -source vivado.tcl -tclargs BOARD
array set parts {basys3 xc7a35tcpg236-1 ego1 xc7a35tcsg324-1}
set board [lindex $argv 0]
if {![info exists parts($board)]} {
    error "unknown BOARD \"$board\" after -tclargs; expected one of: [array names parts]"
}

# The ROM paths are relative to this directory.
cd [file dirname [file normalize [info script]]]

set file_list [open files.txt]
foreach file [read $file_list] {
    read_verilog $file
}
close $file_list
read_xdc $board.xdc

synth_design -top $board -part $parts($board) -include_dirs .
opt_design
place_design
route_design
report_timing_summary -file $board.timing.txt
write_bitstream -force $board.bit
