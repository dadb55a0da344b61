#include "led_panel.h"

#include <string.h>

enum { LEDS_PER_SIDE = 64, UNLIT_RGB = 0x111 };

// The color at (dx, dy) from an LED's center. Its outermost ring has half the brightness.
static uint16_t shade_led_pixel(uint16_t rgb, int dx, int dy, int radius)
{
    int squared_distance = dx * dx + dy * dy;
    if (squared_distance > radius * (radius + 1))
        return 0;
    if (squared_distance > radius * (radius - 1))
        return rgb >> 1 & 0x777;
    return rgb ? rgb : UNLIT_RGB;
}

void draw_led_panel(uint16_t *pixels, const struct video_mode *mode, const uint16_t *leds)
{
    int pitch_px = mode->height / LEDS_PER_SIDE, radius = pitch_px / 2,
        size_px = LEDS_PER_SIDE * pitch_px;
    memset(pixels, 0, sizeof *pixels * mode->width * mode->height);
    for (int y = 0; y < size_px; y++) {
        uint16_t *next_pixel = pixels + ((mode->height - size_px) / 2 + y) * mode->width;
        next_pixel += (mode->width - size_px) / 2;
        for (int column = 0; column < LEDS_PER_SIDE; column++)
            for (int dx = -radius; dx < pitch_px - radius; dx++)
                *next_pixel++ = shade_led_pixel(leds[y / pitch_px * LEDS_PER_SIDE + column], dx,
                                                y % pitch_px - radius, radius);
    }
}
