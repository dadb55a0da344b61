// The testbench of a whole board: clock generators, a pattern generator and a logic analyzer around
// the Verilated wrapper that board_harness.py writes. It is independent of the design. Times are in
// picoseconds.

#include "Vharness.h"
#include "Vharness__Dpi.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace
{
constexpr int GROUP_COUNT = 8; // of up to 32 pins, recorded separately

struct Change {
    double time;
    uint64_t value;
};

// The front end of a DVI receiver. The group's pins are three data lanes and then the clock lane;
// it divides each period of that clock into ten bits, and samples the lanes in the middle of each.
class Deserializer
{
    std::vector<Change> period;

  public:
    void add_change(Change change, std::vector<Change> &words)
    {
        if (!period.empty() && change.value & ~period.back().value & 8) {
            double start = period.front().time, bit_time = (change.time - start) / 10;
            uint64_t word = 0;
            for (size_t bit = 0, i = 0; bit < 10; bit++) {
                while (i + 1 < period.size() && period[i + 1].time < start + (bit + 0.5) * bit_time)
                    i++;
                for (int lane = 0; lane < 4; lane++)
                    word |= (period[i].value >> lane & 1) << (10 * lane + bit);
            }
            words.push_back({ start, word });
            period.clear();
        }
        period.push_back(change);
    }
};

struct Group {
    enum Mode { OFF, CHANGES, WORDS } mode = OFF;
    uint32_t value = 0;
    Deserializer deserializer;
    std::vector<Change> recording;
};

struct Clock {
    double half_period, next_edge;
};

struct Harness {
    VerilatedContext context;
    Vharness model{ &context };
    std::vector<Clock> clocks;
    Clock *active_clock = nullptr;
    Group groups[GROUP_COUNT];
    std::vector<uint8_t> flash;
    std::string reports;
    double now = 0, skew = 0;
    bool has_serial_clocks = true;

    void evaluate_model()
    {
        model.eval();
        for (int i = 0; i < GROUP_COUNT; i++) {
            Group &group = groups[i];
            if (model.watch[i] == group.value)
                continue;
            group.value = model.watch[i];
            if (group.mode == Group::CHANGES)
                group.recording.push_back({ now, group.value });
            else if (group.mode == Group::WORDS)
                group.deserializer.add_change({ now, group.value }, group.recording);
        }
    }
};

Harness *harness; // only one exists at a time
} // namespace

// ---- For the models of cells and devices ----

int harness_add_clock(double hz, svBit skewed)
{
    // Each starts a picosecond after the one before, so that no two edges coincide.
    int index = static_cast<int>(harness->clocks.size());
    double half_period = hz > 100e6 && !harness->has_serial_clocks ? INFINITY : 0.5e12 / hz;
    harness->clocks.push_back({ half_period, half_period + index + (skewed ? harness->skew : 0) });
    return index;
}

void harness_skip_periods()
{
    if (harness->active_clock)
        harness->active_clock->next_edge += 1000 * harness->active_clock->half_period;
}

double harness_get_time()
{
    return harness->now;
}

void harness_report(const char *text)
{
    if (harness->reports.find(text) == std::string::npos)
        harness->reports.append(text).append("\n");
}

int harness_read_flash(int address)
{
    return static_cast<size_t>(address) < harness->flash.size() ? harness->flash[address] : 0xff;
}

// ---- For board_harness.py ----

extern "C" {
void set_flash(const uint8_t *flash, size_t size)
{
    harness->flash.assign(flash, flash + size);
}

void power_up(const uint8_t *flash, size_t size, double skew, bool has_serial_clocks)
{
    delete harness;
    harness = new Harness;
    set_flash(flash, size);
    harness->skew = skew;
    harness->has_serial_clocks = has_serial_clocks;
}

void drive_pins(uint64_t levels, uint64_t driven, bool plls_lock)
{
    harness->model.levels = levels;
    harness->model.driven = driven;
    harness->model.plls_lock = plls_lock;
    harness->evaluate_model();
}

// Runs until the time `until`, or until one of the pins `mask` of a group changes. Returns the
// time.
double run_until(double until, int group, uint32_t mask)
{
    auto has_earlier_edge = [](const Clock &a, const Clock &b) {
        return a.next_edge < b.next_edge;
    };
    for (uint32_t initial_value = harness->groups[group].value;
         !((harness->groups[group].value ^ initial_value) & mask);) {
        Clock *clock =
            &*std::min_element(harness->clocks.begin(), harness->clocks.end(), has_earlier_edge);
        harness->now = std::min(until, clock->next_edge);
        if (harness->now == until)
            break;
        clock->next_edge += clock->half_period;
        harness->model.clocks ^= 1U << (clock - harness->clocks.data());
        harness->active_clock = clock;
        harness->evaluate_model();
    }
    harness->active_clock = nullptr;
    return harness->now;
}

uint32_t read_group(int group)
{
    return harness->groups[group].value;
}

void set_recording_mode(int index, int mode)
{
    Group &group = harness->groups[index];
    group = { static_cast<Group::Mode>(mode), group.value, {}, {} };
    if (group.mode == Group::CHANGES)
        group.recording.push_back({ harness->now, group.value });
}

size_t get_recording(int group, const Change **changes)
{
    *changes = harness->groups[group].recording.data();
    return harness->groups[group].recording.size();
}

const char *get_reports()
{
    return harness->reports.c_str();
}
}
