#pragma once

#include "curve.h"

// Fails, with the line number in the CSV file, if the curve crosses itself, has a radius smaller
// than its width, has too little clearance from itself, or is shorter than MIN_LENGTH_M.
void validate_curve(const struct curve *curve);
