// Levenberg-Marquardt on all nine entries. The error does not depend on H's scale, and the
// damping limits the steps in that direction.
#include "refine.h"

#include <lapacke.h>
#include <math.h>

enum { ENTRIES = 9, MAX_STEPS = 200 };

// J'J and J'r, where r holds the residuals and J their derivatives by H's entries.
struct normal_equations {
    double hessian[ENTRIES][ENTRIES], gradient[ENTRIES];
};

double compute_squared_error(const struct matrix *h, const struct pairs *pairs)
{
    double sum = 0;
    for (const struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        struct point mapped = matrix_project(h, pair->from);
        double du = mapped.x - pair->to.x, dv = mapped.y - pair->to.y;
        sum += du * du + dv * dv;
    }
    return sum;
}

static struct normal_equations build_normal_equations(const struct matrix *h,
                                                      const struct pairs *pairs)
{
    struct normal_equations equations = { 0 };
    for (const struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        struct point mapped = matrix_project(h, pair->from);
        double w = matrix_compute_w(h, pair->from), x = pair->from.x / w, y = pair->from.y / w;
        double u = mapped.x, v = mapped.y;
        double du[ENTRIES] = { x, y, 1 / w, 0, 0, 0, -u * x, -u * y, -u / w };
        double dv[ENTRIES] = { 0, 0, 0, x, y, 1 / w, -v * x, -v * y, -v / w };
        for (int i = 0; i < ENTRIES; i++) {
            equations.gradient[i] += du[i] * (pair->to.x - u) + dv[i] * (pair->to.y - v);
            for (int j = 0; j < ENTRIES; j++)
                equations.hessian[i][j] += du[i] * du[j] + dv[i] * dv[j];
        }
    }
    return equations;
}

static struct matrix apply_damped_step(struct matrix h, struct normal_equations equations,
                                       double damping)
{
    double trace = 0;
    for (int i = 0; i < ENTRIES; i++)
        trace += equations.hessian[i][i];
    for (int i = 0; i < ENTRIES; i++)
        equations.hessian[i][i] += damping * trace;
    if (LAPACKE_dposv(LAPACK_COL_MAJOR, 'U', ENTRIES, 1, &equations.hessian[0][0], ENTRIES,
                      equations.gradient, ENTRIES) == 0)
        for (int i = 0; i < ENTRIES; i++)
            h.m[i / 3][i % 3] += equations.gradient[i];
    return h;
}

void refine_homography(struct matrix *h, const struct pairs *pairs)
{
    double error = compute_squared_error(h, pairs), damping = 1e-6;
    struct normal_equations equations = build_normal_equations(h, pairs);
    for (int step = 0; step < MAX_STEPS && damping < 1e3; step++) {
        struct matrix trial = apply_damped_step(*h, equations, damping);
        double trial_error = compute_squared_error(&trial, pairs);
        if (trial_error < error) {
            *h = trial;
            error = trial_error;
            equations = build_normal_equations(h, pairs);
            damping = fmax(damping / 10, 1e-14);
        } else {
            damping *= 10;
        }
    }
}
