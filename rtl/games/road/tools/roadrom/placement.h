#pragma once

#include "curve.h"

// Translates the curve to the center of the ground grid, with its start on a whole polyline unit.
// Fails if it does not fit.
void center_curve(struct curve *curve);
