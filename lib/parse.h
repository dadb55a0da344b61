// Parsers for single tokens: numbers, sizes, keywords and file extensions.
#pragma once

#include <stdbool.h>

enum { MAX_SIDE_PX = 16384 };

struct size {
    int width, height;
};

// Parses decimal digits, without sign or white space, in min..max. On failure *value is unchanged.
bool parse_unsigned(const char *text, long min, long max, long *value);

// The same with an optional + or -.
bool parse_signed(const char *text, long min, long max, long *value);

// Parses WxH, with sides of 1..MAX_SIDE_PX. On failure *size is unchanged.
bool parse_size(const char *text, struct size *size);

// The index of `text` in the NULL-terminated `names`, ignoring case; -1 if it is absent.
int find_name(const char *text, const char *const *names);

// The text after the last dot of the file name in `path`; "" if there is no dot.
const char *get_extension(const char *path);

// Ignores case.
bool has_extension(const char *path, const char *extension);

// Removes white space, including no-break spaces, from both ends, in place.
char *trim_whitespace(char *string);
