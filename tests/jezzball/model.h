// A reference model of Jezzball's field, built from rectangles and a recursive flood fill.
#pragma once
#include <algorithm>
#include <vector>

constexpr int COLUMNS = 38, ROWS = 26, CELL_PX = 16, GROWTH_PX = 4; // the border is included
enum Cell { OPEN, WALL, FILLED };

struct Box {
    int x, y, width, height;

    bool overlaps_box(const Box &other) const
    {
        return std::max(x, other.x) < std::min(x + width, other.x + other.width) &&
               std::max(y, other.y) < std::min(y + height, other.y + other.height);
    }
};

struct Ball {
    Box box;
    int dx, dy;
};

struct Half {
    int x, y, dx, dy, length; // from the corner (x, y) of the cell edge where it started

    // The part of its lane between two distances from the start.
    Box get_segment(int near, int far) const
    {
        int start = dx + dy > 0 ? near : -far;
        return dx ? Box{ x + start, y, far - near, CELL_PX }
                  : Box{ x, y + start, CELL_PX, far - near };
    }

    // The cell-sized box that ends offset_px past the tip.
    Box get_tip_box(int offset_px) const
    {
        return get_segment(length + offset_px - CELL_PX, length + offset_px);
    }
};

struct Model {
    Cell cells[ROWS][COLUMNS] = {};
    std::vector<Ball> balls;
    std::vector<Half> halves;
    long frame_count = 0; // frames in which the balls have moved
    struct {
        int broken, built, fills, corner_bounces, ignored_clicks;
    } coverage = {}; // how often each case has occurred

    template <typename Action> static void for_each_cell(const Box &box, Action action)
    {
        for (int row = box.y / CELL_PX; row * CELL_PX < box.y + box.height; row++)
            for (int column = box.x / CELL_PX; column * CELL_PX < box.x + box.width; column++)
                action(row, column);
    }

    bool is_blocked(const Box &box) const
    {
        bool blocked = box.x < CELL_PX || box.y < CELL_PX ||
                       box.x + box.width > (COLUMNS - 1) * CELL_PX ||
                       box.y + box.height > (ROWS - 1) * CELL_PX;
        if (!blocked)
            for_each_cell(box, [&](int row, int column) { blocked |= cells[row][column] != OPEN; });
        return blocked;
    }

    int get_captured_percent() const
    {
        int solid_count = 0;
        for (const auto &row : cells)
            solid_count += COLUMNS - std::count(row, row + COLUMNS, OPEN);
        return 100 * solid_count / ((COLUMNS - 2) * (ROWS - 2));
    }

    // Spawn positions are pseudorandom, so they are read from the sprites, after their first move.
    void begin_level(const std::vector<Box> &sprite_boxes)
    {
        std::fill(cells[0], cells[0] + ROWS * COLUMNS, OPEN);
        halves.clear();
        balls.clear();
        for (const Box &box : sprite_boxes) {
            int index = balls.size();
            balls.push_back({ box, index % 2 == index / 4 % 2 ? 1 : -1, index / 2 % 2 ? -1 : 1 });
        }
        frame_count++;
    }

    void start_wall(int x, int y, bool vertical)
    {
        if (!halves.empty())
            return;
        if (is_blocked({ x, y, 1, 1 })) {
            coverage.ignored_clicks++;
            return;
        }
        x = (x + (vertical ? 0 : CELL_PX / 2)) / CELL_PX * CELL_PX;
        y = (y + (vertical ? CELL_PX / 2 : 0)) / CELL_PX * CELL_PX;
        for (int sign : { -1, 1 })
            halves.push_back({ x, y, vertical ? 0 : sign, vertical ? sign : 0, 0 });
    }

    // Returns the number of halves broken in this frame.
    int advance_frame(int difficulty)
    {
        bool built = grow_halves();
        int previous_count = halves.size();
        for (size_t index = 0; index < balls.size(); index++)
            move_ball(balls[index], index, difficulty);
        frame_count++;
        if (built)
            fill_unreachable();
        coverage.broken += previous_count - halves.size();
        return previous_count - halves.size();
    }

    bool grow_halves()
    {
        bool built = false;
        std::vector<Half> still_growing;
        for (Half half : halves) {
            if (half.length % CELL_PX == 0 && is_blocked(half.get_tip_box(CELL_PX))) {
                for_each_cell(half.get_segment(0, half.length), [&](int row, int column) {
                    cells[row][column] = WALL;
                    built = true;
                });
                coverage.built++;
            } else {
                half.length += GROWTH_PX;
                still_growing.push_back(half);
            }
        }
        halves = still_growing;
        return built;
    }

    void break_halves(const Box &ball)
    {
        auto is_touched = [&](const Half &half) {
            return ball.overlaps_box(half.get_segment(0, half.length));
        };
        halves.erase(std::remove_if(halves.begin(), halves.end(), is_touched), halves.end());
    }

    void move_ball(Ball &ball, int index, int difficulty)
    {
        static const int BIT_REVERSED[16] = {
            0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15
        };
        int size = ball.box.width;
        int speed = difficulty + (balls.size() - 1) / 4 + (size == 24 ? 3 : size == 12 ? 6 : 4);
        break_halves(ball.box);
        for (int substep = 0; substep < 4; substep++) {
            int threshold = BIT_REVERSED[frame_count % 4 * 4 + substep];
            bool bounced_x = threshold < speed && move_on_axis(ball, ball.box.x, ball.dx);
            bool bounced_y =
                threshold < speed - index % 2 && move_on_axis(ball, ball.box.y, ball.dy);
            coverage.corner_bounces += bounced_x && bounced_y;
        }
    }

    // Moves one pixel. If that is blocked, reverses `direction` instead and returns true.
    bool move_on_axis(Ball &ball, int &position, int &direction)
    {
        position += direction;
        bool blocked = is_blocked(ball.box);
        if (blocked) {
            direction = -direction;
            position += direction;
        }
        break_halves(ball.box);
        return blocked;
    }

    void mark_reachable(bool (&reached)[ROWS][COLUMNS], int row, int column) const
    {
        if (reached[row][column] || is_blocked({ column * CELL_PX, row * CELL_PX, 1, 1 }))
            return;
        reached[row][column] = true;
        for (int sign : { -1, 1 }) {
            mark_reachable(reached, row + sign, column);
            mark_reachable(reached, row, column + sign);
        }
    }

    void fill_unreachable()
    {
        bool reached[ROWS][COLUMNS] = {}, filled_any = false;
        for (const Ball &ball : balls)
            for_each_cell(ball.box,
                          [&](int row, int column) { mark_reachable(reached, row, column); });
        for (int row = 1; row < ROWS - 1; row++)
            for (int column = 1; column < COLUMNS - 1; column++)
                if (cells[row][column] == OPEN && !reached[row][column]) {
                    cells[row][column] = FILLED;
                    filled_any = true;
                }
        coverage.fills += filled_any;
    }
};
