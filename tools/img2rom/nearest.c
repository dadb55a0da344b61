// The RGB cube is divided into a grid. On first use, a cell gets the list of palette entries that
// can be nearest to some point in it.
#include "nearest.h"

#include "lib/allocate.h"

#include <limits.h>
#include <stdlib.h>

enum { CELL_SIDE = 8, CELLS_PER_SIDE = 256 / CELL_SIDE };

struct candidate_list {
    uint32_t start, count; // in `indices`
};

struct nearest_index {
    union pixel colors[MAX_COLORS];
    struct candidate_list all, cells[CELLS_PER_SIDE][CELLS_PER_SIDE][CELLS_PER_SIDE];
    uint8_t *indices;
    size_t index_count, capacity;
};

struct nearest_index *nearest_index_create(const struct palette *palette,
                                           const struct color_format *format)
{
    struct nearest_index *nearest = allocate_array(1, sizeof *nearest);
    nearest->capacity = 2 * MAX_COLORS;
    nearest->indices = allocate_array(nearest->capacity, 1);
    for (int i = 0; i < MAX_COLORS; i++) {
        nearest->colors[i] = color_decode(format, color_encode(format, palette->colors[i]));
        if (is_opaque_entry(palette, i))
            nearest->indices[nearest->index_count++] = (uint8_t)i;
    }
    nearest->all.count = (uint32_t)nearest->index_count;
    return nearest;
}

void nearest_index_free(struct nearest_index *nearest)
{
    free(nearest->indices);
    free(nearest);
}

// The squared distances from an entry to the nearest and the farthest point of a color's cell.
static void compute_distance_bounds(union pixel entry, union pixel color, int *min_distance,
                                    int *max_distance)
{
    *min_distance = *max_distance = (UINT8_MAX - entry.a) * (UINT8_MAX - entry.a);
    for (int channel = 0; channel < ALPHA; channel++) {
        int below = color.channel[channel] / CELL_SIDE * CELL_SIDE - entry.channel[channel];
        int above = -below - (CELL_SIDE - 1);
        int gap = below > 0 ? below : above > 0 ? above : 0, span = below < above ? below : above;
        *min_distance += gap * gap;
        *max_distance += span * span;
    }
}

static struct candidate_list list_candidates(struct nearest_index *nearest, union pixel color)
{
    if (nearest->index_count + MAX_COLORS > nearest->capacity) {
        nearest->capacity *= 2;
        nearest->indices = reallocate_array(nearest->indices, nearest->capacity, 1);
    }
    int min_distance[MAX_COLORS], bound = INT_MAX, count = (int)nearest->all.count;
    for (int i = 0; i < count; i++) {
        int max_distance;
        compute_distance_bounds(nearest->colors[nearest->indices[i]], color, &min_distance[i],
                                &max_distance);
        if (max_distance < bound)
            bound = max_distance;
    }
    size_t start = nearest->index_count;
    for (int i = 0; i < count; i++)
        if (min_distance[i] <= bound)
            nearest->indices[nearest->index_count++] = nearest->indices[i];
    return (struct candidate_list){ (uint32_t)start, (uint32_t)(nearest->index_count - start) };
}

int nearest_index_find(struct nearest_index *nearest, union pixel color)
{
    struct candidate_list *list =
        color.a == UINT8_MAX
            ? &nearest->cells[color.r / CELL_SIDE][color.g / CELL_SIDE][color.b / CELL_SIDE]
            : &nearest->all;
    if (!list->count)
        *list = list_candidates(nearest, color);

    // The key is (distance, index), so one comparison also breaks ties.
    int best = INT_MAX;
    for (uint32_t i = 0; i < list->count; i++) {
        int index = nearest->indices[list->start + i];
        int sort_key = get_squared_distance(color, nearest->colors[index]) * MAX_COLORS + index;
        if (sort_key < best)
            best = sort_key;
    }
    return best % MAX_COLORS;
}
