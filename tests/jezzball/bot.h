// A bot that simulates random clicks on a copy of the model, and selects the one that captures the
// most without a broken half.
#pragma once
#include <optional>
#include <random>

#include "model.h"

struct Click {
    int x, y;
    bool vertical;
};

inline std::optional<Click> find_best_click(const Model &model, int difficulty,
                                            std::mt19937 &generator)
{
    constexpr int CANDIDATE_COUNT = 30;
    constexpr int MAX_GROWTH_FRAMES = COLUMNS * CELL_PX / GROWTH_PX;

    std::optional<Click> best_click;
    int best_percent = model.get_captured_percent() + 1;
    for (int candidate = 0; candidate < CANDIDATE_COUNT; candidate++) {
        Click click = { int(generator() % (COLUMNS * CELL_PX)), int(generator() % (ROWS * CELL_PX)),
                        generator() % 2 == 0 };
        Model trial = model;
        trial.start_wall(click.x, click.y, click.vertical);
        int broken_count = 0;
        for (int frame = 0; frame < MAX_GROWTH_FRAMES && !trial.halves.empty() && !broken_count;
             frame++)
            broken_count = trial.advance_frame(difficulty);
        if (!broken_count && trial.get_captured_percent() >= best_percent) {
            best_percent = trial.get_captured_percent();
            best_click = click;
        }
    }
    return best_click;
}
