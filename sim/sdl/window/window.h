// The window: the viewport and the panel beside it, scaled to fit.
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "panel.h"

enum { EXIT_NO_DISPLAY = 3 };

struct window;

// Initializes SDL's video. Returns false if there is no display. An offscreen driver, such as SDL's
// dummy, counts as one only if SDL_VIDEODRIVER selects it and `allows_offscreen`.
bool connect_to_display(bool allows_offscreen);

// `scale` 0 selects the largest integer scale that fits the desktop.
struct window *window_open(int scale, bool fullscreen);
void window_close(struct window *window);

void window_present(struct window *window, const struct canvas *image, const struct panel *panel);
void window_toggle_fullscreen(struct window *window);
void window_toggle_panel(struct window *window);

// Converts the window coordinates of a mouse event to `position`, which is 0..1 within the
// viewport. Returns whether it is within.
bool window_map_to_viewport(const struct window *window, int x, int y, SDL_FPoint *position);

// The panel switch at these window coordinates, or NULL.
const struct panel_switch *window_find_switch(const struct window *window, int x, int y);
