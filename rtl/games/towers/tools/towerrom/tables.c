#include "tables.h"

#include <math.h>

// The units of the ROM's fields.
enum { TICKS_PER_SECOND = 60, RELOAD_UNIT_TICKS = 8, GLUE_UNIT_TICKS = 16, GAP_UNIT_TICKS = 4 };
enum { DISTANCE_UNIT_PX = 4, MAX_DISTANCE = 63, SUBPIXELS_PER_PX = 16 };
enum { HEALTH_UNITS_PER_POINT = 8, BAR_SCALE_FRACTION_BITS = 20 };
enum { BEARING_GRID_SIZE = 32, BEARING_UNIT_PX = 8, MAX_SLOPE = 4 };

// Factors on the monsters' health and speed, by difficulty. Difficulty 0 only pauses the game.
enum { DIFFICULTY_COUNT = 8 };
static const double HEALTH_FACTORS[DIFFICULTY_COUNT] = { 1, 0.8, 1, 1.15, 1.3, 1.5, 1.75, 2 };
static const double SPEED_FACTORS[DIFFICULTY_COUNT] = { 1, 0.9, 1, 1.1, 1.15, 1.2, 1.25, 1.3 };
static const double GLUED_SPEED_FACTOR = 0.5;

void tables_set_word(struct rom *tables, int address, int word)
{
    rom_set_field(tables, address, 0, 16, word & 0xffff);
}

void tables_export_bases(struct rom_writer *writer)
{
#define EXPORT_BASE(name, address) header_add_constant(writer, #name, name);
    FOR_EACH_TABLE(EXPORT_BASE)
#undef EXPORT_BASE
}

static int round_and_clamp(double value, int min, int max)
{
    return (int)fmin(fmax(round(value), min), max);
}

static int encode_distance(double distance_px)
{
    return round_and_clamp(distance_px / DISTANCE_UNIT_PX, 0, MAX_DISTANCE);
}

// For 0..999.
static int encode_bcd(int value)
{
    return value / 100 << 8 | value / 10 % 10 << 4 | value % 10;
}

int decode_heading(int heading)
{
    int slope = heading & 7, left = heading >> 3 & 1, up = heading >> 4;
    if (slope > MAX_SLOPE)
        return -1;
    int downward_direction = left ? DIRECTION_COUNT / 2 - slope : slope;
    return up ? (DIRECTION_COUNT - downward_direction) % DIRECTION_COUNT : downward_direction;
}

// Each word describes the center of one square of the grid.
static void add_bearings(struct rom *tables)
{
    for (int dy = 0; dy < BEARING_GRID_SIZE; dy++) {
        for (int dx = 0; dx < BEARING_GRID_SIZE; dx++) {
            double x = BEARING_UNIT_PX * (dx + 0.5), y = BEARING_UNIT_PX * (dy + 0.5);
            int slope = round_and_clamp(atan2(y, x) / (2 * M_PI) * DIRECTION_COUNT, 0, MAX_SLOPE);
            tables_set_word(tables, BEARING_BASE | dy << 5 | dx,
                            slope << 6 | encode_distance(hypot(x, y)));
        }
    }
}

// Difficulty divides the damage instead of multiplying the health, so it can change at any time.
static int encode_hit(const struct tower *tower, const struct monster *monster, int difficulty)
{
    double points = fmax(tower->damage - monster->armor, fmin(tower->damage, 1));
    int damage = round_and_clamp(points * HEALTH_UNITS_PER_POINT / HEALTH_FACTORS[difficulty],
                                 points > 0, 4095);
    int glue_time = round_and_clamp(tower->glue_time * TICKS_PER_SECOND / GLUE_UNIT_TICKS,
                                    tower->glue_time > 0, 15);
    return glue_time << 12 | damage;
}

static int encode_velocity(const struct tower *tower, int heading)
{
    double angle = 2 * M_PI * decode_heading(heading) / DIRECTION_COUNT;
    double px_per_tick = tower->shot_speed / TICKS_PER_SECOND;
    int dx = round_and_clamp(px_per_tick * cos(angle), -8, 8);
    int dy = round_and_clamp(px_per_tick * sin(angle), -8, 8);
    return (dy & 31) << 5 | (dx & 31);
}

static void add_tower(struct rom *tables, const struct game_data *game, int family, int level_index)
{
    const struct tower *tower = &game->towers[family][level_index];
    int type = encode_tower_type(family, level_index);
    int reload_time =
        round_and_clamp(tower->reload_time * TICKS_PER_SECOND / RELOAD_UNIT_TICKS, 1, 16) - 1;
    tables_set_word(tables, RANGE_BASE | type, encode_distance(tower->range));
    tables_set_word(tables, SPLASH_BASE | type, encode_distance(tower->splash_radius));
    tables_set_word(tables, RELOAD_BASE | type, reload_time);
    tables_set_word(tables, PRICE_BCD_BASE | type, encode_bcd(tower->price));
    tables_set_word(tables, PRICE_BASE | type, tower->price);
    tables_set_word(tables, REFUND_BASE | type, tower->refund);

    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        for (int kind = 0; kind < KIND_COUNT; kind++)
            tables_set_word(tables, HIT_BASE | difficulty << 6 | type << 2 | kind,
                            encode_hit(tower, &game->monsters[kind], difficulty));

    for (int heading = 0; heading < HEADING_COUNT; heading++)
        tables_set_word(tables, VELOCITY_BASE | type << 5 | heading,
                        encode_velocity(tower, heading));
}

static void add_monster(struct rom *tables, const struct monster *monster, int kind)
{
    tables_set_word(tables, BOUNTY_BASE | kind, monster->bounty);
    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        double speed =
            monster->speed * SPEED_FACTORS[difficulty] * SUBPIXELS_PER_PX / TICKS_PER_SECOND;
        for (int glued = 0; glued <= 1; glued++)
            tables_set_word(tables, SPEED_BASE | difficulty << 3 | glued << 2 | kind,
                            round_and_clamp(glued ? speed * GLUED_SPEED_FACTOR : speed, 1, 255));
    }
}

// Iterates from the end, because on a vertical segment a monster faces the way of its next turn.
static void add_path(struct rom *tables, const struct map *map, int map_index)
{
    bool faces_left = false;
    for (int i = map->path_length - 1; i >= 0; i--) {
        bool is_end = i == map->path_length - 1;
        struct cell from = map->path[i], to = is_end ? from : map->path[i + 1];
        bool vertical = to.row != from.row, reversed = to.row < from.row || to.column < from.column;
        struct cell top_left = reversed ? to : from;
        if (!vertical)
            faces_left = reversed;
        tables_set_word(tables, SEGMENT_BASE | map_index << 7 | i,
                        is_end << 12 | faces_left << 11 | vertical << 10 | reversed << 9 |
                            (top_left.row + TOOLBAR_ROWS) << 5 | top_left.column);
    }
}

static void add_waves(struct rom *tables, const struct map *map, int map_index)
{
    enum { MIN_HEALTH_UNITS = 17 }; // with fewer, the bar scale exceeds 16 bits
    for (int i = 0; i < map->group_count; i++) {
        const struct group *group = &map->groups[i];
        bool ends_game = i == map->group_count - 1;
        bool ends_wave = ends_game || map->groups[i + 1].wave != group->wave;
        int gap = round_and_clamp(group->gap * TICKS_PER_SECOND / GAP_UNIT_TICKS, 1, 64) - 1;
        tables_set_word(tables, GROUP_BASE | map_index << 7 | i,
                        ends_game << 15 | ends_wave << 14 | group->kind << 12 | group->count << 6 |
                            gap);

        double points = map->health[group->wave][group->kind];
        int health = round_and_clamp(points * HEALTH_UNITS_PER_POINT, MIN_HEALTH_UNITS, 65536) - 1;
        int index = map_index << 6 | group->wave << 2 | group->kind;
        tables_set_word(tables, HEALTH_BASE | index, health);
        tables_set_word(tables, BAR_SCALE_BASE | index,
                        ((1 << BAR_SCALE_FRACTION_BITS) - 1) / health);
    }
}

void tables_add_rules(struct rom *tables, const struct game_data *game)
{
    enum { UNAFFORDABLE_PRICE = 0xffff };
    add_bearings(tables);
    for (int family = 0; family < FAMILY_COUNT; family++) {
        tables_set_word(tables, PRICE_BCD_BASE | encode_tower_type(family, NO_LEVEL),
                        UNAFFORDABLE_PRICE);
        for (int level_index = 0; level_index < LEVEL_COUNT; level_index++)
            add_tower(tables, game, family, level_index);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++)
        add_monster(tables, &game->monsters[kind], kind);
    for (int map_index = 0; map_index < MAP_COUNT; map_index++) {
        const struct map *map = &game->maps[map_index];
        tables_set_word(tables, START_MONEY_BASE | map_index, map->start_money);
        add_path(tables, map, map_index);
        add_waves(tables, map, map_index);
    }
}
