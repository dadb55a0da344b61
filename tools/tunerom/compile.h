// Compiles a score to ROMs. rtl/audio/sound_voices.v plays them and defines their instructions.
#pragma once

#include "score.h"

struct sound_roms {
    struct rom tunes, waves;
};

// The voices that a cue starts. Silent music has one too, which ends at once.
int count_cue_voices(const struct cue *cue);

// Fails on what the voices cannot play, or the ROMs cannot hold.
struct sound_roms compile_score(const struct score *score);
