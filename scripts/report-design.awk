# Turns the logs of scripts/check-design into lines of the form FILE:LINE: SEVERITY: MESSAGE.
#
# Variables: `logs` and `directory`, the directories of the logs and of the game; `rejected`, 1 if
# Yosys rejected the design. Arguments: the design's Verilog files and headers.

BEGIN {
    GAME_SCOPE = "\\cartridge.game."
    for (argument = 1; argument < ARGC; argument++)
        if (directory != "" && index(ARGV[argument], directory "/") == 1)
            game_files[++game_file_count] = ARGV[argument]

    read_netlist(logs "/netlist")
    read_check(logs "/all_logic", "warning")
    if (rejected) read_check(logs "/used_logic", "error")
    for (problem_index = 1; problem_index <= problem_count; problem_index++)
        print_problem(problems[problem_index])
    print_verilator_warnings(logs "/verilator")
    if (rejected && !error_count) print_byte_order_marks()
    if (rejected && !error_count) print_yosys_errors()
    exit
}

function print_message(location, severity, message) {
    print location ": " severity ": " message
    reported[location] = 1
    error_count += severity == "error"
}

# ---- Locations in the game's files ----

# Returns the first FILE:LINE in `text` that belongs to the game, or "".
function extract_location(text,    start) {
    start = index(text, directory "/")
    text = substr(text, start)
    return directory != "" && start && match(text, /^[^:|]+:[1-9][0-9]*/) ? substr(text, 1, RLENGTH) : ""
}

# Adds a line to `locations`, a sorted list that SUBSEP separates.
function add_location(locations, location,    list, count, i, result) {
    count = split(locations, list, SUBSEP)
    for (i = 1; i <= count; i++) {
        if (location == list[i]) return locations
        if (location != "" && get_line_number(location) < get_line_number(list[i])) {
            result = result SUBSEP location
            location = ""
        }
        result = result SUBSEP list[i]
    }
    return substr(result (location == "" ? "" : SUBSEP location), 2)
}

function get_line_number(location) {
    sub(/.*:/, "", location)
    return location + 0
}

# Adds to `locations` the lines of `path` that match `pattern`.
function search_file(locations, path, pattern,    line, line_number) {
    while ((getline line <path) > 0) {
        line_number++
        sub(/\/\/.*/, "", line)
        if ((" " line " ") ~ pattern) locations = add_location(locations, path ":" line_number)
    }
    close(path)
    return locations
}

function search_game(pattern,    i, list) {
    for (i = 1; i <= game_file_count; i++)
        if (split(search_file("", game_files[i], pattern), list, SUBSEP)) return list[1]
    return directory
}

# A port of the game is located at its `include, and one of a shared module at its instance.
function locate_wire(wire,    scope) {
    if (extract_location(source[wire]) != "") return extract_location(source[wire])
    scope = substr(wire, length(GAME_SCOPE) + 1)
    if (!sub(/\.[^.]*$/, "", scope)) return search_game("`include[ \t]*\"game_ports.vh\"")
    return search_game("[ \t)]" get_identifier(scope) "[ \t]*[(]")
}

function get_identifier(wire) {
    sub(/.*\./, "", wire)
    sub(/[^A-Za-z0-9_].*/, "", wire)
    return wire
}

# Yosys keeps no line for an assignment or a port connection, so those are found in the text.
function add_driver_location(locations, wire, cell,    path, name, instance) {
    if (extract_location(source[cell]) != "") return add_location(locations, extract_location(source[cell]))
    path = locate_wire(wire)
    if (!sub(/:[0-9]+$/, "", path)) return locations
    name = get_identifier(wire)
    instance = cell_input[cell]
    if (cell !~ /^\$flatten/ && instance != "")
        return search_file(locations, path, "[.]" get_identifier(instance) "[ \t]*[(]([^()]*[^A-Za-z0-9_])?" name "[^A-Za-z0-9_]")
    return search_file(locations, path, "[^A-Za-z0-9_.[]" name "[ \t]*([[][^=;]*]|[,}][^=;()<>!]*)?[ \t]*=[^=]")
}

# ---- Yosys ----

function add_problem(type, wire, severity,    problem) {
    problem = type SUBSEP wire
    if (!(problem in severities)) problems[++problem_count] = problem
    severities[problem] = severity
    return problem
}

# Reads the RTLIL of the game's wires and of the cells that drive them.
function read_netlist(path,    pending_source, cell, cell_type) {
    while ((getline <path) > 0) {
        if ($1 == "attribute") {
            if ($2 == "\\src") pending_source = $0
            continue
        }
        if ($1 == "wire") {
            source[$NF] = pending_source
            width[$NF] = $2 == "width" ? $3 : 1
        } else if ($1 == "cell") {
            cell_type = $2
            source[cell = $3] = pending_source
        } else if ($1 == "connect" && $2 == "\\A") {
            cell_input[cell] = $3
        } else if ($1 == "connect" && $2 == "\\Q" && cell_type ~ /latch/) {
            latch[add_problem("latch", $3 == "{" ? $4 : $3, rejected ? "error" : "warning")] = cell
        }
        pending_source = ""
    }
}

# Starts a problem from a message's "console.WIRE [BIT]". Returns "" if the wire is not the game's.
function add_wire_problem(type, wire, bit, severity,    problem) {
    sub(/^console\./, "", wire)
    sub(/:$/, "", wire)
    if (index(wire, GAME_SCOPE) != 1) return ""
    problem = add_problem(type, wire, severity)
    if (bit ~ /^\[/) bits[problem, severity, substr(bit, 2) + 0] = 1
    return problem
}

# Reads the output of `check`. Only a rejected design's loops count: optimization removes the others.
function read_check(path, severity,    problem, wire, in_loop) {
    while ((getline <path) > 0) {
        if (/^Warning/) {
            problem = ""
            in_loop = /found logic loop/ && severity == "error"
            if (/is used but has no driver/) add_wire_problem("undriven", $3, $4, severity)
            if (/multiple conflicting drivers/) problem = add_wire_problem("conflict", $6, $7, severity)
        } else if (in_loop && $1 == "wire" && index($2, GAME_SCOPE) == 1) {
            if (problem == "") problem = add_problem("loop", $2, severity)
            if (!((problem, $2) in seen)) details[problem] = details[problem] ", " get_name($2)
            seen[problem, $2] = 1
        } else if (!in_loop && problem != "" && $1 == "port" && !((problem, $5) in seen)) {
            seen[problem, $5] = 1
            wire = substr(problem, index(problem, SUBSEP) + 1)
            details[problem] = add_driver_location(details[problem], wire, $5)
        }
    }
}

function get_name(wire) {
    return index(wire, GAME_SCOPE) == 1 ? substr(wire, length(GAME_SCOPE) + 1) : wire
}

# Returns the wire's name, with the range of the affected bits unless that is all of them.
function describe_bits(problem, wire,    bit, low, high, count) {
    for (bit = 0; bit < width[wire]; bit++)
        if ((problem, severities[problem], bit) in bits) {
            if (!count++) low = bit
            high = bit
        }
    if (!count || count == width[wire]) return get_name(wire)
    return (count <= high - low ? "part of " : "") get_name(wire) "[" high (high > low ? ":" low : "") "]"
}

function print_problem(problem,    parts, wire, location, name, message) {
    split(problem, parts, SUBSEP)
    wire = parts[2]
    location = locate_wire(wire)
    name = describe_bits(problem, wire)
    if (parts[1] == "latch") {
        if (extract_location(source[latch[problem]]) != "") location = extract_location(source[latch[problem]])
        message = name " is a latch; assign it on every path through this always block"
    } else if (parts[1] == "loop") {
        message = "combinational loop through " substr(details[problem], 3)
    } else if (parts[1] == "conflict") {
        gsub(SUBSEP, " and ", details[problem])
        message = name " has multiple drivers" (details[problem] == "" ? "" : ", at " details[problem])
    } else {
        message = source[wire] ~ /game_ports\.vh/ ? "output port " name " is undriven" : name " is used but undriven"
    }
    print_message(location, severities[problem], message)
}

# Yosys takes one for the end of the file, and then reports only a missing module.
function print_byte_order_marks(    i) {
    for (i = 1; i <= game_file_count; i++)
        if (search_file("", game_files[i], "^ \357\273\277") != "")
            print_message(game_files[i] ":1", "error", "Yosys cannot read a byte order mark; save the file without one")
}

# For an error that the checks above do not explain, such as a construct that Yosys cannot read.
function print_yosys_errors(    path, location, message, process, warnings) {
    path = logs "/yosys"
    while ((getline <path) > 0 && !/ERROR: /) process = /using process/ ? $0 : ""
    location = extract_location(process)
    path = logs "/yosys_errors"
    while ((getline <path) > 0) {
        if (match($0, /:[0-9][-0-9.]*: ERROR: /))
            location = substr($0, 1, RSTART) (substr($0, RSTART + 1) + 0)
        if (sub(/.*ERROR: /, "")) message = $0
        else warnings = warnings $0 "\n"
    }
    sub(/:0$/, "", location)
    if (message ~ /check -assert/) printf "%s", warnings  # they are the problems that it counts
    print_message(location != "" ? location : directory != "" ? directory : "rtl/games", "error",
                  "Yosys cannot synthesize this design: " message)
}

# ---- Verilator ----

# Yosys's message about a line replaces Verilator's, except on widths.
function print_verilator_warnings(path,    code, location) {
    while ((getline <path) > 0) {
        if (!/^%Warning-(WIDTH[A-Z]*|SELRANGE|IMPLICIT|UNDRIVEN|LATCH|MULTIDRIVEN):/) continue
        code = substr($1, 10, length($1) - 10)
        location = extract_location($2)
        if (location == "" || (code !~ /^(WIDTH|SELRANGE)/ && location in reported)) continue
        sub(/^[^ ]+ [^ ]+ /, "")
        print location ": warning: " $0 " [" code "]"
    }
}
