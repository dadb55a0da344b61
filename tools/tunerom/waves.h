// Waveforms, as the amplitudes of their harmonics.
#pragma once

#include "common/rom.h"

enum { MAX_HARMONICS = 16, WAVE_LENGTH = 64 };

struct wave {
    const char *name;
    double harmonics[MAX_HARMONICS];
};

// sine, triangle, square, pulse or saw; NULL for any other name.
const struct wave *find_built_in_wave(const char *name);

// Appends one period as WAVE_LENGTH signed bytes that peak at 127.
void wave_append(struct rom *rom, const struct wave *wave);
