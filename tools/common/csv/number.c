#include "number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH = 400 };

static const char DIGITS[] = "0123456789";

// Copies the text with the Unicode minus sign, spaces and apostrophe replaced by ASCII.
static bool normalize_punctuation(const char *text, char ascii[MAX_LENGTH])
{
    static const struct {
        const char *unicode;
        char ascii;
    } REPLACEMENTS[] = {
        { "\u2212", '-' }, { "\u00a0", ' ' }, { "\u202f", ' ' }, { "\u2019", '\'' }
    };
    if (strlen(text) >= MAX_LENGTH)
        return false;
    while (*text) {
        size_t length = 1;
        *ascii = *text;
        for (size_t i = 0; *text & 0x80 && i < sizeof REPLACEMENTS / sizeof *REPLACEMENTS; i++) {
            if (strncmp(text, REPLACEMENTS[i].unicode, strlen(REPLACEMENTS[i].unicode)) == 0) {
                *ascii = REPLACEMENTS[i].ascii;
                length = strlen(REPLACEMENTS[i].unicode);
            }
        }
        text += length;
        ascii++;
    }
    *ascii = '\0';
    return true;
}

// Counts the groups of three digits after a first one of up to three, and finds their end.
static int count_groups(char *digits, char **end)
{
    size_t leading_digit_count = strspn(digits, DIGITS);
    char mark = digits[leading_digit_count];
    int group_count = 0;
    *end = digits + leading_digit_count;
    if (leading_digit_count >= 1 && leading_digit_count <= 3 && *digits != '0' && mark &&
        strchr(".,' ", mark))
        for (; **end == mark && strspn(*end + 1, DIGITS) == 3; *end += 4)
            group_count++;
    return group_count;
}

bool number_parse(const char *text, struct number *number)
{
    char ascii[MAX_LENGTH], *end;
    if (!normalize_punctuation(text, ascii))
        return false;
    *number = (struct number){ 0 };

    char *digits = ascii + (*ascii == '-' || *ascii == '+');
    int group_count = count_groups(digits, &end);
    char *first_mark = digits + strspn(digits, DIGITS);
    char other_mark = *first_mark == '.' ? ',' : *first_mark == ',' ? '.' : '\0';
    if (group_count == 1 && other_mark && *end != other_mark) {
        number->is_ambiguous = !*end;
    } else if (group_count) {
        if (*end == *first_mark)
            return false;
        number->decimal_mark = other_mark;
        for (char *mark = end - 4; group_count--; mark -= 4)
            memmove(mark, mark + 1, strlen(mark));
    }

    char *mark = strpbrk(digits, ".,");
    if (mark) {
        number->decimal_mark = *mark;
        *mark = '.';
    }
    if (ascii[strspn(ascii, "0123456789+-.eE")])
        return false;
    number->value = strtod(ascii, &end);
    return end > ascii && !*end && isfinite(number->value);
}
