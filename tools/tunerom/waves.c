#include "waves.h"

#include "tokenizer.h"

#include <math.h>

// Band-limited to 11 harmonics, so that a note of 1 kHz does not alias.
static const struct wave BUILT_IN[] = {
    { "sine", { 100 } },
    { "triangle", { 100, 0, -11, 0, 4, 0, -2, 0, 1 } },
    { "square", { 100, 0, 31, 0, 16, 0, 8, 0, 4, 0, 1 } },
    { "pulse", { 100, 69, 31, 0, -16, -17, -8, 0, 4, 4, 1 } },
    { "saw", { 100, 48, 31, 21, 16, 11, 8, 6, 4, 3, 1 } },
};

const struct wave *find_built_in_wave(const char *name)
{
    for (size_t i = 0; i < sizeof BUILT_IN / sizeof *BUILT_IN; i++)
        if (equals_ignoring_case(name, BUILT_IN[i].name))
            return &BUILT_IN[i];
    return NULL;
}

void wave_append(struct rom *rom, const struct wave *wave)
{
    double samples[WAVE_LENGTH] = { 0 }, peak = 0;
    for (int i = 0; i < WAVE_LENGTH; i++) {
        for (int n = 1; n <= MAX_HARMONICS; n++)
            samples[i] += wave->harmonics[n - 1] * sin(2 * M_PI * n * i / WAVE_LENGTH);
        peak = fmax(peak, fabs(samples[i]));
    }
    for (int i = 0; i < WAVE_LENGTH; i++)
        rom_append_word(rom, (uint64_t)lround(127 * samples[i] / peak));
}
