#include "sim/core/script.h"
#include "fuzz.h"

#include <assert.h>

enum { MAX_FRAMES = 100 };

void parse_fuzzed_file(const char *path)
{
    const struct game_identity identity = { "arcade", "flappy,road" };
    struct script *script = script_create(fopen(path, "rb"), path, true, &identity);
    struct controls controls = initial_controls;
    for (int frame = 0; frame < MAX_FRAMES && script_read_frame(script, &controls); frame++)
        for (int i = 0; i < CONTROL_COUNT; i++)
            assert(controls.value[i] >= control_ranges[i].min &&
                   controls.value[i] <= control_ranges[i].max);
}
