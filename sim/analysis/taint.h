// Taint analysis of a game's clk_pix logic: can a frame depend on what happened before its
// scene_stb? It simulates from scene_stb with the real raster positions, an unknown scene, and
// every clk_pix register tainted, until no taint is left or some reaches a visible pixel.
#pragma once

#include "netlist.h"
#include "sim/core/video_mode.h"

// Returns a register whose old value may show in a frame of `mode`, or NULL if there is none.
// `is_pixel_net` tells for each net whether it depends on clk_pix; the state cells that drive such
// nets must all be clocked by its rising edge.
const struct cell *find_persistent_register(const struct netlist *netlist, const bool *is_pixel_net,
                                            const struct video_mode *mode, bool is_stretched);
