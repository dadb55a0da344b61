// The C interface through which driver_harness.py clocks a testbench and accesses its signals.
#include "Vdriver_harness.h"

#include <memory>
#include <verilated_syms.h>

static VerilatedContext context;
static std::unique_ptr<Vdriver_harness> model;

extern "C" {
// Replaces the model. Its registers start with pseudorandom values from `seed`.
void create_model(int seed)
{
    Verilated::threadContextp(&context);
    model.reset();
    context.randReset(2);
    context.randSeed(seed);
    model = std::make_unique<Vdriver_harness>(&context, "TOP");
    model->clocks = 0;
    model->eval();
}

// Returns the storage of a public signal, or null if `scope` has none called `name`.
void *find_signal(const char *scope, const char *name, int *word_size, int *word_count)
{
    VerilatedVar *signal = context.scopeFind(scope)->varFind(name);
    if (!signal)
        return nullptr;
    *word_size = static_cast<int>(signal->entSize());
    *word_count = static_cast<int>(signal->totalSize()) / *word_size;
    return signal->datap();
}

// Runs until `events` changes, for at most max_clocks. Returns the number of clocks run.
int run_clocks(int testbench_index, int max_clocks)
{
    const auto initial_events = model->events;
    int clock_count = 0;
    for (model->eval(); clock_count < max_clocks && model->events == initial_events;
         clock_count++) {
        model->clocks = 1 << testbench_index;
        model->eval();
        model->clocks = 0;
        model->eval();
    }
    return clock_count;
}
}
