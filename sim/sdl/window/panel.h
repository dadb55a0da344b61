// The panel beside the viewport: a board's displays, LEDs and switches, and the key legend.
#pragma once

#include <stdbool.h>

#include "canvas.h"
#include "sim/core/controls.h"

enum { PANEL_WIDTH = 216, PANEL_HEIGHT = 480 };

// The panel's state. It has no padding, so memcmp() can compare two.
struct panel {
    int shows_scores; // otherwise all segments are off
    int high_score_bcd, score_bcd;
    int game_over, paused;
    int is_warning; // highlights status_text
    struct controls controls;
    char status_text[36];
    char arcade_command[24]; // starts the arcade; "" hides the hint
};

struct panel_switch {
    const char *label;
    enum control control;
    int mask;
};

void panel_draw(const struct canvas *canvas, const struct panel *panel);
bool panel_has_same_appearance(struct panel first, struct panel second);

// The switch at (x, y) in panel coordinates, or NULL.
const struct panel_switch *panel_find_switch(float x, float y);
