// Runs Jezzball's Verilog and compares every frame with a model of the rules in its README.
// It observes only the game's outputs: sprites, tiles, lives, score and phase.
//
//     Vjezzball SEED FRAMES        random play: prints coverage counts, or the first mismatch
//     Vjezzball SEED FRAMES bot    the bot plays: prints its input as a script for the simulator
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "Vjezzball.h"
#include "bot.h"
#include "model.h"

namespace
{
enum Phase { READY, PLAY, PAUSED, LOST, WON };
constexpr int FIELD_X = 16, FIELD_Y = 48, MAP_COLUMN = 6, MAP_ROW = 8;
constexpr int FIRST_PATTERN_TILE = 4, WALL_TILE = 12; // of map.png
constexpr int IMAGE_SMALL_BALL = 8, IMAGE_BIG_BALL = 16, IMAGE_WALL = 48, IMAGE_POINTER = 64;
constexpr int WALL_TIP_FLAG = 2; // in a wall's image
constexpr int MAX_STEP_CLOCKS = 8000;
constexpr int CAPTURED_DIGITS_SHIFT = 44; // in text_digits

Vjezzball game;
long frame;
int max_step_clocks;
Cell tiles[ROWS][COLUMNS];
std::vector<Box> ball_sprites, tip_sprites;

void expect_equal(const char *name, int actual, int expected)
{
    if (actual == expected)
        return;
    std::printf("FAIL: frame %ld: %s is %d, expected %d\n", frame, name, actual, expected);
    std::exit(1);
}

Cell decode_tile(int tile)
{
    return tile < FIRST_PATTERN_TILE ? OPEN : tile < WALL_TILE ? FILLED : WALL;
}

void run_clock()
{
    game.clk_sys = 0;
    game.eval();
    if (game.tile_write)
        tiles[game.tile_row - MAP_ROW][game.tile_column - MAP_COLUMN] = decode_tile(game.tile_cell);
    if (game.sprite_add) {
        int image = game.sprite_image, x = game.sprite_x - FIELD_X, y = game.sprite_y - FIELD_Y;
        int size = image < IMAGE_SMALL_BALL ? 16 : image < IMAGE_BIG_BALL ? 12 : 24;
        if (image < IMAGE_WALL)
            ball_sprites.push_back({ x, y, size, size });
        else if (image < IMAGE_POINTER && (image & WALL_TIP_FLAG))
            tip_sprites.push_back({ x, y, CELL_PX, CELL_PX });
    }
    game.clk_sys = 1;
    game.eval();
}

void run_step()
{
    ball_sprites.clear();
    tip_sprites.clear();
    game.step = 1;
    run_clock();
    game.step = 0;
    int clocks = 1;
    for (; !game.idle && clocks <= MAX_STEP_CLOCKS; clocks++)
        run_clock();
    max_step_clocks = std::max(max_step_clocks, clocks);
    expect_equal("idle after MAX_STEP_CLOCKS", game.idle, 1);
}

int decode_bcd(int bcd)
{
    return bcd ? decode_bcd(bcd >> 4) * 10 + (bcd & 15) : 0;
}

// Most clicks are uniformly distributed. The others are on a ball, in a corner or near the previous
// click, which builds mazes and narrow corridors.
void set_random_inputs(std::mt19937 &generator, const Model &model)
{
    auto sample_one_in = [&](unsigned n) { return generator() % n == 0; };
    bool click = sample_one_in(game.developer ? 6 : 25);
    game.click_left = click && sample_one_in(2);
    game.click_right = click && !game.click_left;
    game.click_middle = sample_one_in(700);
    game.start_pressed = sample_one_in(game.phase == PLAY ? 900 : 20);
    game.restart = sample_one_in(game.developer ? 30000 : 5000);
    if (game.phase == READY)
        game.developer = sample_one_in(3);
    if (game.phase == READY || sample_one_in(game.difficulty ? 2000 : 10))
        game.difficulty = generator() % 8;
    if (!click)
        return;

    int x = generator() % 640, y = generator() % 480;
    if (sample_one_in(8) && !model.balls.empty()) {
        const Box &ball = model.balls[generator() % model.balls.size()].box;
        x = FIELD_X + ball.x + x % 32 - 8;
        y = FIELD_Y + ball.y + y % 32 - 8;
    } else if (sample_one_in(8)) {
        x = (sample_one_in(2) ? 24 : 584) + x % 32;
        y = (sample_one_in(2) ? 56 : 424) + y % 32;
    } else if (sample_one_in(3)) {
        x = game.pointer_x + x % 96 - 48;
        y = game.pointer_y + y % 96 - 48;
    }
    game.pointer_x = std::clamp(x, 0, 639);
    game.pointer_y = std::clamp(y, 0, 479);
}

void set_bot_inputs(std::mt19937 &generator, const Model &model)
{
    game.difficulty = 2;
    game.start_pressed = frame == 30;
    game.click_left = game.click_right = 0;
    if (game.phase == PLAY && model.halves.empty() && frame % 20 == 0)
        if (auto click = find_best_click(model, game.difficulty, generator)) {
            game.pointer_x = FIELD_X + click->x;
            game.pointer_y = FIELD_Y + click->y;
            (click->vertical ? game.click_left : game.click_right) = 1;
        }
    std::printf("1 start=%d mouse_x=%d mouse_y=%d mouse_left=%d mouse_right=%d\n",
                game.start_pressed, game.pointer_x, game.pointer_y, game.click_left,
                game.click_right);
}

void compare_field(const Model &model)
{
    expect_equal("the number of balls", ball_sprites.size(), model.balls.size());
    for (size_t index = 0; index < model.balls.size(); index++) {
        expect_equal("a ball's x", ball_sprites[index].x, model.balls[index].box.x);
        expect_equal("a ball's y", ball_sprites[index].y, model.balls[index].box.y);
        expect_equal("a ball in a wall", model.is_blocked(ball_sprites[index]), false);
    }
    expect_equal("the number of halves", tip_sprites.size(), model.halves.size());
    for (size_t index = 0; index < model.halves.size(); index++) {
        expect_equal("a tip's x", tip_sprites[index].x, model.halves[index].get_tip_box(0).x);
        expect_equal("a tip's y", tip_sprites[index].y, model.halves[index].get_tip_box(0).y);
    }
    for (int row = 1; row < ROWS - 1; row++)
        for (int column = 1; column < COLUMNS - 1; column++)
            expect_equal("a cell", tiles[row][column], model.cells[row][column]);
    expect_equal("the percentage captured",
                 decode_bcd(game.text_digits >> CAPTURED_DIGITS_SHIFT & 0xff),
                 model.get_captured_percent());
}
} // namespace

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    std::mt19937 generator(std::atol(argv[1]));
    game.rst_sys = 1;
    for (int clock = 0; clock < 4; clock++)
        run_clock();
    game.rst_sys = 0;

    Model model;
    int lives = 0, level = 0, score = 0, high_score = 0, wins = 0, losses = 0, max_ball_count = 0;
    bool high_score_disabled = false;
    for (frame = 0; frame < std::atol(argv[2]); frame++) {
        (argc > 3 ? set_bot_inputs : set_random_inputs)(generator, model);
        int previous_phase = game.phase;
        run_step();
        int phase = game.phase;

        bool restarted = phase == READY && (previous_phase != READY || frame == 0);
        bool next_level =
            previous_phase == WON && !restarted && (phase != WON || game.level != level);
        bool begun = (previous_phase == READY && phase != READY) || next_level;
        bool played = begun || phase == PLAY ||
                      ((previous_phase == PLAY || previous_phase == PAUSED) && phase >= LOST);
        if (phase == READY || (begun && !next_level)) {
            lives = std::min(5, 8 - game.difficulty);
            score = 0;
            level = 1;
            high_score_disabled = false;
        }
        if (next_level) {
            level = std::min(level + 1, 99);
            lives = std::min(9, lives + (game.difficulty != 7));
        }
        int goal = level < 10 ? 69 + level : 80;

        if (restarted || next_level) {
            expect_equal("the number of new balls", ball_sprites.size(), std::min(level + 1, 16));
            model.begin_level(ball_sprites);
        } else if (phase != PAUSED) {
            if (played && !begun && (game.click_left || game.click_right))
                model.start_wall(game.pointer_x - FIELD_X, game.pointer_y - FIELD_Y,
                                 game.click_left);
            int percent = model.get_captured_percent();
            int broken = model.advance_frame(game.difficulty);
            lives = std::max(0, lives - (game.developer ? 0 : broken));
            for (; percent < model.get_captured_percent(); percent++)
                score = std::min(9999, score + (percent < goal ? 1 : 5));
        }
        compare_field(model);

        if (played) {
            bool won =
                model.get_captured_percent() >= goal || (game.developer && game.click_middle);
            expect_equal("the phase", phase, lives == 0 ? LOST : won ? WON : PLAY);
            high_score_disabled |= game.developer;
            high_score = high_score_disabled ? high_score : std::max(high_score, score);
            wins += model.get_captured_percent() >= goal;
            losses += phase == LOST;
        }
        if (phase >= LOST)
            model.halves.clear();
        expect_equal("the lives", game.lives, lives);
        expect_equal("the level", game.level, level);
        expect_equal("the score", decode_bcd(game.score), score);
        expect_equal("the high score", decode_bcd(game.high), high_score);
        max_ball_count = std::max<int>(max_ball_count, model.balls.size());
    }
    std::printf(
        "# wins %d losses %d max_ball_count %d max_step_clocks %d broken %d built %d fills %d "
        "corner_bounces %d ignored_clicks %d\n",
        wins, losses, max_ball_count, max_step_clocks, model.coverage.broken, model.coverage.built,
        model.coverage.fills, model.coverage.corner_bounces, model.coverage.ignored_clicks);
}
