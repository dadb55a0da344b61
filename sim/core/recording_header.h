// The first line of a recording, which is a comment to any reader that does not know it:
//   # gatecade-recording version=1 game=arcade slots=flappy,road
#pragma once

#include <stdbool.h>

#include "lib/line_reader.h"

#define RECORDING_SIGNATURE "gatecade-recording"
enum { RECORDING_VERSION = 1 };

struct game_identity {
    const char *game;
    const char *slots; // the arcade's games in slot order, comma-separated; "" for any other game
};

// Fails if `comment`, the text after the # of `reader`'s current line, is a header that forbids
// playback. Modifies `comment`. `expected` NULL accepts any game. With `is_embedded` (frames
// precede the header), a recording of a game in expected->slots is accepted too: those frames can
// select it.
void check_recording_header(char *comment, const struct line_reader *reader,
                            const struct game_identity *expected, bool is_embedded);

// True if `text`, the start of a file, is that of a recording of any version, 0.2.0's included.
bool has_recording_signature(const char *text);
