#include "controls.h"

#define RANGE(name, min, max, initial) { #name, min, max },
const struct control_range control_ranges[CONTROL_COUNT] = { ALL_CONTROLS(RANGE) };

#define INITIAL(name, min, max, initial) initial,
const struct controls initial_controls = { { ALL_CONTROLS(INITIAL) } };
