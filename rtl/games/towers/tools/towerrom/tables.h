// The ROM of lookup tables. ../../towers_rom.vh gives each table's index and word format.
#pragma once

#include "common/rom_writer.h"
#include "game_data.h"

// The base addresses, for C and, through tables.vh, for the Verilog. An index is ORed onto its
// base, so a base must be a multiple of its index's range.
#define FOR_EACH_TABLE(X)                                                                          \
    X(BEARING_BASE, 0x0000)                                                                        \
    X(HIT_BASE, 0x0400)                                                                            \
    X(VELOCITY_BASE, 0x0600)                                                                       \
    X(TURRET_BASE, 0x0800)                                                                         \
    X(SEGMENT_BASE, 0x0a00)                                                                        \
    X(GROUP_BASE, 0x0c00)                                                                          \
    X(HEALTH_BASE, 0x0e00)                                                                         \
    X(BAR_SCALE_BASE, 0x0f00)                                                                      \
    X(CELL_BASE, 0x1000)                                                                           \
    X(SPEED_BASE, 0x1980)                                                                          \
    X(TOWER_TILE_BASE, 0x19c0)                                                                     \
    X(RANGE_BASE, 0x1a00)                                                                          \
    X(RELOAD_BASE, 0x1a10)                                                                         \
    X(SPLASH_BASE, 0x1a20)                                                                         \
    X(PRICE_BCD_BASE, 0x1a30)                                                                      \
    X(PRICE_BASE, 0x1a40)                                                                          \
    X(REFUND_BASE, 0x1a50)                                                                         \
    X(BOUNTY_BASE, 0x1a60)                                                                         \
    X(START_MONEY_BASE, 0x1a70)                                                                    \
    X(MONSTER_BASE, 0x1a80)                                                                        \
    X(HEALTH_BAR_BASE, 0x1ac0)                                                                     \
    X(SHOT_BASE, 0x1b00)                                                                           \
    X(EXPLOSION_BASE, 0x1b28)                                                                      \
    X(SELECTION_BASE, 0x1b30)                                                                      \
    X(OFFER_BASE, 0x1b40)                                                                          \
    X(SCENERY_BASE, 0x1b60)                                                                        \
    X(TITLE_BASE, 0x1b88)                                                                          \
    X(POINTER_BASE, 0x1b8c)                                                                        \
    X(FORBIDDEN_BASE, 0x1b8d)                                                                      \
    X(TOOLBAR_BASE, 0x1b90)                                                                        \
    X(BLAST_BASE, 0x1bc0)                                                                          \
    X(SPRITE_LIST_BASE, 0x1c00)

#define DEFINE_BASE(name, address) name = (address),
enum { FOR_EACH_TABLE(DEFINE_BASE) };
#undef DEFINE_BASE

enum { TABLES_DEPTH = 0x2800 };
enum { HEADING_COUNT = 32, DIRECTION_COUNT = 16 };

enum { NO_LEVEL = -1 }; // the level_index of level 0, which follows the last upgrade

// The Verilog's {family, level}, whose levels count from 1. `level_index` counts from 0.
static inline int encode_tower_type(int family, int level_index)
{
    return family << 2 | (level_index + 1);
}

// Converts a heading {up, left, slope} to sixteenths of a turn, clockwise from +x.
// Returns -1 for an unused code.
int decode_heading(int heading);

void tables_set_word(struct rom *tables, int address, int word);

// Fills every table except those of tilemap.c and metasprites.c.
void tables_add_rules(struct rom *tables, const struct game_data *game);

// Adds the base addresses to the writer's Verilog header.
void tables_export_bases(struct rom_writer *writer);
