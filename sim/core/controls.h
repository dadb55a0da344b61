// The controls: the inputs that a script, a recording or the user can set.
#pragma once

// X(name, min, max, initial value). Each is an input port of sim_top.v.
#define CONSOLE_CONTROLS(X)                                                                        \
    X(up, 0, 1, 0)                                                                                 \
    X(down, 0, 1, 0)                                                                               \
    X(left, 0, 1, 0)                                                                               \
    X(right, 0, 1, 0)                                                                              \
    X(a, 0, 1, 0)                                                                                  \
    X(b, 0, 1, 0)                                                                                  \
    X(start, 0, 1, 0)                                                                              \
    X(restart, 0, 1, 0)                                                                            \
    X(difficulty, 0, 7, 2)                                                                         \
    X(resolution, 0, 1, 0)                                                                         \
    X(developer, 0, 1, 0)                                                                          \
    X(view, 0, 1, 0)                                                                               \
    X(mute, 0, 1, 0)                                                                               \
    X(mouse_x, 0, 799, 0)                                                                          \
    X(mouse_y, 0, 599, 0)                                                                          \
    X(mouse_left, 0, 1, 0)                                                                         \
    X(mouse_right, 0, 1, 0)                                                                        \
    X(mouse_middle, 0, 1, 0)                                                                       \
    X(wheel, -127, 127, 0)                                                                         \
    X(tilt, -127, 127, 0)                                                                          \
    X(gas, 0, 255, 0)                                                                              \
    X(brake, 0, 255, 0)

// `draw` is not a port: 0 skips the rendering of a frame.
#define ALL_CONTROLS(X) CONSOLE_CONTROLS(X) X(draw, 0, 1, 1)

enum control {
#define X(name, min, max, initial) CONTROL_##name,
    ALL_CONTROLS(X)
#undef X
};
enum { CONTROL_COUNT = CONTROL_draw + 1 };

struct controls {
    int value[CONTROL_COUNT];
};

struct control_range {
    const char *name;
    int min, max;
};

extern const struct control_range control_ranges[CONTROL_COUNT];
extern const struct controls initial_controls;
