#include "game_data.h"

#include "common/csv/table.h"
#include "lib/directory.h"
#include "lib/report.h"
#include "map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_MONEY = 9999, MAX_AMOUNT = 999, MIN_SPLASH_PX = 16 };

// A CSV file in which every column is required.
struct csv_file {
    char *path;
    const char *const *column_names; // ends with NULL
    struct table *table;
};

#define FAIL_AT_ROW(file, ...) fail((file)->path, table_get_line_number((file)->table), __VA_ARGS__)

static struct csv_file open_csv(const char *directory, const char *name,
                                const char *const *column_names)
{
    int column_count = 0;
    while (column_names[column_count])
        column_count++;
    char *path = directory_find_file(directory, name);
    return (struct csv_file){ path, column_names, table_open(path, column_names, column_count) };
}

static void close_csv(struct csv_file *file)
{
    table_close(file->table);
    free(file->path);
}

static double read_number(struct csv_file *file, int column, double min, double max)
{
    double value = table_get_number(file->table, column);
    if (value < min || value > max)
        FAIL_AT_ROW(file, "%s is %g, but must be from %g to %g", file->column_names[column], value,
                    min, max);
    return value;
}

static int read_integer(struct csv_file *file, int column, int min, int max)
{
    double value = read_number(file, column, min, max);
    if (value != floor(value))
        FAIL_AT_ROW(file, "%s is %g, but must be an integer", file->column_names[column], value);
    return (int)value;
}

// Advances to row `index` of a file that must have `row_count` rows. Returns false at the end.
static bool read_row(struct csv_file *file, int index, int row_count)
{
    bool has_row = table_next_row(file->table);
    if (has_row && index == row_count)
        FAIL_AT_ROW(file, "too many rows: there must be %d", row_count);
    if (!has_row && index < row_count)
        fail(file->path, 0, "%d rows, but there must be %d", index, row_count);
    return has_row;
}

static void read_towers(struct game_data *game, const char *directory)
{
    enum { NAME, LEVEL, PRICE, REFUND, DAMAGE, RANGE, RELOAD, SPEED, SPLASH, GLUE };
    static const char *const names[] = { "tower",  "level", "price",  "refund", "damage", "range",
                                         "reload", "speed", "splash", "glue",   NULL };
    struct csv_file file = open_csv(directory, "towers.csv", names);
    int total_price = 0;
    for (int i = 0; read_row(&file, i, FAMILY_COUNT * LEVEL_COUNT); i++) {
        int level_index = i % LEVEL_COUNT, level = read_integer(&file, LEVEL, 1, LEVEL_COUNT);
        if (level != level_index + 1)
            FAIL_AT_ROW(&file, "level is %d, but must be %d: each tower has rows for 1, 2 and 3",
                        level, level_index + 1);

        struct tower *tower = &game->towers[i / LEVEL_COUNT][level_index];
        tower->price = read_integer(&file, PRICE, 0, MAX_AMOUNT);
        tower->refund = read_integer(&file, REFUND, 0, MAX_AMOUNT);
        tower->damage = read_number(&file, DAMAGE, 0, 400);
        tower->range = read_number(&file, RANGE, 32, 240);
        tower->reload_time = read_number(&file, RELOAD, 0.1, 2.2);
        tower->shot_speed = read_number(&file, SPEED, 60, 480);
        tower->splash_radius = read_number(&file, SPLASH, 0, 128);
        tower->glue_time = read_number(&file, GLUE, 0, 4);

        total_price = (level == 1 ? 0 : total_price) + tower->price;
        if (tower->refund > total_price)
            FAIL_AT_ROW(&file, "refund is %d, but must be at most the tower's total price, %d",
                        tower->refund, total_price);
        if (tower->splash_radius > 0 && tower->splash_radius < MIN_SPLASH_PX)
            FAIL_AT_ROW(&file, "splash is %g, but must be 0, or at least %d to reach the target",
                        tower->splash_radius, MIN_SPLASH_PX);
    }
    close_csv(&file);
}

// Returns -1 if no monster has that name.
static int find_monster_kind(const struct game_data *game, const char *name)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (*name && strcasecmp(name, game->monsters[kind].name) == 0)
            return kind;
    return -1;
}

static void read_monsters(struct game_data *game, const char *directory)
{
    enum { NAME, HEALTH, SPEED, ARMOR, BOUNTY };
    static const char *const names[] = { "monster", "health", "speed", "armour", "bounty", NULL };
    struct csv_file file = open_csv(directory, "monsters.csv", names);
    for (int kind = 0; read_row(&file, kind, KIND_COUNT); kind++) {
        const char *name = table_get_text(file.table, NAME);
        if (!*name || strlen(name) >= NAME_SIZE || find_monster_kind(game, name) >= 0)
            FAIL_AT_ROW(&file, "monster is '%.40s', but must be a unique name of 1 to %d bytes",
                        name, NAME_SIZE - 1);

        struct monster *monster = &game->monsters[kind];
        snprintf(monster->name, NAME_SIZE, "%s", name);
        monster->health = read_number(&file, HEALTH, 3, MAX_HEALTH);
        monster->speed = read_number(&file, SPEED, 8, 240);
        monster->armor = read_number(&file, ARMOR, 0, 400);
        monster->bounty = read_integer(&file, BOUNTY, 0, 250);
    }
    close_csv(&file);
}

static void read_start_money(struct game_data *game, const char *directory)
{
    enum { MAP, MONEY };
    static const char *const names[] = { "map", "money", NULL };
    struct csv_file file = open_csv(directory, "maps.csv", names);
    for (int i = 0; read_row(&file, i, MAP_COUNT); i++) {
        int map_number = read_integer(&file, MAP, 1, MAP_COUNT);
        if (map_number != i + 1)
            FAIL_AT_ROW(&file, "map is %d, but must be %d", map_number, i + 1);
        game->maps[i].start_money = read_integer(&file, MONEY, 0, MAX_AMOUNT);
    }
    close_csv(&file);
}

// Splits a group that exceeds MAX_GROUP_SIZE into several.
static void append_group(struct map *map, struct group group, struct csv_file *file)
{
    for (int remaining = group.count; remaining > 0; remaining -= group.count) {
        if (map->group_count == MAX_GROUPS)
            FAIL_AT_ROW(file, "more than %d groups of up to %d monsters", MAX_GROUPS,
                        MAX_GROUP_SIZE);
        group.count = remaining < MAX_GROUP_SIZE ? remaining : MAX_GROUP_SIZE;
        map->groups[map->group_count++] = group;
    }
}

static void read_waves(struct map *map, const struct game_data *game, const char *directory)
{
    enum { WAVE, MONSTER, COUNT, GAP, STRENGTH };
    static const char *const names[] = { "wave", "monster", "count", "gap", "strength", NULL };
    struct csv_file file = open_csv(directory, "waves.csv", names);
    int wave = 0, total_money = map->start_money;
    while (table_next_row(file.table)) {
        struct group group = { .wave = read_integer(&file, WAVE, 1, MAX_WAVES) };
        if (group.wave != wave && group.wave != wave + 1)
            FAIL_AT_ROW(&file, "wave %d is out of order: the next is %d", group.wave, wave + 1);
        wave = group.wave;

        const char *name = table_get_text(file.table, MONSTER);
        group.kind = find_monster_kind(game, name);
        if (group.kind < 0)
            FAIL_AT_ROW(&file, "monsters.csv has no monster '%.40s'", name);
        const struct monster *monster = &game->monsters[group.kind];
        group.count = read_integer(&file, COUNT, 1, 999);
        group.gap = read_number(&file, GAP, 0.05, 4.3);
        append_group(map, group, &file);

        double health = monster->health * read_number(&file, STRENGTH, 1, 1000);
        double *wave_health = &map->health[wave][group.kind];
        if (health > MAX_HEALTH)
            FAIL_AT_ROW(&file, "health times strength is %g, but must be at most %d", health,
                        MAX_HEALTH);
        if (*wave_health != 0 && *wave_health != health)
            FAIL_AT_ROW(&file, "every %s of wave %d must have the same strength", monster->name,
                        wave);
        *wave_health = health;

        total_money += group.count * monster->bounty;
        if (total_money > MAX_MONEY)
            FAIL_AT_ROW(&file, "starting money plus bounties so far is %d, but must be at most %d",
                        total_money, MAX_MONEY);
    }
    if (wave == 0)
        fail(file.path, 0, "there is no wave");
    close_csv(&file);
}

void game_data_read(struct game_data *game, const char *asset_directory)
{
    read_towers(game, asset_directory);
    read_monsters(game, asset_directory);
    read_start_money(game, asset_directory);
    for (int i = 0; i < MAP_COUNT; i++) {
        char *map_directory = map_get_directory(asset_directory, i);
        map_read_csv(&game->maps[i], map_directory);
        read_waves(&game->maps[i], game, map_directory);
        free(map_directory);
    }
}
