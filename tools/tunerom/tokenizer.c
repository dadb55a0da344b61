#include "tokenizer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int get_separator_length(const char *text)
{
    if (strncmp(text, "\xc2\xa0", 2) == 0) // a no-break space
        return 2;
    return *text && strchr(" \t,|=", *text);
}

char *next_token(char **line)
{
    char *token = *line;
    while (get_separator_length(token))
        token += get_separator_length(token);
    if (*token == '\0' || *token == '#')
        return NULL;

    char *end = token;
    while (*end && !get_separator_length(end))
        end++;
    *line = end + get_separator_length(end);
    *end = '\0';
    return token;
}

bool equals_ignoring_case(const char *first, const char *second)
{
    return strcasecmp(first, second) == 0;
}

bool parse_quantity(const char *token, const char *unit, double *number)
{
    static const char digits[] = "0123456789";
    const char *end = token + strspn(token, digits);
    if (end == token)
        return false;
    if (*end == '.')
        end += 1 + strspn(end + 1, digits);
    if (*end && !equals_ignoring_case(end, unit))
        return false;
    *number = strtod(token, NULL);
    return true;
}

bool parse_frequency(const char *token, double *hz)
{
    size_t length = strlen(token);
    if (length > 2 && equals_ignoring_case(token + length - 2, "hz"))
        return parse_quantity(token, "hz", hz);

    static const int semitones_from_a[] = { 0, 2, -9, -7, -5, -4, -2 }; // an octave starts at C
    int letter = toupper((unsigned char)*token++);
    if (letter < 'A' || letter > 'G')
        return false;
    int semitones = semitones_from_a[letter - 'A'];
    if (*token == '#' || *token == 'b' || *token == 'B')
        semitones += *token++ == '#' ? 1 : -1;
    if (!isdigit((unsigned char)token[0]) || token[1] != '\0')
        return false;
    *hz = 440 * exp2(token[0] - '4' + semitones / 12.0);
    return true;
}

bool is_identifier(const char *token)
{
    if (!isalpha((unsigned char)*token))
        return false;
    while (isalnum((unsigned char)*token) || *token == '_')
        token++;
    return *token == '\0';
}
