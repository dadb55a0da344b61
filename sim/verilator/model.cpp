// Implements sim/core/model.h on Verilator's generated code. It is compiled once for each game, in
// one translation unit with that code, so that the compiler can inline the design into the loops.
#include "Vsim_all.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>
#include <verilated_syms.h>

extern "C" {
#include "lib/report.h"
#include "sim/core/model.h"
}
#include "fast_eval.hpp"
#include "model_state.hpp"

// One for each slot of the arcade, or one for the game.
static const pixel_hazard pixel_hazards[] = {
#include "pixel_hazards.inc"
};

const char model_game_name[] = GAME_NAME;
const char model_slot_list[] = SLOT_LIST;
const bool model_supports_waveforms = VM_TRACE;

struct Context : VerilatedContext {
    Context()
    {
        threads(1); // otherwise each model starts an unused thread pool
        traceEverOn(VM_TRACE);
    }
};

struct Probe {
    const char *name;
    const int32_t *value;
    const CData *selected;   // in the arcade, 1 while its slot is selected; otherwise nullptr
    unsigned overflow_slots; // bit n: in slot n, a probe of this name reads sprite_overflow
};

struct model {
    Context context;
    Vsim top{ &context, "" };
    std::vector<Probe> probes;
    Snapshot checkpoint, trial_snapshot;
    bool has_pending_edge = false; // a clock port went low after the last eval()
#if VM_TRACE
    VerilatedFstC waveform;
    uint64_t last_dump_ps = 0;
#endif
};

static void evaluate_model(model *instance)
{
    instance->top.eval();
    instance->has_pending_edge = false;
}

static void evaluate_pending_edge(model *instance)
{
    if (instance->has_pending_edge)
        evaluate_model(instance);
}

static CData &get_clock_port(model *instance, enum clock clock)
{
    return clock == CLK_SYS ? instance->top.clk_sys : instance->top.clk_pix;
}

template <typename Loop> static Loop run_clock_loop(model *instance, enum clock clock, Loop loop)
{
    do {
        evaluate_pending_edge(instance);
        pending_loop<Loop> = &loop;
        get_clock_port(instance, clock) = 1;
        evaluate_model(instance);
        if (std::exchange(pending_loop<Loop>, nullptr)) // eval() ran only one cycle
            is_loop_unfinished = loop(*instance->top.rootp);
        get_clock_port(instance, clock) = 0;
        instance->has_pending_edge = true;
#ifndef HAS_FAST_EVAL
        evaluate_pending_edge(instance); // the design may be sensitive to this edge
#endif
    } while (is_loop_unfinished);
    return loop;
}

// For a missing ROM file Verilator only warns, and continues with zeros.
void vl_warn(const char *file, int line, const char *hierarchy, const char *message)
{
    vl_fatal(file, line, hierarchy, message);
}

void vl_fatal(const char *file, int line, const char *, const char *message)
{
    if (std::strstr(message, "$readmem"))
        fail(NULL, 0, "cannot load the ROM %s (%s); `make roms GAME=%s` builds it", file, message,
             GAME_NAME);
    fail(file, line, "%s", message);
}

// The signal `selected` of the arcade slot that contains `scope`, or nullptr.
static const CData *find_selected_flag(const model *instance, std::string scope)
{
    for (size_t dot; (dot = scope.rfind('.')) != std::string::npos;) {
        scope.resize(dot);
        const VerilatedScope *parent_scope = instance->context.scopeFind(scope.c_str());
        if (const VerilatedVar *flag = parent_scope ? parent_scope->varFind("selected") : nullptr)
            return static_cast<const CData *>(flag->datap());
    }
    return nullptr;
}

static unsigned find_overflow_slots(const std::string &probe_name)
{
    unsigned slots = 0;
    for (size_t slot = 0; slot < std::size(pixel_hazards); slot++)
        if (std::strstr(pixel_hazards[slot].overflow_probes, (' ' + probe_name + ' ').c_str()))
            slots |= 1U << slot;
    return slots;
}

static void collect_probes(model *instance)
{
    static const char prefix[] = "probe_";
    for (const auto &scope : *instance->context.scopeNameMap()) {
        if (!scope.second->varsp())
            continue;
        for (const auto &signal : *scope.second->varsp())
            if (std::strncmp(signal.first, prefix, sizeof prefix - 1) == 0)
                instance->probes.push_back(
                    { signal.first + sizeof prefix - 1,
                      static_cast<const int32_t *>(signal.second.datap()),
                      find_selected_flag(instance, scope.first),
                      find_overflow_slots(signal.first + sizeof prefix - 1) });
    }
}

const pixel_hazard *model_get_pixel_hazard(void)
{
    return std::max_element(std::begin(pixel_hazards), std::end(pixel_hazards),
                            [](auto &left, auto &right) { return left.kind < right.kind; });
}

model *model_create(void)
{
    model *instance = new model;
    evaluate_model(instance);
    collect_probes(instance);
    return instance;
}

void model_destroy(model *instance)
{
    // The scopes unregister from the calling thread's context.
    Verilated::threadContextp(&instance->context);
    instance->top.final();
    delete instance;
}

void model_open_waveform([[maybe_unused]] model *instance, [[maybe_unused]] const char *path)
{
#if VM_TRACE
    constexpr int MAX_TRACE_DEPTH = 99;
    instance->top.trace(&instance->waveform, MAX_TRACE_DEPTH);
    instance->waveform.open(path);
    if (!instance->waveform.isOpen())
        fail_with_errno(path, "open");
#endif
}

void model_close_all_waveforms()
{
    Verilated::runExitCallbacks();
}

void model_set_controls(model *instance, const controls *controls)
{
#define SET_PORT(name, min, max, initial) instance->top.name = controls->value[CONTROL_##name];
    CONSOLE_CONTROLS(SET_PORT)
#undef SET_PORT
    evaluate_model(instance);
}

void model_set_strobes(model *instance, int strobe_mask)
{
    instance->top.rst_sys = (strobe_mask & RST_SYS) != 0;
    instance->top.rst_pix = (strobe_mask & RST_PIX) != 0;
    instance->top.step_stb = (strobe_mask & STEP_STB) != 0;
    instance->top.sample_stb = (strobe_mask & SAMPLE_STB) != 0;
    instance->top.between_steps = (strobe_mask & BETWEEN_STEPS) != 0;
    evaluate_model(instance);
}

struct model_outputs model_get_outputs(const model *instance)
{
    const Vsim &top = instance->top;
    return { top.frame_stb != 0,
             top.idle != 0,
             top.rules_idle != 0,
             top.is_switching != 0,
             top.visible != 0,
             top.rgb,
             static_cast<int16_t>(top.sample) };
}

void model_get_status(const model *instance, bool is_rendered, status *result)
{
    result->phase = instance->top.phase;
    result->score_bcd = instance->top.score;
    result->high_score_bcd = instance->top.high;
    result->lives = instance->top.lives;
    result->level = instance->top.level;
    result->probe_count = 0;
    for (const auto &probe : instance->probes) {
        if (probe.selected && !*probe.selected)
            continue;
        if (result->probe_count == MAX_PROBES)
            fail(NULL, 0, "the game has more than %d probes", MAX_PROBES);
        const bool is_valid = is_rendered || !(probe.overflow_slots >> instance->top.slot & 1);
        result->probes[result->probe_count++] = { probe.name, is_valid ? *probe.value : 0 };
    }
}

const uint16_t *model_get_panel_leds(model *instance)
{
    const VerilatedScope *scope = instance->context.scopeFind("sim_top.panel");
    const VerilatedVar *leds = scope ? scope->varFind("panel_leds") : nullptr;
    return leds ? static_cast<const uint16_t *>(leds->datap()) : nullptr;
}

void model_set_clock(model *instance, enum clock clock, bool level,
                     [[maybe_unused]] uint64_t time_ps)
{
    evaluate_pending_edge(instance);
    get_clock_port(instance, clock) = level;
    evaluate_model(instance);
#if VM_TRACE
    // Edges of the two clocks may coincide, and each needs its own timestamp.
    instance->last_dump_ps = std::max(time_ps, instance->last_dump_ps + 1);
    instance->waveform.dump(instance->last_dump_ps);
#endif
}

int model_run_system_clocks(model *instance, int max_clocks, bool stops_when_idle)
{
    const SystemLoop loop{ max_clocks, stops_when_idle };
    return max_clocks - run_clock_loop(instance, CLK_SYS, loop).remaining_clocks;
}

uint16_t *model_run_pixel_clocks(model *instance, int clock_count, uint16_t *pixels)
{
    return run_clock_loop(instance, CLK_PIX, PixelLoop{ clock_count, pixels }).next_pixel;
}

void model_gate_slots(model *instance, bool is_gated)
{
    // Only the arcade has clock gates that read this port, so only it needs an eval().
    instance->has_pending_edge |=
        std::size(pixel_hazards) > 1 && instance->top.skipping != is_gated;
    instance->top.skipping = is_gated;
}

// Runs one clk_sys cycle, after saving the state in `trial_snapshot`.
static void run_trial_clock(model *instance)
{
    evaluate_pending_edge(instance);
    instance->trial_snapshot.save(instance->top.rootp);
    model_run_system_clocks(instance, 1, false);
    evaluate_pending_edge(instance);
}

bool model_is_settled(model *instance)
{
    run_trial_clock(instance);
    if (instance->trial_snapshot.equals(instance->top.rootp))
        return true;
    instance->trial_snapshot.restore(instance->top.rootp);
    return false;
}

const char *model_find_unsettled_register(model *instance)
{
    run_trial_clock(instance);
    const char *name = instance->trial_snapshot.find_difference(instance->top.rootp);
    instance->trial_snapshot.restore(instance->top.rootp);
    return name;
}

void model_save_checkpoint(model *instance)
{
    evaluate_pending_edge(instance);
    instance->checkpoint.save(instance->top.rootp);
}

void model_restore_checkpoint(model *instance)
{
    instance->checkpoint.restore(instance->top.rootp);
    instance->has_pending_edge = false;
}
