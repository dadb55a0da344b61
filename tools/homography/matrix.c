#include "matrix.h"

#include <math.h>

bool matrix_is_visible(const struct matrix *h, struct point p)
{
    double terms = fabs(h->m[2][0] * p.x) + fabs(h->m[2][1] * p.y) + fabs(h->m[2][2]);
    return matrix_compute_w(h, p) > 1e-12 * terms;
}

static long double compute_cofactor(const struct matrix *h, int row, int column)
{
    const double *a = h->m[(row + 1) % 3], *b = h->m[(row + 2) % 3];
    int left = (column + 1) % 3, right = (column + 2) % 3;
    return (long double)a[left] * b[right] - (long double)a[right] * b[left];
}

struct matrix matrix_invert(const struct matrix *h)
{
    long double determinant = 0;
    for (int column = 0; column < 3; column++)
        determinant += h->m[0][column] * compute_cofactor(h, 0, column);
    struct matrix inverse;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            inverse.m[column][row] = (double)(compute_cofactor(h, row, column) / determinant);
    return inverse;
}
