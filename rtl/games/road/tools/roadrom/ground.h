// The ground ROM: the signed distance field that road_ground.v interpolates.
#pragma once

#include "common/rom.h"
#include "curve.h"

// The fields of a node, from its lowest bit: offset, along, near_finish.
enum { OFFSET_BITS = 9, ALONG_BITS = 6, NEAR_FINISH_BIT = 15, NODE_BITS = 16 };

// Values of `offset`. As a 9-bit field, MAX_OFFSET reads as -256, and marks a node far from the
// road.
enum { HALF_WIDTH_OFFSET = 64, MAX_OFFSET = 256, FAR_NODE = MAX_OFFSET };

// Appends GRID_NODES x GRID_NODES nodes in row-major order, from the south-west corner.
void append_ground(struct rom *rom, const struct curve *curve);
