#include "fuzz.h"
#include "homography/fit.h"

#include <assert.h>
#include <math.h>

void parse_fuzzed_file(const char *path)
{
    struct pairs pairs = pairs_read(path, true);
    struct matrix h = fit_homography(&pairs);
    for (int i = 0; i < 9; i++)
        assert(isfinite(h.m[i / 3][i % 3]));
}
