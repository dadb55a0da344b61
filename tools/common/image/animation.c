#include "animation.h"

#include "lib/allocate.h"

#include <stdlib.h>
#include <string.h>

static const union pixel UNINDEXED = { .word = (uint32_t)NO_INDEX };

static void discard_indices(struct animation *animation)
{
    free(animation->indices.image.pixels);
    animation->indices.image.pixels = NULL;
}

// The first frame's table supplies the entries that no pixel uses.
static void create_indices(struct animation *animation, const struct color_table *table)
{
    struct index_plane *indices = &animation->indices;
    indices->table = *table;
    memset(indices->table.is_used, 0, sizeof indices->table.is_used);
    indices->image = animation->image;
    indices->image.pixels =
        allocate_array(image_count_pixels(&indices->image), sizeof(union pixel));
    for (size_t i = 0; i < (size_t)indices->image.width * indices->image.height; i++)
        indices->image.pixels[i] = UNINDEXED;
}

// The Porter-Duff "over" operator, for straight alpha and a `source` that is not transparent.
static union pixel blend_pixels(union pixel source, union pixel backdrop)
{
    uint32_t source_weight = source.a * UINT8_MAX;
    uint32_t backdrop_weight = backdrop.a * (UINT8_MAX - source.a);
    uint32_t total = source_weight + backdrop_weight;
    union pixel result = { .a = (total + UINT8_MAX / 2) / UINT8_MAX };
    for (int i = 0; i < 3; i++) {
        uint32_t sum = source.channel[i] * source_weight + backdrop.channel[i] * backdrop_weight;
        result.channel[i] = (sum + total / 2) / total;
    }
    return result;
}

// The offset in `canvas` of row `y` of a frame's region.
static size_t get_row_offset(const struct image *canvas, int frame_index,
                             struct frame_control control, int y)
{
    return ((size_t)frame_index * canvas->height + control.top + y) * canvas->width + control.left;
}

static void draw_region(struct animation *animation, struct frame_control control,
                        const struct image *frame, const union pixel *frame_indices)
{
    struct index_plane *indices = &animation->indices;
    for (int y = 0; y < frame->height; y++) {
        size_t from = (size_t)y * frame->width;
        size_t to = get_row_offset(&animation->image, animation->frame_index, control, y);
        for (int x = 0; x < frame->width; x++, from++, to++) {
            union pixel source = frame->pixels[from], *target = &animation->image.pixels[to];
            if (control.blends && source.a == 0)
                continue;
            bool is_mixed = control.blends && source.a < UINT8_MAX;
            *target = is_mixed ? blend_pixels(source, *target) : source;
            if (!frame_indices || !indices->image.pixels)
                continue;
            indices->image.pixels[to] = frame_indices[from];
            if (target->word != source.word ||
                !color_table_use_entry(&indices->table, (int)frame_indices[from].word, source))
                discard_indices(animation);
        }
    }
}

// Initializes the frame after `frame_index`, if there is one, with a copy of it.
static void copy_to_next_frame(struct image *canvas, int frame_index)
{
    size_t area = (size_t)canvas->width * canvas->height;
    if (canvas->pixels && frame_index + 1 < canvas->frame_count)
        memcpy(canvas->pixels + (frame_index + 1) * area, canvas->pixels + frame_index * area,
               area * sizeof *canvas->pixels);
}

static void copy_canvas(struct animation *animation)
{
    copy_to_next_frame(&animation->image, animation->frame_index);
    copy_to_next_frame(&animation->indices.image, animation->frame_index);
}

static void clear_region(struct animation *animation, struct frame_control control,
                         const struct image *frame)
{
    for (int y = 0; y < frame->height; y++) {
        size_t offset = get_row_offset(&animation->image, animation->frame_index, control, y);
        memset(animation->image.pixels + offset, 0, frame->width * sizeof(union pixel));
        for (int x = 0; animation->indices.image.pixels && x < frame->width; x++)
            animation->indices.image.pixels[offset + x] = UNINDEXED;
    }
}

void animation_draw_frame(struct animation *animation, struct frame_control control,
                          struct image *frame, struct index_plane *frame_indices)
{
    image_expand_indices(frame, frame_indices);
    if (animation->frame_index == 0 && frame_indices->image.pixels)
        create_indices(animation, &frame_indices->table);
    if (control.disposal == DISPOSAL_PREVIOUS)
        copy_canvas(animation);
    draw_region(animation, control, frame, frame_indices->image.pixels);
    if (control.disposal != DISPOSAL_PREVIOUS)
        copy_canvas(animation);
    if (++animation->frame_index < animation->image.frame_count &&
        control.disposal == DISPOSAL_BACKGROUND)
        clear_region(animation, control, frame);
    free(frame->pixels);
    free(frame_indices->image.pixels);
}

static void index_transparent_canvas(struct animation *animation)
{
    struct color_table *table = &animation->indices.table;
    int index = color_table_find_transparent(table, MAX_COLORS);
    union pixel color = index == NO_INDEX ? (union pixel){ 0 } : table->colors[index];
    if (index == NO_INDEX)
        index = table->entry_count < MAX_COLORS ? table->entry_count
                                                : color_table_find_unused(table, MAX_COLORS);
    union pixel *pixels = animation->indices.image.pixels;
    for (size_t i = 0, count = image_count_pixels(&animation->image); i < count; i++) {
        if (pixels[i].word != UNINDEXED.word)
            continue;
        if (index == NO_INDEX) {
            discard_indices(animation);
            return;
        }
        pixels[i].word = index;
        color_table_use_entry(table, index, color);
    }
}

struct image animation_finish(struct animation *animation, struct index_plane *indices)
{
    if (animation->indices.image.pixels)
        index_transparent_canvas(animation);
    *indices = animation->indices;
    return animation->image;
}
