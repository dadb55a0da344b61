// The frame loop: resets a model, and drives its clocks and strobes one frame per call.
//
// A frame is vertical blanking, then active video. The controls change at its start, the rules run
// one step, and the active video shows the result.
#pragma once

#include "model.h"
#include "video_mode.h"

enum { SAMPLE_HZ = 24000, MAX_FRAME_SAMPLES = 401, PIXEL_BUFFER_WORDS = MAX_FRAME_CLOCKS + 1 };

// The audio of one frame.
struct audio_block {
    int sample_count;
    int16_t samples[MAX_FRAME_SAMPLES];
};

struct machine_options {
    bool every_clock;          // exact mode: both clocks run throughout, at their true ratio
    bool shows_led_panel;      // frames show the LED panel instead of the monitor
    const char *waveform_path; // or NULL
};

struct machine;

// True if clk_pix holds state from frame to frame, so that one machine must render all frames.
bool machine_needs_every_frame(void);

// Takes ownership of `model`, which must be new.
struct machine *machine_create(struct model *model, const struct machine_options *options);
void machine_destroy(struct machine *machine);

// `pixels` has room for PIXEL_BUFFER_WORDS and receives RGB444, row by row. If it is NULL, clk_pix
// stops where that is safe; if `audio` is NULL, the mixer stops. Neither affects the game's state.
void machine_run_frame(struct machine *machine, const struct controls *controls, uint16_t *pixels,
                       struct audio_block *audio);

// Renders the last frame, which ran with `pixels` NULL. No frame may follow.
void machine_render_last_frame(struct machine *machine, uint16_t *pixels);

void machine_get_status(const struct machine *machine, struct status *status);
