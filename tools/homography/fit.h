#pragma once

#include "points.h"

// The homography with the least reprojection error. Fails, with the reason, if the points are
// degenerate. Its last entry is 1, or -1 if (0, 0) is beyond the horizon. If (0, 0) is on the
// horizon, w is 1 at the points' centroid instead.
struct matrix fit_homography(const struct pairs *pairs);
