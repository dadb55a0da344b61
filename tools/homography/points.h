// Point files.
#pragma once

#include "matrix.h"

enum { MAX_POINTS = 100000 };

struct pair {
    struct point from, to; // (x, y) and (u, v)
    long line;
};

struct pairs {
    const char *path;
    struct pair *items; // to be freed
    int count;
};

// Rows of x,y,u,v; or, without `with_targets`, of x,y.
struct pairs pairs_read(const char *path, bool with_targets);
