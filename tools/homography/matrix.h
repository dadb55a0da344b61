// A homography: (u w, v w, w) = H (x, y, 1). Its sign is chosen so that w is positive on the
// visible side of the horizon.
#pragma once

#include <stdbool.h>

struct point {
    double x, y;
};

struct matrix {
    double m[3][3];
};

static inline double matrix_compute_w(const struct matrix *h, struct point p)
{
    return h->m[2][0] * p.x + h->m[2][1] * p.y + h->m[2][2];
}

// Whichever side of the horizon the point is on.
static inline struct point matrix_project(const struct matrix *h, struct point p)
{
    double w = matrix_compute_w(h, p);
    return (struct point){ (h->m[0][0] * p.x + h->m[0][1] * p.y + h->m[0][2]) / w,
                           (h->m[1][0] * p.x + h->m[1][1] * p.y + h->m[1][2]) / w };
}

// Whether the point is on the visible side, and farther from the horizon than the rounding error.
bool matrix_is_visible(const struct matrix *h, struct point p);

// Keeps the meaning of w's sign.
struct matrix matrix_invert(const struct matrix *h);
