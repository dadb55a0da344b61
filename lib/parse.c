#include "parse.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\xc2\xa0"

// Parses decimal digits in min..max. Returns the text that follows them, or NULL.
static const char *parse_digits(const char *text, long min, long max, long *value)
{
    if (*text < '0' || *text > '9')
        return NULL;
    char *end;
    errno = 0;
    *value = strtol(text, &end, 10);
    return errno || *value < min || *value > max ? NULL : end;
}

bool parse_unsigned(const char *text, long min, long max, long *value)
{
    long parsed;
    const char *end = parse_digits(text, min, max, &parsed);
    if (!end || *end)
        return false;
    *value = parsed;
    return true;
}

bool parse_signed(const char *text, long min, long max, long *value)
{
    bool is_negative = *text == '-';
    long magnitude;
    if (!parse_unsigned(text + (is_negative || *text == '+'), 0, LONG_MAX, &magnitude))
        return false;
    long parsed = is_negative ? -magnitude : magnitude;
    if (parsed < min || parsed > max)
        return false;
    *value = parsed;
    return true;
}

bool parse_size(const char *text, struct size *size)
{
    long width, height;
    const char *separator = parse_digits(text, 1, MAX_SIDE_PX, &width);
    if (!separator || (*separator != 'x' && *separator != 'X') ||
        !parse_unsigned(separator + 1, 1, MAX_SIDE_PX, &height))
        return false;
    *size = (struct size){ (int)width, (int)height };
    return true;
}

int find_name(const char *text, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (strcasecmp(text, names[i]) == 0)
            return i;
    return -1;
}

const char *get_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

bool has_extension(const char *path, const char *extension)
{
    return strcasecmp(get_extension(path), extension) == 0;
}

char *trim_whitespace(char *string)
{
    char *end = string + strlen(string);
    for (;;) {
        bool has_two_bytes = end - string >= 2;
        if (string < end && isspace((unsigned char)*string))
            string++;
        else if (string < end && isspace((unsigned char)end[-1]))
            end--;
        else if (has_two_bytes && memcmp(string, NO_BREAK_SPACE, 2) == 0)
            string += 2;
        else if (has_two_bytes && memcmp(end - 2, NO_BREAK_SPACE, 2) == 0)
            end -= 2;
        else
            break;
    }
    *end = '\0';
    return string;
}
