// One entry of a table, correctly rounded at any width.
#pragma once

#include <gmp.h>

enum function { SINE, COSINE, ARCTANGENT, RECIPROCAL };

// Sets `entry` to the integer nearest scale * f, a tie going away from zero, where f is
//   sin(2 pi i / n),  cos(2 pi i / n),  atan(i / n) / 45 degrees,  or  1 / i (1 when i is 0).
void compute_entry(mpz_t entry, enum function function, unsigned long i, unsigned long n,
                   const mpz_t scale);
