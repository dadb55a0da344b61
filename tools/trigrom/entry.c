// Ziv's strategy: the value is computed with guard bits, and again with more while it is too near
// a tie to round. True ties, such as sin 30 degrees with an odd scale, come out of MPFR exactly.
#include "entry.h"

#include <mpfr.h>
#include <stdbool.h>

// The error is under 2^ERROR_BITS units of the last guard bit.
enum { INITIAL_GUARD_BITS = 24, ERROR_BITS = 4, INDEX_BITS = 32 };

// Returns whether the value is exact.
static bool evaluate_function(mpfr_t value, enum function function, unsigned long i,
                              unsigned long n, const mpz_t scale)
{
    if (function == RECIPROCAL) {
        mpfr_set_z(value, scale, MPFR_RNDN);
        return mpfr_div_ui(value, value, i ? i : 1, MPFR_RNDN) == 0;
    }
    MPFR_DECL_INIT(numerator, INDEX_BITS);
    MPFR_DECL_INIT(denominator, INDEX_BITS);
    mpfr_set_ui(numerator, i, MPFR_RNDN);
    mpfr_set_ui(denominator, n, MPFR_RNDN);
    int rounding = function == SINE     ? mpfr_sinu(value, numerator, n, MPFR_RNDN)
                   : function == COSINE ? mpfr_cosu(value, numerator, n, MPFR_RNDN)
                                        : mpfr_atan2u(value, numerator, denominator, 8, MPFR_RNDN);
    return mpfr_mul_z(value, value, scale, MPFR_RNDN) == 0 && rounding == 0;
}

// Overwrites `value`.
static bool is_near_tie(mpfr_t value, long guard_bits)
{
    mpfr_frac(value, value, MPFR_RNDN);
    mpfr_abs(value, value, MPFR_RNDN);
    mpfr_sub_d(value, value, 0.5, MPFR_RNDN);
    return mpfr_zero_p(value) || mpfr_get_exp(value) <= ERROR_BITS - guard_bits;
}

void compute_entry(mpz_t entry, enum function function, unsigned long i, unsigned long n,
                   const mpz_t scale)
{
    bool is_decided = false;
    for (long guard_bits = INITIAL_GUARD_BITS; !is_decided; guard_bits *= 2) {
        mpfr_t value, rounded;
        mpfr_inits2((long)mpz_sizeinbase(scale, 2) + guard_bits, value, rounded, (mpfr_ptr)NULL);
        bool is_exact = evaluate_function(value, function, i, n, scale);
        mpfr_round(rounded, value);
        mpfr_get_z(entry, rounded, MPFR_RNDN);
        is_decided = is_exact || !is_near_tie(value, guard_bits);
        mpfr_clears(value, rounded, (mpfr_ptr)NULL);
    }
}
