# Turns the log of Yosys's `read_verilog -ppdump` into standard Verilog, for scripts/preprocess-game.
# Variables: `game`, the suffix of game_adapter; `depfile`, which gets the included files.
# The exit status is 1 if the log has no complete dump.

# `level` is 1 on entering a header, 2 on returning from one, and otherwise 0.
# At depth 1 is preprocess-game's own list of files.
function print_line_directive(level) {
    if (depth > 1) printf "`line %d %s %d\n", line_number[depth], path[depth], level
}

/^-- Verilog code after preprocessor --$/ { in_dump = 1; next }
/^-- END OF DUMP --$/                     { is_complete = 1; exit }
!in_dump                                  { next }

match($0, /`file_push "/) {
    if (RSTART > 1) print substr($0, 1, RSTART - 1)
    path[++depth] = substr($0, RSTART + RLENGTH - 1)
    line_number[depth] = 1
    print_line_directive(depth > 2)
    if (depth > 1) print ": " substr(path[depth], 2, length(path[depth]) - 2) >>depfile
    next
}
/^`file_pop/ {
    depth--
    print_line_directive(2)
    next
}
{
    if (match($0, /`file_notfound [^ ]+/))
        $0 = "`include \"" substr($0, RSTART + 15, RLENGTH - 15) "\""
    gsub(/__ROM_FOLDER__/, "`ROM_FOLDER")
    sub(/^module game_adapter /, "/* verilator lint_off DECLFILENAME */ module game_adapter_" game " ")
    print
    line_number[depth]++
}

END { exit !is_complete }
