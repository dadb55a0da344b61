#pragma once

#include "common/rom.h"

// Decodes the ground ROM to a PNG file: one map for each track, side by side, with north up.
void write_preview(const struct rom *ground, const char *path);
