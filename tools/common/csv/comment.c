#include "comment.h"

#include "number.h"

#include <ctype.h>
#include <string.h>

bool has_comment_prefix(const char *line)
{
    line += strspn(line, " \t\"");
    if (*line != '#')
        return strncmp(line, "```", 3) == 0;
    char after_code = line[1 + strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0")];
    return strncmp(line, "#N/A", 4) != 0 && after_code != '!' && after_code != '?';
}

void update_column_profile(struct column_profile *profile, const char *cell)
{
    struct number number;
    bool is_number = number_parse(cell, &number);
    profile->has_number |= is_number;
    profile->has_text |= *cell && !is_number;
    profile->has_unnumbered_cell |= !isdigit((unsigned char)*cell);
}

enum hash_row_kind classify_hash_row(const char *line, const char *label,
                                     struct column_profile profile, bool is_named_column)
{
    // A numeric column cannot hold a label, so this row is commented out.
    if (*label != '#' || (is_named_column && !profile.has_text))
        return HASH_ROW_COMMENT;

    // Among labels such as 1 and 3, "#2" may be the row 2 commented out.
    bool is_numbered_column = profile.has_number || !profile.has_unnumbered_cell;
    size_t space_count = strspn(label + 1, " \t");
    bool is_ordinal = isdigit((unsigned char)label[1 + space_count]) && !is_numbered_column;
    if (space_count > 0 && !is_ordinal)
        return HASH_ROW_COMMENT;
    bool is_quoted = line[strspn(line, " \t")] == '"';
    return is_quoted || (is_ordinal && space_count == 0) ? HASH_ROW_DATA : HASH_ROW_AMBIGUOUS;
}
