// Hartley's normalized direct linear transform, then refinement.
#include "fit.h"

#include "lib/allocate.h"
#include "lib/report.h"
#include "refine.h"

#include <lapacke.h>
#include <math.h>
#include <stdlib.h>

enum { MIN_POINTS = 4, ENTRIES = 9 };

// The threshold for zero, relative to normalized quantities, which are near 1.
static const double EPSILON = 1e-7;

// The similarity that moves the centroid to (0, 0) and makes the mean distance from it sqrt(2).
struct normalization {
    struct point centroid;
    double scale;
};

enum plane { FROM, TO };
static const char *const PLANE_NAMES[] = { "(x, y)", "(u, v)" };

static struct point *get_point(const struct pairs *pairs, int i, enum plane plane)
{
    return plane == FROM ? &pairs->items[i].from : &pairs->items[i].to;
}

static void check_distinct(const struct pairs *pairs, enum plane plane)
{
    struct point distinct[MIN_POINTS];
    int count = 0;
    for (int i = 0; i < pairs->count && count < MIN_POINTS; i++) {
        struct point point = *get_point(pairs, i, plane);
        bool is_new = true;
        for (int j = 0; j < count; j++)
            is_new &= point.x != distinct[j].x || point.y != distinct[j].y;
        if (is_new)
            distinct[count++] = point;
    }
    if (count < MIN_POINTS)
        fail(pairs->path, 0, "points are repeated: only %d distinct %s, and at least %d are needed",
             count, PLANE_NAMES[plane], MIN_POINTS);
}

static struct normalization normalize_points(struct pairs *pairs, enum plane plane)
{
    struct point centroid = { 0, 0 };
    double distance = 0;
    for (int i = 0; i < pairs->count; i++) {
        centroid.x += get_point(pairs, i, plane)->x / pairs->count;
        centroid.y += get_point(pairs, i, plane)->y / pairs->count;
    }
    for (int i = 0; i < pairs->count; i++) {
        struct point *point = get_point(pairs, i, plane);
        *point = (struct point){ point->x - centroid.x, point->y - centroid.y };
        distance += hypot(point->x, point->y) / pairs->count;
    }
    if (distance < 1e-100)
        fail(pairs->path, 0, "the points %s are too close together", PLANE_NAMES[plane]);
    double scale = sqrt(2) / distance;
    for (int i = 0; i < pairs->count; i++) {
        get_point(pairs, i, plane)->x *= scale;
        get_point(pairs, i, plane)->y *= scale;
    }
    return (struct normalization){ centroid, scale };
}

// Overwrites a matrix of up to 9 columns, stored by rows, and finds its singular values, the
// largest first. `vectors`, if given, gets the right singular vectors as its rows.
static void compute_svd(double *matrix, int rows, int columns, double *values, double *vectors)
{
    double scratch[ENTRIES];
    if (LAPACKE_dgesvd(LAPACK_ROW_MAJOR, 'N', vectors ? 'A' : 'N', rows, columns, matrix, columns,
                       values, NULL, 1, vectors, columns, scratch) != 0)
        fail(NULL, 0, "the singular value decomposition failed");
}

static void check_not_collinear(const struct pairs *normalized, enum plane plane)
{
    double(*coordinates)[2] = allocate_array(normalized->count, sizeof *coordinates),
    singular_values[2];
    for (int i = 0; i < normalized->count; i++) {
        coordinates[i][0] = get_point(normalized, i, plane)->x;
        coordinates[i][1] = get_point(normalized, i, plane)->y;
    }
    compute_svd(&coordinates[0][0], normalized->count, 2, singular_values, NULL);
    free(coordinates);
    if (singular_values[1] < EPSILON * singular_values[0])
        fail(normalized->path, 0, "the points %s are collinear: all lie on one line",
             PLANE_NAMES[plane]);
}

// Each pair makes two equations, linear in H's entries: u w = H0 . p and v w = H1 . p.
static struct matrix solve_linear(const struct pairs *normalized)
{
    struct equations {
        double of_u[ENTRIES], of_v[ENTRIES];
    } *system = allocate_array(normalized->count, sizeof *system);
    for (int i = 0; i < normalized->count; i++) {
        const struct pair *pair = &normalized->items[i];
        double x = pair->from.x, y = pair->from.y, u = pair->to.x, v = pair->to.y;
        system[i] = (struct equations){ { x, y, 1, 0, 0, 0, -u * x, -u * y, -u },
                                        { 0, 0, 0, x, y, 1, -v * x, -v * y, -v } };
    }
    double values[ENTRIES], vectors[ENTRIES][ENTRIES];
    compute_svd((double *)system, 2 * normalized->count, ENTRIES, values, &vectors[0][0]);
    free(system);
    if (values[ENTRIES - 2] < EPSILON * values[0])
        fail(normalized->path, 0,
             "many matrices fit: all points but one are collinear; four are needed with no three "
             "on a line");
    struct matrix h;
    for (int i = 0; i < ENTRIES; i++)
        h.m[i / 3][i % 3] = vectors[ENTRIES - 1][i];
    return h;
}

static void check_invertible(struct matrix h, const char *path)
{
    double values[3];
    compute_svd(&h.m[0][0], 3, 3, values, NULL);
    if (values[2] < EPSILON * values[0])
        fail(path, 0,
             "only a singular matrix fits: points are collinear or repeated in one plane, and not "
             "in the other");
}

// A view of a plane has all its points on one side of the horizon, where w has one sign.
static void check_horizon(const struct matrix *h, const struct pairs *pairs)
{
    int positive_count = 0;
    for (int i = 0; i < pairs->count; i++)
        positive_count += matrix_compute_w(h, pairs->items[i].from) > 0;
    double side = 2 * positive_count >= pairs->count ? 1 : -1;
    for (int i = 0; i < pairs->count; i++)
        if (!(side * matrix_compute_w(h, pairs->items[i].from) > 0))
            fail(pairs->path, pairs->items[i].line,
                 "this point is beyond the horizon of the others, so no view shows them all; are "
                 "two points swapped?");
}

// In long double, since points far from (0, 0) make these sums cancel.
static struct matrix denormalize_matrix(const struct matrix *h, struct normalization from,
                                        struct normalization to)
{
    long double m[3][3], w_at_centroid = h->m[2][2];
    for (int row = 0; row < 3; row++) {
        m[row][0] = (long double)h->m[row][0] * from.scale;
        m[row][1] = (long double)h->m[row][1] * from.scale;
        m[row][2] = h->m[row][2] - m[row][0] * from.centroid.x - m[row][1] * from.centroid.y;
    }
    for (int column = 0; column < 3; column++) {
        m[0][column] = m[0][column] / to.scale + to.centroid.x * m[2][column];
        m[1][column] = m[1][column] / to.scale + to.centroid.y * m[2][column];
    }
    long double divisor = fabsl(m[2][2] / w_at_centroid) > EPSILON
                              ? copysignl(m[2][2], w_at_centroid)
                              : w_at_centroid;
    struct matrix result;
    for (int i = 0; i < ENTRIES; i++)
        result.m[i / 3][i % 3] = (double)(m[i / 3][i % 3] / divisor);
    return result;
}

struct matrix fit_homography(const struct pairs *pairs)
{
    if (pairs->count < MIN_POINTS)
        fail(pairs->path, 0, "%d points are too few: at least %d are needed", pairs->count,
             MIN_POINTS);
    struct pairs normalized = *pairs;
    normalized.items = allocate_array(pairs->count, sizeof *pairs->items);
    for (int i = 0; i < pairs->count; i++)
        normalized.items[i] = pairs->items[i];
    struct normalization normalizations[2];
    for (enum plane plane = FROM; plane <= TO; plane++) {
        check_distinct(pairs, plane);
        normalizations[plane] = normalize_points(&normalized, plane);
        check_not_collinear(&normalized, plane);
    }

    struct matrix h = solve_linear(&normalized);
    check_invertible(h, pairs->path);
    refine_homography(&h, &normalized);
    check_invertible(h, pairs->path);
    check_horizon(&h, &normalized);
    free(normalized.items);
    return denormalize_matrix(&h, normalizations[FROM], normalizations[TO]);
}
