// Counts the colors of a ROM, for the summary.
#pragma once

#include "sheets.h"

// `pixels` has one word per pixel. Ignores alpha. Returns 0 with --quiet, which prints no summary.
size_t count_colors(const struct rom *pixels, const struct sheets *sheets);
