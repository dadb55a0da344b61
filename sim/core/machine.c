#include "machine.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "led_panel.h"
#include "lib/allocate.h"

enum {
    SYSTEM_KHZ = 12000,
    SAMPLE_CLOCKS = SYSTEM_KHZ * 1000 / SAMPLE_HZ,
    RESET_CLOCKS = 16,
    MAX_STARTUP_CLOCKS = SYSTEM_KHZ * 1000, // one second
    STEP_CLOCK = 4, // within a frame; the controls and frame_stb have propagated by then
    MAX_STEP_CLOCKS = 8000,
    DEADLINE_CLOCK = STEP_CLOCK + 2 + MAX_STEP_CLOCKS, // the console registers `step`
    // clk_sys should have settled by this clock. The margin lets the mixer become idle too.
    SETTLE_CLOCK = DEADLINE_CLOCK + 2 * SAMPLE_CLOCKS,
    MAX_CHECK_INTERVAL = 128, // clocks between two calls of model_is_settled()
    // A frame starts this many pixel clocks after the raster's, to cover the pipeline latency.
    LAG_CLOCKS = 32,
};

static const double PS_PER_HALF_MS = 5e8;

// The state that persists from frame to frame, besides the model's.
// Time within a frame is in ticks: half a period of clk_pix is SYSTEM_KHZ ticks, and half a period
// of clk_sys is pixel_khz ticks. That makes the ratio of the clocks exact.
struct timeline {
    uint64_t frame_start_ps;
    int64_t first_rise_ticks; // of clk_sys in this frame
    int clocks_to_sample;     // from the start of this frame
    bool has_frame_stb;
};

struct machine {
    struct model *model;
    const uint16_t *panel_leds; // NULL unless frames show the LED panel
    bool every_clock, writes_waveform;
    bool may_gate_slots;
    uint16_t *scratch_pixels; // if clk_pix runs in every frame: for frames without `pixels`
    const struct video_mode *mode;
    long long frame_number;
    struct timeline time, time_at_checkpoint;

    // The state within a frame:
    bool is_rendered;
    bool is_settled; // the step is over, and clk_sys changes nothing in the game
    bool is_settled_by_deadline;
    int settle_clock;         // the last clock at which to test for is_settled
    int check_interval;       // clocks to run after the next failed test; backs off exponentially
    bool is_interleaved;      // clk_pix runs edge by edge with clk_sys, rather than after it
    int64_t pixel_edge_count; // simulated in this frame; even edges rise
    uint16_t *next_pixel;
};

static int64_t get_frame_ticks(const struct machine *machine)
{
    return (int64_t)machine->mode->frame_clocks * 2 * SYSTEM_KHZ;
}

static uint64_t convert_ticks_to_ps(const struct machine *machine, int64_t ticks)
{
    return machine->time.frame_start_ps +
           (uint64_t)(ticks * PS_PER_HALF_MS / SYSTEM_KHZ / machine->mode->pixel_khz);
}

static void run_pixel_edges_until(struct machine *machine, int64_t ticks)
{
    for (; machine->is_interleaved && machine->pixel_edge_count * SYSTEM_KHZ < ticks;
         machine->pixel_edge_count++) {
        bool is_rising = machine->pixel_edge_count % 2 == 0;
        model_set_clock(machine->model, CLK_PIX, is_rising,
                        convert_ticks_to_ps(machine, machine->pixel_edge_count * SYSTEM_KHZ));
        struct model_outputs outputs = model_get_outputs(machine->model);
        if (is_rising && outputs.visible)
            *machine->next_pixel++ = outputs.rgb;
    }
}

static void run_system_edge(struct machine *machine, bool level, int64_t ticks)
{
    if (ticks > get_frame_ticks(machine))
        ticks = get_frame_ticks(machine);
    run_pixel_edges_until(machine, ticks);
    model_set_clock(machine->model, CLK_SYS, level, convert_ticks_to_ps(machine, ticks));
}

// Runs clk_sys cycles start_clock..end_clock - 1 of this frame with constant inputs. Returns the
// index of the next cycle.
static int run_system_clocks(struct machine *machine, int start_clock, int end_clock,
                             bool stops_when_idle)
{
    if (!machine->is_interleaved && !machine->writes_waveform)
        return start_clock +
               model_run_system_clocks(machine->model, end_clock - start_clock, stops_when_idle);
    for (int clock = start_clock; clock < end_clock; clock++) {
        int64_t rise_ticks =
            machine->time.first_rise_ticks + (int64_t)clock * 2 * machine->mode->pixel_khz;
        run_system_edge(machine, true, rise_ticks);
        run_system_edge(machine, false, rise_ticks + machine->mode->pixel_khz);
        struct model_outputs outputs = model_get_outputs(machine->model);
        machine->time.has_frame_stb |= outputs.frame_stb;
        if (outputs.idle && stops_when_idle)
            return clock + 1;
    }
    return end_clock;
}

static void update_settled_state(struct machine *machine, int clock)
{
    model_gate_slots(machine->model, false); // on a board, the unselected slots have clocks too
    machine->is_settled = model_is_settled(machine->model);
    if (machine->is_settled) {
        machine->is_settled_by_deadline = clock <= DEADLINE_CLOCK;
        model_gate_slots(machine->model, machine->may_gate_slots);
        machine->is_interleaved &= machine->writes_waveform;
    }
}

// As run_system_clocks(), but skips cycles that would change nothing. `idle` is only a hint from
// the game: no cycle is skipped until model_is_settled() confirms it.
static void advance_system_clock(struct machine *machine, int start_clock, int end_clock)
{
    if (machine->is_settled || machine->every_clock || start_clock <= STEP_CLOCK ||
        start_clock >= machine->settle_clock) {
        run_system_clocks(machine, start_clock, end_clock,
                          machine->is_settled && !machine->is_interleaved);
        return;
    }
    for (int clock = start_clock; clock < end_clock;) {
        clock = run_system_clocks(machine, clock, end_clock, true);
        if (!model_get_outputs(machine->model).idle)
            continue;
        update_settled_state(machine, clock);
        if (machine->is_settled) {
            if (machine->is_interleaved) // the waveform of a rendered frame has every cycle
                run_system_clocks(machine, clock, end_clock, false);
            return;
        }
        int next_check_clock = clock + machine->check_interval;
        if (next_check_clock > end_clock)
            next_check_clock = end_clock;
        if (next_check_clock > clock)
            clock = run_system_clocks(machine, clock, next_check_clock, false);
        if (machine->check_interval < MAX_CHECK_INTERVAL)
            machine->check_interval = 2 * machine->check_interval + 1;
    }
}

// Warns once per process, although every machine may detect it in many frames.
static void report_unsettled_register(const struct machine *machine)
{
    static atomic_flag is_reported = ATOMIC_FLAG_INIT;
    const char *name = model_find_unsettled_register(machine->model);
    if (name && !atomic_flag_test_and_set(&is_reported))
        print_warning(NULL, 0,
                      "frame %lld: %s changes on clk_sys while idle is 1, so such frames skip no "
                      "clock and the run is slower",
                      machine->frame_number, name);
}

static void report_pixel_hazard(const struct pixel_hazard *hazard)
{
    print_warning(NULL, 0, "%s, so %s on one thread and the run is slower", hazard->cause,
                  hazard->kind == HAZARD_FEEDBACK ? "every clock is simulated"
                                                  : "clk_pix runs in every frame");
}

// Resets the clk_pix domain for `mode`. It takes no clk_sys time, as if the PLL locked at once.
static void reset_video(struct machine *machine, const struct video_mode *mode)
{
    uint16_t discarded_pixels[RESET_CLOCKS + LAG_CLOCKS];
    model_set_strobes(machine->model, RST_PIX);
    model_run_pixel_clocks(machine->model, RESET_CLOCKS, discarded_pixels);
    model_set_strobes(machine->model, 0);
    model_run_pixel_clocks(machine->model, LAG_CLOCKS, discarded_pixels);
    machine->mode = mode;
    machine->time.first_rise_ticks = 0;
    machine->time.has_frame_stb = false;
}

static void reset_system(struct machine *machine)
{
    model_set_controls(machine->model, &initial_controls);
    model_set_strobes(machine->model, RST_SYS);
    for (int clock = 0; clock < RESET_CLOCKS; clock++)
        model_run_system_clocks(machine->model, 1, false);
    model_set_strobes(machine->model, 0);
    // A game may clear its memories before it becomes idle.
    model_run_system_clocks(machine->model, MAX_STARTUP_CLOCKS, true);
}

bool machine_needs_every_frame(void)
{
    return model_get_pixel_hazard()->kind != HAZARD_NONE;
}

struct machine *machine_create(struct model *model, const struct machine_options *options)
{
    struct machine *machine = allocate_array(1, sizeof *machine);
    machine->model = model;
    machine->panel_leds = options->shows_led_panel ? model_get_panel_leds(machine->model) : NULL;
    if (options->shows_led_panel && !machine->panel_leds)
        fail_with_status(EXIT_BAD_USAGE, "--panel: %s has no LED panel output", model_game_name);
    const struct pixel_hazard *hazard = model_get_pixel_hazard();
    if (hazard->kind != HAZARD_NONE && !options->every_clock)
        report_pixel_hazard(hazard);
    machine->every_clock = options->every_clock || hazard->kind == HAZARD_FEEDBACK;
    machine->writes_waveform = options->waveform_path != NULL;
    if (machine->every_clock || hazard->kind != HAZARD_NONE)
        machine->scratch_pixels = allocate_array(PIXEL_BUFFER_WORDS, sizeof(uint16_t));
    machine->may_gate_slots = !machine->scratch_pixels && !machine->writes_waveform;
    if (options->waveform_path)
        model_open_waveform(machine->model, options->waveform_path);
    reset_system(machine);
    return machine;
}

void machine_destroy(struct machine *machine)
{
    model_destroy(machine->model);
    free(machine->scratch_pixels);
    free(machine);
}

// When both clocks run throughout, frame_stb must precede each step, as it does on a board.
static void consume_frame_stb(struct machine *machine)
{
    if (!machine->time.has_frame_stb)
        fail(NULL, 0, "frame %lld: the console did not assert frame_stb", machine->frame_number);
    machine->time.has_frame_stb = false;
}

static void check_rules_are_idle(const struct machine *machine)
{
    if (!model_get_outputs(machine->model).rules_idle)
        fail(NULL, 0,
             "frame %lld: the rules are not idle %d clocks after their step, so the frame "
             "would show a half-written scene; spread the work over several steps",
             machine->frame_number, MAX_STEP_CLOCKS);
}

static void finish_rendering(const struct machine *machine, uint16_t *pixels, const uint16_t *end)
{
    if (end - pixels != machine->mode->width * machine->mode->height)
        fail(NULL, 0, "frame %lld: the console output %td pixels; expected %dx%d",
             machine->frame_number, end - pixels, machine->mode->width, machine->mode->height);
    if (machine->panel_leds)
        draw_led_panel(pixels, machine->mode, machine->panel_leds);
}

// The earlier of `next_clock` and `event_clock`, ignoring an event that is not after `clock`.
static int get_next_event_clock(int next_clock, int event_clock, int clock)
{
    return event_clock > clock && event_clock < next_clock ? event_clock : next_clock;
}

// Runs clk_sys from event to event: the step, its deadline, and each audio sample. Returns false,
// in mid-frame, if the frame started with gated slots and clk_sys does not settle.
static bool run_system_frame(struct machine *machine, int clock_count, struct audio_block *audio)
{
    const bool started_gated = machine->is_settled && machine->may_gate_slots;
    machine->is_settled = machine->is_settled_by_deadline = false;
    machine->check_interval = 0;
    machine->settle_clock = SETTLE_CLOCK;
    int sample_clock = audio ? machine->time.clocks_to_sample : clock_count;
    for (int clock = 0, next_clock;
         clock < clock_count && (audio || !machine->is_settled || machine->is_interleaved);
         clock = next_clock) {
        int strobe_mask = 0;
        if (clock == DEADLINE_CLOCK && model_get_outputs(machine->model).is_switching) {
            // A game that has just left reset may take longer than a step to clear its memories.
            machine->settle_clock = clock_count;
        } else if (clock == DEADLINE_CLOCK) {
            check_rules_are_idle(machine);
            // scene_stb has yet to occur, and any change after it may be visible.
            machine->is_interleaved |= !machine->is_settled && machine->next_pixel;
        }
        if (clock == machine->settle_clock && !machine->is_settled && !machine->every_clock) {
            if (started_gated)
                return false;
            report_unsettled_register(machine);
        }
        if (clock == STEP_CLOCK) {
            if (machine->is_interleaved && (machine->every_clock || machine->writes_waveform))
                consume_frame_stb(machine);
            strobe_mask |= STEP_STB;
        }
        if (audio && clock == sample_clock) {
            audio->samples[audio->sample_count++] = model_get_outputs(machine->model).sample;
            sample_clock += SAMPLE_CLOCKS;
            strobe_mask |= SAMPLE_STB;
        }
        next_clock = get_next_event_clock(clock_count, STEP_CLOCK, clock);
        next_clock = get_next_event_clock(next_clock, DEADLINE_CLOCK, clock);
        next_clock = get_next_event_clock(next_clock, sample_clock, clock);
        if (!machine->is_settled)
            next_clock = get_next_event_clock(next_clock, machine->settle_clock, clock);
        if (strobe_mask)
            next_clock = clock + 1;
        if (machine->is_settled && clock >= DEADLINE_CLOCK)
            strobe_mask |= BETWEEN_STEPS;
        model_set_strobes(machine->model, strobe_mask);
        advance_system_clock(machine, clock, next_clock);
    }
    if (audio)
        machine->time.clocks_to_sample = sample_clock - clock_count;
    return true;
}

// Runs the remaining clk_pix cycles of this frame.
static void finish_pixel_clocks(struct machine *machine, uint16_t *pixels)
{
    run_pixel_edges_until(machine, get_frame_ticks(machine));
    if (machine->pixel_edge_count % 2)
        model_set_clock(machine->model, CLK_PIX, false, 0);
    int remaining_clocks = machine->mode->frame_clocks - (int)((machine->pixel_edge_count + 1) / 2);
    if (remaining_clocks > 0)
        machine->next_pixel =
            model_run_pixel_clocks(machine->model, remaining_clocks, machine->next_pixel);
    finish_rendering(machine, pixels, machine->next_pixel);
}

// Runs a frame from the checkpoint on. Returns as run_system_frame().
static bool run_frame_clocks(struct machine *machine, uint16_t *pixels, struct audio_block *audio)
{
    int64_t period_ticks = 2 * machine->mode->pixel_khz;
    int clock_count =
        (int)((get_frame_ticks(machine) - machine->time.first_rise_ticks + period_ticks - 1) /
              period_ticks);
    if (audio)
        audio->sample_count = 0;
    machine->pixel_edge_count = 0;
    machine->next_pixel = pixels;
    machine->is_interleaved = pixels && (machine->scratch_pixels || machine->writes_waveform);
    if (!run_system_frame(machine, clock_count, audio))
        return false;
    if (pixels)
        finish_pixel_clocks(machine, pixels);
    machine->time.first_rise_ticks += clock_count * period_ticks - get_frame_ticks(machine);
    machine->time.frame_start_ps = convert_ticks_to_ps(machine, get_frame_ticks(machine));
    return true;
}

// Repeats the last frame from the checkpoint, with the clocks of all slots enabled.
static void rerun_frame_ungated(struct machine *machine, uint16_t *pixels,
                                struct audio_block *audio)
{
    model_restore_checkpoint(machine->model);
    model_gate_slots(machine->model, false);
    machine->time = machine->time_at_checkpoint;
    machine->is_settled = false;
    run_frame_clocks(machine, pixels, audio);
}

void machine_run_frame(struct machine *machine, const struct controls *controls, uint16_t *pixels,
                       struct audio_block *audio)
{
    machine->frame_number++;
    machine->is_rendered = pixels != NULL;
    model_set_controls(machine->model, controls);
    const struct video_mode *mode = get_video_mode(controls->value[CONTROL_resolution]);
    if (mode != machine->mode)
        reset_video(machine, mode);
    model_save_checkpoint(machine->model);
    machine->time_at_checkpoint = machine->time;

    if (!pixels)
        pixels = machine->scratch_pixels;
    if (!run_frame_clocks(machine, pixels, audio))
        rerun_frame_ungated(machine, pixels, audio);
}

void machine_render_last_frame(struct machine *machine, uint16_t *pixels)
{
    if (machine->scratch_pixels) {
        memcpy(pixels, machine->scratch_pixels, PIXEL_BUFFER_WORDS * sizeof *pixels);
    } else if (machine->is_settled_by_deadline) {
        finish_rendering(
            machine, pixels,
            model_run_pixel_clocks(machine->model, machine->mode->frame_clocks, pixels));
    } else {
        machine->writes_waveform = false;
        rerun_frame_ungated(machine, pixels, NULL);
    }
}

void machine_get_status(const struct machine *machine, struct status *status)
{
    model_get_status(machine->model, machine->is_rendered, status);
}
