// Numbers as spreadsheets write them in any locale.
#pragma once

#include <stdbool.h>

struct number {
    double value;
    char decimal_mark; // '.' or ',' as written or implied by the grouping; 0 if unknown
    bool is_ambiguous; // such as 1,234, read as 1.234: the mark could be grouping thousands
};

// Accepts 1234.5, 1234,5, 1.2e3, 1,234.5, 1.234,5, 1 234,5 and 1'234.5; no NaN, infinity or hex.
bool number_parse(const char *text, struct number *number);
