// Maps keyboard, mouse and gamepad events to controls, for the simulator and `make pad`.
#pragma once

#include <stdbool.h>

#include "sim/core/controls.h"
#include "window.h"

enum { MAX_LEGEND_KEYS = 4, NO_BUTTON = -1 };

struct legend_row {
    const char *description; // NULL after the last row
    struct {
        const char *name;
        int button; // the control that highlights the key, or NO_BUTTON
    } keys[MAX_LEGEND_KEYS];
};
extern const struct legend_row legend[];

struct input;

struct input *input_create(struct window *window);
void input_destroy(struct input *input);

// Handles all queued events, and stores the controls for one frame. Every press lasts at least a
// frame, and a released frame separates two presses. Returns false once the user has quit.
bool input_poll_controls(struct input *input, struct controls *controls);
