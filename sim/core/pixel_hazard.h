// The result of sim/analysis for a game's clk_pix logic: which optimizations would be unsafe.
#pragma once

// In ascending order of cost.
enum pixel_hazard_kind {
    HAZARD_NONE,        // a frame is a function of the clk_sys state from scene_stb on
    HAZARD_PIXEL_STATE, // clk_pix must run in every frame, and on one model
    HAZARD_FEEDBACK,    // clk_pix also affects other logic, so every clock must be simulated
};

struct pixel_hazard {
    enum pixel_hazard_kind kind;
    const char *cause;           // a clause that names the register; NULL for HAZARD_NONE
    const char *overflow_probes; // the probes of sprite_overflow, each with a space on both sides
};
