// The polyline ROM and its header, which road_track_scanner.v and road_track_select.v read.
#pragma once

#include "common/rom_writer.h"
#include "curve.h"

enum { UNITS_PER_CELL = 32 };

// Appends the centerline, the left curb and the right curb to a ROM of 16-bit words. Each is the x
// and the y of its first point, then SEGMENT_COUNT words with dx in the low byte and dy in the
// high.
void append_polylines(struct rom *rom, const struct curve *curve);

// Adds X, Y, HEADING, SPACING and CLOSED to the header, each with the suffix _<track_number>.
void add_track_constants(struct rom_writer *writer, const struct curve *curve, int track_number);
