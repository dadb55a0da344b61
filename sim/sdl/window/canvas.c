#include "canvas.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "font.h"

// A shape is a signed distance function: negative inside, and zero on the outline.
struct shape {
    struct box box;
    float (*distance)(const struct shape *shape, float center_dx, float center_dy);
    float corner_radius;
    float slant, base_y;
    float glow_radius; // 0 for a solid shape
};

struct box inset_box(struct box box, float margin)
{
    return (struct box){ box.x + margin, box.y + margin, box.width - 2 * margin,
                         box.height - 2 * margin };
}

static float get_max(float a, float b)
{
    return a > b ? a : b;
}

static float compute_rounded_box_distance(const struct shape *shape, float x, float y)
{
    x += shape->corner_radius - shape->box.width / 2;
    y += shape->corner_radius - shape->box.height / 2;
    return (x > 0 && y > 0 ? sqrtf(x * x + y * y) : get_max(x, y)) - shape->corner_radius;
}

static float compute_segment_distance(const struct shape *shape, float x, float y)
{
    float half_width = shape->box.width / 2, half_height = shape->box.height / 2;
    float tip_distance = (x + y - get_max(half_width, half_height)) * sqrtf(0.5f);
    return get_max(get_max(x - half_width, y - half_height), tip_distance);
}

static void blend_pixel(const struct canvas *canvas, int x, int y, uint32_t rgb, float coverage)
{
    if (coverage <= 0 || x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    uint32_t *pixel = &canvas->pixels[y * canvas->width + x];
    uint32_t source_weight = coverage < 1 ? (uint32_t)(coverage * 256) : 256,
             destination_weight = 256 - source_weight;
    uint32_t red_and_blue =
        (rgb & 0xff00ff) * source_weight + (*pixel & 0xff00ff) * destination_weight;
    uint32_t green = (rgb & 0x00ff00) * source_weight + (*pixel & 0x00ff00) * destination_weight;
    *pixel = (red_and_blue >> 8 & 0xff00ff) | (green >> 8 & 0x00ff00);
}

static void draw_shape(const struct canvas *canvas, const struct shape *shape, uint32_t rgb)
{
    const float scale = (float)canvas->scale;
    const struct box box = shape->box, bounds = inset_box(box, -shape->glow_radius - 1);
    for (int row = (int)(bounds.y * scale); row < (bounds.y + bounds.height) * scale; row++) {
        float y = (row + 0.5f) / scale, left = bounds.x + shape->slant * (shape->base_y - y);
        for (int column = (int)(left * scale); column < (left + bounds.width) * scale; column++) {
            float x = (column + 0.5f) / scale;
            float distance = shape->distance(shape, fabsf(x - left - bounds.width / 2),
                                             fabsf(y - box.y - box.height / 2));
            float coverage = 0.5f - distance * scale;
            if (shape->glow_radius > 0) {
                float falloff = get_max(1 - get_max(distance, 0) / shape->glow_radius, 0);
                coverage = 0.4f * falloff * falloff;
            }
            blend_pixel(canvas, column, row, rgb, coverage);
        }
    }
}

void canvas_clear(const struct canvas *canvas, uint32_t rgb)
{
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i] = rgb;
}

void canvas_draw_box(const struct canvas *canvas, struct box box, float corner_radius, uint32_t rgb)
{
    draw_shape(canvas,
               &(struct shape){ box, compute_rounded_box_distance, .corner_radius = corner_radius },
               rgb);
}

void canvas_draw_glow(const struct canvas *canvas, struct box box, float glow_radius, uint32_t rgb)
{
    float radius = fminf(box.width, box.height) / 2;
    draw_shape(
        canvas,
        &(struct shape){ box, compute_rounded_box_distance, radius, .glow_radius = glow_radius },
        rgb);
}

void canvas_draw_segment(const struct canvas *canvas, struct box box, float slant, float base_y,
                         uint32_t rgb)
{
    draw_shape(canvas,
               &(struct shape){ box, compute_segment_distance, .slant = slant, .base_y = base_y },
               rgb);
}

int get_text_width(const char *text, int text_scale)
{
    return ((int)strlen(text) * FONT_PITCH - 1) * text_scale;
}

static void draw_character(const struct canvas *canvas, int x, int y, int text_scale, uint32_t rgb,
                           char character)
{
    const int dot_px = text_scale * canvas->scale;
    for (int row = 0; row < FONT_HEIGHT * dot_px; row++)
        for (int column = 0; column < FONT_WIDTH * dot_px; column++)
            if (font_get_pixel(character, column / dot_px, row / dot_px))
                blend_pixel(canvas, x * canvas->scale + column, y * canvas->scale + row, rgb, 1);
}

void canvas_draw_text(const struct canvas *canvas, int x, int y, int text_scale, uint32_t rgb,
                      const char *text)
{
    for (; *text; text++, x += FONT_PITCH * text_scale)
        draw_character(canvas, x, y, text_scale, rgb, (char)toupper((unsigned char)*text));
}

void canvas_draw_verbatim_text(const struct canvas *canvas, int x, int y, uint32_t rgb,
                               const char *text)
{
    for (; *text; text++, x += FONT_PITCH)
        draw_character(canvas, x, y, 1, rgb, *text);
}

void canvas_draw_centered_text(const struct canvas *canvas, int center_x, int y, int text_scale,
                               uint32_t rgb, const char *text)
{
    canvas_draw_text(canvas, center_x - get_text_width(text, text_scale) / 2, y, text_scale, rgb,
                     text);
}
