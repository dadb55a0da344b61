// Renders the LED panel, for --panel.
#pragma once

#include <stdint.h>

#include "video_mode.h"

// Fills `pixels`, of `mode`'s size, with the 64x64 `leds` as discs. Both hold RGB444.
void draw_led_panel(uint16_t *pixels, const struct video_mode *mode, const uint16_t *leds);
