// The per-scanline table of a perspective ground plane.
#pragma once

#include "common/rom_writer.h"
#include "lib/options.h"
#include "matrix.h"

enum { MAX_SCREENS = 8 };

struct screens {
    struct size items[MAX_SCREENS];
    int count;
};

// "640x480,800x600". Exits on a usage error.
struct screens screens_parse(const char *text);

// H takes the ground (x to the right, y ahead) to pixels of the first screen; the others show the
// same view, stretched. Writes four 16-bit words for each line of each screen, with lengths in
// cells of `cell` ground units, and puts the camera in the header. Fails, naming `path`, on a
// camera whose ground step is not constant along a line.
void scanlines_write(struct rom_writer *writer, const struct matrix *h, const char *path,
                     const struct screens *screens, double cell);
