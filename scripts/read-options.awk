# Parses and validates the games' options; mk/options.mk runs it, and docs/games.md has the ranges.
#
# Arguments: options.vh files, the games' .v files, and game.mk settings as GAME:VARIABLE=VALUE.
# Prints DIRECTORY:OPTION=VALUE for each option, and DIRECTORY:INVALID=yes for a game with an error.
# With -v report=DIRECTORY it prints that game's errors instead, and exits 1 if there are any.

BEGIN {
    MAX_MAP_PX = 2048  # tile_layer.v has 11-bit coordinates; a tile is shown at twice its size
    declare_number("GAME_TEXT_DIGITS", 1, 32)
    declare_number("GAME_VOICES", 2, 32)
    declare_number("GAME_TILES", 8, 16)
    declare_number("GAME_MAP_COLUMNS", 1, MAX_MAP_PX / 16, "GAME_TILES")
    declare_number("GAME_MAP_ROWS", 1, MAX_MAP_PX / 16, "GAME_TILES")
    declare_number("GAME_MAP_BITS", 1, 16, "GAME_TILES")
    declare_flag("GAME_MAP_PICTURE", "GAME_TILES")
    declare_flag("GAME_SOUND_PITCH", "GAME_VOICES")
    declare_flag("GAME_SOUND_CONTROL", "GAME_VOICES")
    declare_all("flag", "GAME_STRETCH GAME_SPRITES GAME_POINTER GAME_ANALOG GAME_CARD GAME_PANEL")
    declare_all("name", "GAME GAME_NAME")
    declare_all("reserved", "GAME_MENU GAME_SHELF GAME_VH")

    for (argument = 1; argument < ARGC; argument++) read_argument(ARGV[argument])
    for (game_index = 1; game_index <= game_count; game_index++) validate_game(games[game_index])
    if (report == "") print_options()
    exit report in invalid
}

function declare_all(option_kind, names,    list, count, i) {
    count = split(names, list, " ")
    for (i = 1; i <= count; i++) kind[list[i]] = option_kind
}

function declare_flag(name, required_option) {
    kind[name] = "flag"
    requires[name] = required_option
}

function declare_number(name, low, high, required_option) {
    kind[name] = "number"
    requires[name] = required_option
    minimum[name] = low
    maximum[name] = high
}

function report_error(directory, location, message) {
    invalid[directory] = 1
    if (directory == report) print location ": error: " message
}

function trim_spaces(text) {
    gsub(/^[ \t]+|[ \t\r]+$/, "", text)
    return text
}

# ---- Parsing ----

function read_argument(text,    directory, equals) {
    if (text !~ /^rtl\//) {
        equals = index(text, "=")
        setting["rtl/games/" substr(text, 1, equals - 1)] = trim_spaces(substr(text, equals + 1))
        return
    }
    directory = text
    sub(/\/[^\/]*$/, "", directory)
    if (text == directory "/options.vh") games[++game_count] = directory
    read_source(directory, text)
}

# Returns `line` without its comments. `in_comment` carries a block comment to the next line.
function strip_comments(line,    code, token) {
    for (code = ""; ; ) {
        if (in_comment) {
            if (!match(line, /\*\//)) return code
            line = " " substr(line, RSTART + 2)
            in_comment = 0
        }
        if (!match(line, /\/\/|\/\*|"([^"\\]|\\.)*"/)) return code line
        token = substr(line, RSTART, RLENGTH)
        code = code substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        if (token == "//") return code
        if (token == "/*") in_comment = 1
        else code = code token
    }
}

# Records the macros that `path` defines and uses, then reads the game's headers that it includes.
function read_source(directory, path,    line, line_number, code, location, token, name, guard,
                     depth, guard_depth, headers, header_count, i) {
    if (path in visited) return
    visited[path] = 1
    in_comment = 0
    while ((getline line <path) > 0) {
        line_number++
        if (!in_comment && line !~ /`|\/\*/) continue
        location = path ":" line_number
        code = strip_comments(line)
        while (match(code, /`[A-Za-z_][A-Za-z0-9_$]*/)) {
            token = substr(code, RSTART + 1, RLENGTH - 1)
            code = substr(code, RSTART + RLENGTH)
            name = match(code, /^[ \t]+[A-Za-z_][A-Za-z0-9_$]*/) ? trim_spaces(substr(code, 1, RLENGTH)) : ""
            if (token == "define") {
                if (name == guard && depth == 1) guard_depth = 1  # an include guard is always true
                record_definition(directory, location, name, trim_spaces(substr(code, RLENGTH + 1)),
                                  depth > guard_depth, line ~ /^[ \t]*`define/)
            } else if (token == "undef" && name in kind) {
                report_error(directory, location, "`undef " name " is not supported; remove its `define instead")
            } else if (token == "include" && match(code, /"[^"]+"/)) {
                headers[++header_count] = directory "/" substr(code, RSTART + 1, RLENGTH - 2)
            } else {
                if (token ~ /^(else|elsif|endif)$/ && depth == 1) guard_depth = 0
                depth += (token ~ /^ifn?def$/) - (token == "endif")
                referenced[directory, token ~ /^(ifn?def|elsif)$/ ? name : token] = 1
            }
            guard = token == "ifndef" ? name : ""
        }
    }
    close(path)
    for (i = 1; i <= header_count; i++) read_source(directory, headers[i])
}

function record_definition(directory, location, name, text, is_conditional, starts_line) {
    if (index(location, directory "/options.vh:") != 1) {
        if (name in kind && kind[name] != "reserved" && !((directory, name) in value))
            report_error(directory, location, name " must be defined in " directory "/options.vh")
        return
    }
    if (name in kind) {
        if (is_conditional)
            report_error(directory, location, name " is inside `ifdef or `ifndef, which make cannot evaluate")
        else if (!starts_line)
            report_error(directory, location, "`define " name " must start its line; remove the " \
                         "comment, directive or byte order mark before it")
        else if ((directory, name) in value && value[directory, name] != text)
            report_error(directory, location, name " is " text ", but " value[directory, name] " at " \
                         defined_at[directory, name])
    }
    if (!((directory, name) in value)) macros[directory, ++macro_count[directory]] = name
    value[directory, name] = text
    defined_at[directory, name] = location
}

# ---- Validation ----

function validate_game(directory,    game, i) {
    game = directory
    if (!sub(/^rtl\/games\//, "", game)) return  # the arcade's console
    if (!macro_count[directory])
        return report_error(directory, directory "/options.vh", "the file is missing or defines nothing")
    validate_names(directory, game)
    for (i = 1; i <= macro_count[directory]; i++) validate_macro(directory, macros[directory, i])
    if ((directory, "GAME_TILES") in value) {
        require_option(directory, "GAME_TILES", "GAME_MAP_COLUMNS")
        require_option(directory, "GAME_TILES", "GAME_MAP_ROWS")
        require_option(directory, "GAME_TILES", "GAME_MAP_BITS")
    }
    validate_settings(directory, game)
}

function reject_value(directory, name, expected,    text) {
    text = value[directory, name]
    report_error(directory, defined_at[directory, name],
                 name (text == "" ? " has no value" : " is " text) "; expected " expected)
}

function require_option(directory, name, required_option) {
    if (!((directory, required_option) in value))
        report_error(directory, defined_at[directory, name], name " requires " required_option ", which is not defined")
}

function validate_names(directory, game) {
    if (!((directory, "GAME") in value))
        report_error(directory, directory "/options.vh:1", "GAME is not defined; add `define GAME " game)
    else if (value[directory, "GAME"] !~ /^[A-Za-z_][A-Za-z0-9_$]*$/)
        reject_value(directory, "GAME", "the name of the game's module")
    if (!((directory, "GAME_NAME") in value))
        report_error(directory, directory "/options.vh:1", "GAME_NAME is not defined; add `define GAME_NAME \"" game "\"")
    else if (value[directory, "GAME_NAME"] != "\"" game "\"")
        reject_value(directory, "GAME_NAME", "\"" game "\", the name of the game's directory")
}

function validate_macro(directory, name) {
    if (!(name in kind)) {
        if (!((directory, name) in referenced)) validate_spelling(directory, name)
        return
    }
    if (kind[name] == "number")
        validate_number(directory, name)
    else if (kind[name] == "flag" && value[directory, name] !~ /^1?$/)
        reject_value(directory, name, "no value: any definition enables it, so remove the line to disable it")
    else if (kind[name] == "reserved" && (directory != "rtl/games/arcade" || name != "GAME_MENU"))
        report_error(directory, defined_at[directory, name], name " is reserved for the console; rename the macro")
    if (requires[name] != "" && !((directory, name) in referenced)) require_option(directory, name, requires[name])
}

function is_in_range(text, low, high) {
    return text ~ /^[0-9]+$/ && text + 0 >= low && text + 0 <= high
}

function validate_number(directory, name,    text, high, reason) {
    text = value[directory, name]
    high = maximum[name]
    if (name == "GAME_TILES") {
        if (text !~ /^0*(8|16)$/) reject_value(directory, name, "the decimal number 8 or 16")
        return
    }
    if (name ~ /^GAME_MAP_(COLUMNS|ROWS)$/) {
        if (get_number(directory, "GAME_TILES") == 16) high /= 2
        reason = " (at most " MAX_MAP_PX " screen pixels, at " MAX_MAP_PX / high " per tile)"
    }
    if (!is_in_range(text, minimum[name], high))
        reject_value(directory, name, "a decimal number from " minimum[name] " to " high reason)
}

# Returns the number of insertions, deletions and adjacent transpositions that turn `a` into `b`.
function get_edit_distance(a, b,    cost, i, j, best) {
    for (i = 0; i <= length(a); i++)
        for (j = 0; j <= length(b); j++) {
            if (!i || !j) best = i + j
            else if (substr(a, i, 1) == substr(b, j, 1)) best = cost[i - 1, j - 1]
            else best = 1 + (cost[i - 1, j] < cost[i, j - 1] ? cost[i - 1, j] : cost[i, j - 1])
            if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1) &&
                cost[i - 2, j - 2] + 1 < best) best = cost[i - 2, j - 2] + 1
            cost[i, j] = best
        }
    return cost[length(a), length(b)]
}

# An unreferenced macro is a misspelling if it has the form of an undefined option and nearly its name.
# Short names get a smaller tolerance, so that GAME_LIVES and GAME_HARD remain the game's own.
function validate_spelling(directory, name,    option, macro_kind) {
    macro_kind = value[directory, name] == "" ? "flag" : value[directory, name] ~ /^[0-9]+$/ ? "number" : ""
    for (option in kind)
        if (kind[option] == macro_kind && !((directory, option) in value) &&
            get_edit_distance(toupper(name), option) <= (length(option) < 12 ? 1 : 2))
            report_error(directory, defined_at[directory, name],
                         name " is not an option, and the game does not use it; did you mean " option "?")
}

function reject_setting(directory, game, variable, expected,    path, line, line_number, location) {
    location = path = directory "/game.mk"
    while ((getline line <path) > 0) {
        line_number++
        if (line !~ /^[ \t]*#/ && index(line, game "_" variable)) location = path ":" line_number
    }
    close(path)
    report_error(directory, location, game "_" variable " is " setting[directory ":" variable] "; expected " expected)
}

function validate_settings(directory, game,    rate_hz) {
    rate_hz = setting[directory ":SAMPLE_HZ"]
    if (rate_hz != "" && !is_in_range(rate_hz, 1000, 24000))
        reject_setting(directory, game, "SAMPLE_HZ", "a decimal number from 1000 to 24000")
    if (setting[directory ":ICE40_WIDE"] !~ /^(yes|no)?$/)
        reject_setting(directory, game, "ICE40_WIDE", "yes or no")
    if (setting[directory ":KEEP_INDICES"] !~ /^(yes|no)?$/)
        reject_setting(directory, game, "KEEP_INDICES", "yes or no")
    if (setting[directory ":HIGH_UNIT"] !~ /^(points|tenths)?$/)
        reject_setting(directory, game, "HIGH_UNIT", "points or tenths")
    if ((directory, "GAME_VOICES") in value && (" " setting[directory ":HEADERS"] " ") !~ / sounds /)
        report_error(directory, defined_at[directory, "GAME_VOICES"], "GAME_VOICES requires $(call sound_roms," \
                     game ") in " directory "/game.mk, after any " game "_HEADERS :=")
}

# ---- Output ----

# Returns 0 for a missing or malformed value, so that make can still parse an invalid game's rules.
function get_number(directory, name) {
    return (directory, name) in value && value[directory, name] ~ /^[0-9]+$/ ? value[directory, name] + 0 : 0
}

function print_options(    i, directory, name, tile_px) {
    for (i = 1; i <= game_count; i++) {
        directory = games[i]
        for (name in kind)
            if (name != "GAME" && (directory, name) in value)
                print directory ":" substr(name, 6) "=" (kind[name] == "number" ? get_number(directory, name) : "yes")
        tile_px = get_number(directory, "GAME_TILES")
        if (tile_px)
            print directory ":MAP_SIZE=" tile_px * get_number(directory, "GAME_MAP_COLUMNS") "x" \
                  tile_px * get_number(directory, "GAME_MAP_ROWS")
        if (directory in invalid) print directory ":INVALID=yes"
    }
}
