# Writes the captions of the menu's cards in the text.txt format, for the layout of arcade_grid.vh.
# Input: one line per game, with its name and, optionally, the unit of its high score.

BEGIN {
    CARDS_PER_ROW = 3
    CARDS_PER_PAGE = 6
    CAPTION_WIDTH = 12    # characters
    DIGITS_PER_SCORE = 4
    # The text row of the names, for each position of a row of cards.
    UPPER_TEXT_ROW = 13
    SINGLE_TEXT_ROW = 18
    LOWER_TEXT_ROW = 24
}

# Returns `name` truncated to CAPTION_WIDTH, or centered in it.
function format_name(name,    indent) {
    gsub(/[^A-Za-z0-9]/, " ", name)
    name = substr(name, 1, CAPTION_WIDTH)
    indent = substr("      ", 1, int((CAPTION_WIDTH - length(name)) / 2))
    return sprintf("%-" CAPTION_WIDTH "s", indent name)
}

# Returns the text for the high score whose lowest digit is `low_digit`. It displays CAPTION_WIDTH wide.
function format_high_score(low_digit, unit) {
    if (unit == "tenths")
        return sprintf(" BEST {%d:%d zeros}.{%d zeros} ", low_digit + 3, low_digit + 1, low_digit)
    return sprintf(" BEST  {%d:%d zeros} ", low_digit + 3, low_digit)
}

{
    card = NR - 1
    row = int(card / CARDS_PER_ROW)
    separator = card % CARDS_PER_ROW ? " " : ""
    names[row] = names[row] separator format_name($1)
    scores[row] = scores[row] separator format_high_score(DIGITS_PER_SCORE * (card % CARDS_PER_PAGE), $2)
}

END {
    for (row = 0; row in names; row++) {
        text_row = row % 2 ? LOWER_TEXT_ROW : (row + 1) in names ? UPPER_TEXT_ROW : SINGLE_TEXT_ROW
        printf "page %d\n", row / 2
        printf "%d centre \"%s\"\n", text_row, names[row]
        printf "%d centre gold \"%s\"\n", text_row + 1, scores[row]
    }
    if (NR > CARDS_PER_PAGE)
        print "page 0\n27 33 gold \"MORE >\"\npage 1\n27 33 gold \"< BACK\""
}
