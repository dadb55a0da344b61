// Composes the partial frames of a GIF or an APNG into whole frames, as a browser shows them.
#pragma once

#include "image.h"

// What a frame's region holds before the next frame is drawn. The values are APNG's dispose_op.
enum disposal { DISPOSAL_NONE, DISPOSAL_BACKGROUND, DISPOSAL_PREVIOUS };

struct frame_control {
    int left, top;
    enum disposal disposal;
    bool blends; // composite over the canvas; otherwise replace it
};

struct animation {
    struct image image;
    struct index_plane indices;
    int frame_index; // of the next frame to draw
};

// Draws the next frame, which must lie within `animation->image`, and frees its pixels and indices.
// Before the first call, `animation` is zero except for a transparent `image`.
void animation_draw_frame(struct animation *animation, struct frame_control control,
                          struct image *frame, struct index_plane *frame_indices);

// Returns the image and its indices. Transparent canvas gets the index of a transparent entry.
struct image animation_finish(struct animation *animation, struct index_plane *indices);
