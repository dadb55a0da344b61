// The contents of the CSV files. Lengths are in screen pixels, and times in seconds.
#pragma once

#include <stdbool.h>

enum { MAP_COUNT = 3, KIND_COUNT = 4, FAMILY_COUNT = 4, LEVEL_COUNT = 3 };
enum { MAP_COLUMNS = 20, MAP_ROWS = 13, CELL_PX = 32, MAX_PATH_CELLS = 127 };
enum { TOOLBAR_ROWS = 2 }; // of the world, above the map
enum { MAX_WAVES = 15, MAX_GROUPS = 128, MAX_GROUP_SIZE = 63, MAX_HEALTH = 8000 };
enum { NAME_SIZE = 32 };

struct tower {
    int price, refund;
    double damage, range, reload_time, shot_speed, splash_radius, glue_time;
};

struct monster {
    char name[NAME_SIZE];
    int bounty;
    double health, speed, armor;
};

enum terrain { GROUND, PATH, START, CAT, WATER, TREE, ROCK };
enum { TERRAIN_COUNT = ROCK + 1 };

struct cell {
    int column, row;
};

// A spawn group: `count` monsters of one kind, with `gap` seconds after each.
struct group {
    int wave; // from 1
    int kind, count;
    double gap;
};

struct map {
    int start_money;
    enum terrain terrain[MAP_ROWS][MAP_COLUMNS];
    struct cell path[MAX_PATH_CELLS]; // from the start to the cat
    int path_length;
    struct group groups[MAX_GROUPS];
    int group_count;
    double health[MAX_WAVES + 1][KIND_COUNT]; // 0 for a kind that is not in the wave
};

struct game_data {
    struct tower towers[FAMILY_COUNT][LEVEL_COUNT];
    struct monster monsters[KIND_COUNT];
    struct map maps[MAP_COUNT];
};

// Reads and validates every CSV file into a zeroed `game`. Exits at the first error.
void game_data_read(struct game_data *game, const char *asset_directory);
