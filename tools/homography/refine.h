#pragma once

#include "points.h"

// The sum over the pairs of the squared distance from H (x, y) to (u, v).
double compute_squared_error(const struct matrix *h, const struct pairs *pairs);

// Moves H to the nearest minimum of that sum. H and the points must be of about unit size.
void refine_homography(struct matrix *h, const struct pairs *pairs);
