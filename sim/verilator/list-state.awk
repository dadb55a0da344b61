# Reads Verilator's Vsim___024root.h, then its .cpp files, and prints STATE(member, name, rank) for
# each data member that can change at run time; that is all but the ROMs.
# `rank` is 0 for a temporary of Verilator's. Otherwise it is higher the better `name` serves in a
# message: a register outranks a wire, and the game's signals outrank the console's.

function get_verilog_name(member,    name) {
    name = member
    gsub(/__DOT__/, ".", name); gsub(/__BRA__/, "[", name); gsub(/__KET__/, "]", name)
    gsub(/__05F/, "_", name); sub(/__Vcell(inp|out)__/, "", name); gsub(/__/, ".", name)
    if (sub(/^sim_top\.console\.cartridge\.game\./, "", name)) return "GAME_NAME \"." name "\""
    sub(/^sim_top\./, "", name)
    if (sub(/_slot\.cartridge\.game\./, ".", name)) sub(/^[^]]*\]\.(genblk[0-9]+\.)*/, "", name)
    return "\"" name "\""
}

function mark_written(member) {
    is_written[member] = 1
    if (is_settle_code) is_wire[member] = 1
}

# A statement writes the member that it starts with. A call of the runtime may write any argument.
function scan_statement(text,    is_call, member) {
    is_call = text ~ /^VL_|\.commit\(/
    while (match(text, /vlSelf(->|Ref\.)[A-Za-z0-9_]+/) && (is_call || RSTART == 1)) {
        member = substr(text, RSTART, RLENGTH)
        text = " " substr(text, RSTART + RLENGTH)
        sub(/^vlSelf(->|Ref\.)/, "", member)
        mark_written(member)
    }
}

FILENAME ~ /\.h$/ {
    if ($1 ~ /^VL_(IN|OUT)/) {
        split($1, parts, /[(,]/)
        members[++member_count] = parts[2]
    } else if ($1 ~ /^([CSIQ]Data|VlWide|VlUnpacked|double)/ && $0 !~ /std::|__Vm_traceActivity/) {
        sub(/;.*/, "")
        members[++member_count] = $NF
        is_array[$NF] = $1 ~ /^VlUnpacked/
    }
    next
}

# Of the start-up code in the *Slow.cpp files, only the combinational logic ("stl") counts.
/^[A-Za-z].*\{$/ { is_settle_code = /_stl/ }
FILENAME ~ /Slow/ && !is_settle_code || /^ *(\/\/|#)/ { next }
{
    sub(/^ +/, "")
    statement = statement $0
    if (/; *$/) scan_statement(statement)
    if (/[;{}] *$/) statement = ""
}

END {
    for (i = 1; i <= member_count; i++) {
        member = members[i]
        if (is_array[member] && !is_written[member]) continue
        rank = member ~ /^__V/ ? 0 : 1 + 2 * !is_wire[member] + (member ~ /__game__/)
        printf "STATE(%s, %s, %d)\n", member, get_verilog_name(member), rank
    }
}
