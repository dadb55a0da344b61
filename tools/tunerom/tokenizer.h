// Splits a line of sounds.txt into tokens, and parses their values.
#pragma once

#include <stdbool.h>

// The length in bytes of the separator at the start of `text`, or 0.
int get_separator_length(const char *text);

// Splits the next token from *line, in place; NULL at the end of the line or at a comment.
// Blanks, commas, | and = separate tokens. A token that starts with # begins a comment.
char *next_token(char **line);

bool equals_ignoring_case(const char *first, const char *second);

// Parses digits, an optional fraction and an optional `unit`. On failure *number is unchanged.
bool parse_quantity(const char *token, const char *unit, double *number);

// A note's name, such as C4, F#5 or Bb3, or a frequency, such as 440Hz. A4 is 440 Hz.
bool parse_frequency(const char *token, double *hz);

// A letter, then letters, digits and underscores.
bool is_identifier(const char *token);
