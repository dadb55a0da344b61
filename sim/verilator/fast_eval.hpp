// Runs many cycles of one clock inside a single eval(). Only model.cpp includes this.
//
// For a small design, trigger detection in eval() costs more than the NBA region (the non-blocking
// assignments and the logic that follows them). While one clock toggles the trigger mask is
// constant, so `verilate` patches eval_nba() to call run_nba_loop(). Without HAS_FAST_EVAL, each
// cycle takes two plain eval() calls.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

// The two kinds of loop. Each is called after every cycle, and returns whether to run another.
namespace
{
struct SystemLoop {
    int remaining_clocks;
    CData idle_mask; // 1 stops the loop when `idle` is 1
    bool operator()(const Vsim___024root &root)
    {
        return --remaining_clocks > 0 && !(root.idle & idle_mask);
    }
};

struct PixelLoop {
    int remaining_clocks;
    uint16_t *__restrict next_pixel;
    bool operator()(const Vsim___024root &root)
    {
        *next_pixel = root.rgb;
        next_pixel += root.visible;
        return --remaining_clocks > 0;
    }
};

// Set before eval(). run_nba_loop() clears it if it runs the loop, and then sets
// is_loop_unfinished.
template <typename Loop> thread_local Loop *pending_loop;
thread_local bool is_loop_unfinished;
} // namespace

#ifdef HAS_FAST_EVAL
template <typename Loop, typename Eval>
static void run_pending_loop(Vsim___024root *root, Eval eval)
{
    Loop &caller_loop = *std::exchange(pending_loop<Loop>, nullptr);
    Loop loop = caller_loop;       // a local copy can stay in registers
    const CData slot = root->slot; // when clk_sys changes it, the trigger mask changes
    bool is_unfinished;
    do {
        eval();
        is_unfinished = loop(*root);
    } while (is_unfinished && (std::is_same_v<Loop, PixelLoop> || root->slot == slot));
    caller_loop = loop;
    is_loop_unfinished = is_unfinished;
}

// A constant in place of __VnbaTriggered, with the accessor of each Verilator version.
template <uint64_t MASK> struct ConstantTriggers {
    constexpr bool at(int index) const
    {
        return MASK >> index & 1;
    }
    constexpr uint64_t word(int) const
    {
        return MASK;
    }
    constexpr uint64_t operator[](int) const
    {
        return MASK;
    }
};

// Each frequent trigger mask gets a loop that holds only its logic. There the compiler can keep
// signals in registers, and drop the copies that Verilator makes for non-blocking assignments.
template <typename Loop, uint64_t MASK>
__attribute__((flatten, noinline)) static void run_specialized_loop(Vsim___024root *__restrict root)
{
    root->rst_pix = 0; // it is 0 already; as a constant, it lets the compiler hoist the video mode
    run_pending_loop<Loop>(root, [root] { eval_nba_for(root, ConstantTriggers<MASK>{}); });
}

template <typename Loop, uint64_t... FREQUENT_MASKS>
static void dispatch_loop(Vsim___024root *root, uint64_t mask)
{
    if (!root->rst_pix &&
        ((mask == FREQUENT_MASKS && (run_specialized_loop<Loop, FREQUENT_MASKS>(root), true)) ||
         ...))
        return;
    run_pending_loop<Loop>(root, [root, triggers = root->__VnbaTriggered] {
        root->__VnbaTriggered = triggers;
        eval_nba_once(root);
    });
}

static uint64_t get_trigger_mask(Vsim___024root *root)
{
    uint64_t mask = 0;
    for (int index = 0; index < TRIGGER_COUNT; index++)
        mask |= uint64_t{ IS_TRIGGERED(root->__VnbaTriggered, index) } << index;
    return mask;
}

// Returns false, having done nothing, unless a loop is pending and a trigger is set.
static bool run_nba_loop(Vsim___024root *root)
{
    const bool has_loop = pending_loop<PixelLoop> || pending_loop<SystemLoop>;
    const uint64_t mask = has_loop ? get_trigger_mask(root) : 0;
    if (!mask)
        return false;
    if (pending_loop<PixelLoop>)
        dispatch_loop<PixelLoop, CLK_PIX_TRIGGER_MASKS>(root, mask);
    else
        dispatch_loop<SystemLoop, CLK_SYS_TRIGGER_MASKS>(root, mask);
    root->__VnbaTriggered = decltype(root->__VnbaTriggered){};
    return true;
}
#endif
