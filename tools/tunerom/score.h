// A parsed sounds.txt (docs/sound.md): instruments, and cues made of parts made of notes.
#pragma once

#include "samples.h"
#include "waves.h"

#include <stdbool.h>

enum { MAX_CUES = 16, MAX_PARTS = 7, MAX_INSTRUMENTS = 64, MAX_NAMED_WAVES = 64, MAX_NOTES = 2048 };

// Where a note begins and where it glides to; 0 for none.
struct pitch {
    double from_hz, to_hz;
};

enum source { SOURCE_WAVE, SOURCE_NOISE, SOURCE_SAMPLE };

struct instrument {
    const char *name;
    enum source source;
    const struct wave *wave;
    struct sample sample;
    long volume_percent, attack_ms, decay_ms; // a decay of 0 sustains the note
    struct pitch fixed_pitch;                 // of a drum, whose name in a part plays a note
};

struct note {
    const struct instrument *instrument; // NULL for a rest
    struct pitch pitch;
    long steps, line;
};

struct part {
    bool follows_game_pitch;
    const struct note *notes;
    int note_count;
    long line;
};

struct cue {
    const char *name;
    bool is_music, loops;
    double step_ms;
    struct part parts[MAX_PARTS];
    int part_count;
    long line;
};

struct score {
    const char *path;
    struct wave waves[MAX_NAMED_WAVES];
    struct instrument instruments[MAX_INSTRUMENTS];
    struct cue cues[MAX_CUES];
    struct note notes[MAX_NOTES];
    int wave_count, instrument_count, cue_count, note_count;
};

// Fills a zeroed score, or fails. Its names point into `text`. `samples` may be empty.
void score_read(struct score *score, struct text_file *text, const struct samples *samples);
