// The C interface to one Verilated instance of sim_top.v; sim/verilator implements it.
// Instances share no state, so each may run on its own thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "controls.h"
#include "pixel_hazard.h"

enum { MAX_PROBES = 256 };
enum phase { PHASE_READY, PHASE_PLAY, PHASE_PAUSED, PHASE_LOST, PHASE_WON, PHASE_COUNT };
enum clock { CLK_SYS, CLK_PIX };

// Bits for model_set_strobes(), each named as its input port of sim_top.v.
enum { RST_SYS = 1, RST_PIX = 2, STEP_STB = 4, SAMPLE_STB = 8, BETWEEN_STEPS = 16 };

// Output ports of sim_top.v.
struct model_outputs {
    bool frame_stb, idle, rules_idle, is_switching, visible;
    uint16_t rgb;
    int16_t sample;
};

struct status {
    int phase;
    int score_bcd, high_score_bcd;
    int lives, level;
    int probe_count;
    struct probe {
        const char *name; // has static lifetime
        int32_t value;
    } probes[MAX_PROBES];
};

struct model;

extern const char model_game_name[];
extern const char model_slot_list[]; // the arcade's games, comma-separated; otherwise ""
extern const bool model_supports_waveforms;

// The most costly hazard of the game or, in the arcade, of any slot.
const struct pixel_hazard *model_get_pixel_hazard(void);

// Loads the ROMs, by paths relative to the working directory. Every clock gate starts enabled.
struct model *model_create(void);
void model_destroy(struct model *model);

void model_open_waveform(struct model *model, const char *path);
void model_close_all_waveforms(void); // for an exit without model_destroy()

void model_set_controls(struct model *model, const struct controls *controls);
void model_set_strobes(struct model *model, int strobe_mask);
struct model_outputs model_get_outputs(const struct model *model);

// A probe of sprite_overflow describes a rendered frame, and is 0 unless `is_rendered`.
void model_get_status(const struct model *model, bool is_rendered, struct status *status);

// The LED panel's 64x64 RGB444 colors, updated in each rendered frame; NULL if the game has none.
const uint16_t *model_get_panel_leds(struct model *model);

// Stops or restarts the clocks of the arcade's unselected slots. Stopping gives each one edge.
void model_gate_slots(struct model *model, bool is_gated);

// Whether the state is a fixed point of clk_sys: one more cycle changes no signal, and so no later
// one does while the inputs hold. It leaves the state unchanged. clk_sys must be low.
bool model_is_settled(struct model *model);

// The name of a register that one more clk_sys cycle would change, or NULL.
const char *model_find_unsettled_register(struct model *model);

// One checkpoint of the whole state, inputs included.
void model_save_checkpoint(struct model *model);
void model_restore_checkpoint(struct model *model);

// Evaluates one edge through Verilator's scheduler. Only these edges appear in the waveform.
void model_set_clock(struct model *model, enum clock clock, bool level, uint64_t time_ps);

// The fast path: whole cycles of one clock, which must be low.
// Runs 1 to `max_clocks` cycles of clk_sys, and returns their number.
int model_run_system_clocks(struct model *model, int max_clocks, bool stops_when_idle);

// Stores each visible pixel from `pixels` on, and returns the end of those stored. `pixels` needs
// room for clock_count + 1 words.
uint16_t *model_run_pixel_clocks(struct model *model, int clock_count, uint16_t *pixels);
