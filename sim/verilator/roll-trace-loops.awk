# Verilator writes one trace call for each word of a memory, which for a ROM takes too long to
# compile. This copies its C++, and replaces each run of such calls with one loop:
#
#   bufp->chgSData(oldp+7,(words[0]),12);  bufp->chgSData(oldp+8,(words[1]),12);  ...

function parse_number(text,    value, i) {
    if (text !~ /^0x/) return text + 0
    for (i = 3; i <= length(text); i++) value = 16 * value + index("123456789abcdef", substr(text, i, 1))
    return value
}

function flush_run() {
    if (run_length == 1) print first_statement
    if (run_length > 1)
        printf "for (int i = 0; i < %d; i++) %s%d+%d*i%s[%d+%d*i]%s\n", run_length, run_head,
            first_code, code_stride, run_middle, first_word, word_stride, run_tail
    run_length = 0
}

/^ *bufp->/ {
    statement = $0
    while (statement !~ /;$/ && (getline) > 0) statement = statement $0
    $0 = statement
    gsub(/ +\[/, "[")
}

!/^ *bufp->[A-Za-z]+\(oldp\+[0-9]+,.*\[(0x)?[0-9a-f]+U?\]\)[,0-9]*\);$/ { flush_run(); print; next }

{
    match($0, /oldp\+[0-9]+/)
    head = substr($0, 1, RSTART + 4)
    code = substr($0, RSTART + 5, RLENGTH - 5) + 0
    rest = substr($0, RSTART + RLENGTH)
    match(rest, /\[[^][]*\]\)[,0-9]*\);$/)
    middle = substr(rest, 1, RSTART - 1)
    split(substr(rest, RSTART + 1), parts, /U?\]/)
    word = parse_number(parts[1])
    tail = parts[2]

    is_same_call = run_length > 0 && head == run_head && middle == run_middle && tail == run_tail
    if (is_same_call && run_length == 1) {
        code_stride = code - first_code
        word_stride = word - first_word
    }
    if (!is_same_call || code != first_code + run_length * code_stride ||
        word != first_word + run_length * word_stride) {
        flush_run()
        first_statement = $0; first_code = code; first_word = word
        run_head = head; run_middle = middle; run_tail = tail
    }
    run_length++
}

END { flush_run() }
