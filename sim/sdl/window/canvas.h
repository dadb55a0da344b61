// Draws antialiased shapes, and text, into memory. Coordinates are in units of `scale` pixels.
#pragma once

#include <stdint.h>

struct canvas {
    uint32_t *pixels; // 0xRRGGBB, row by row
    int width, height;
    int scale;
};

struct box {
    float x, y, width, height;
};

struct box inset_box(struct box box, float margin);

void canvas_clear(const struct canvas *canvas, uint32_t rgb);
void canvas_draw_box(const struct canvas *canvas, struct box box, float corner_radius,
                     uint32_t rgb);

// A glow that fades to zero at `glow_radius` from the box.
void canvas_draw_glow(const struct canvas *canvas, struct box box, float glow_radius, uint32_t rgb);

// A segment of a seven-segment digit, sheared right by `slant` for each unit above `base_y`.
void canvas_draw_segment(const struct canvas *canvas, struct box box, float slant, float base_y,
                         uint32_t rgb);

// Text is converted to upper case. `text_scale` is the side of one font pixel.
int get_text_width(const char *text, int text_scale);
void canvas_draw_text(const struct canvas *canvas, int x, int y, int text_scale, uint32_t rgb,
                      const char *text);
void canvas_draw_centered_text(const struct canvas *canvas, int center_x, int y, int text_scale,
                               uint32_t rgb, const char *text);

// Preserves letter case, for a command that the user types.
void canvas_draw_verbatim_text(const struct canvas *canvas, int x, int y, uint32_t rgb,
                               const char *text);
