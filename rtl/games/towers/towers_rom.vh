// The lookup tables in the game's ROM: how each is indexed, and the fields of its 16-bit words.
// A table without fields holds one unsigned number per word.
//
// tools/towerrom computes the words. It also writes the TABLES_*_BASE constants into tables.vh,
// which a module that uses an address macro includes after its ports.
//
// Such a module drives `rom_address`, which is 0 unless it is reading, because the addresses of all
// modules are ORed. The word is in `rom_data` one clock later, and for that clock only.
`ifndef TOWERS_ROM_VH
`define TOWERS_ROM_VH

// ---- Geometry ----

// The distance and slope of a vector. dy and dx (5 bits each) are magnitudes, in units of 8 pixels.
`define BEARING_ADDRESS(dy, dx) (TABLES_BEARING_BASE[13:0] | {4'd0, dy, dx})
`define BEARING_SLOPE         8:6  // 0 (horizontal) to 4 (vertical), in steps of 22.5 degrees
`define BEARING_DISTANCE_DIV4 5:0

// ---- Maps ----

`define START_MONEY_ADDRESS(map) (TABLES_START_MONEY_BASE[13:0] | {12'd0, map})

`define CELL_ADDRESS(map, row, column) (TABLES_CELL_BASE[13:0] | {2'd0, row, map, column})
`define CELL_BUILDABLE 15
`define CELL_ON_MAP    14  // not in the border. The tile layer uses only bits 13:0.

// The tile-layer cell that is drawn under a tower.
`define TOWER_TILE_ADDRESS(map, tower_type) (TABLES_TOWER_TILE_BASE[13:0] | {8'd0, map, tower_type})

// A path segment joins the cell at ROW, COLUMN to the one on its right or, if VERTICAL, below it.
`define SEGMENT_ADDRESS(map, index) (TABLES_SEGMENT_BASE[13:0] | {5'd0, map, index})
`define SEGMENT_IS_END     12    // the cat's cell
`define SEGMENT_GEOMETRY   11:0  // all the fields below
`define SEGMENT_FACES_LEFT 11
`define SEGMENT_VERTICAL   10
`define SEGMENT_REVERSED   9     // monsters walk it leftwards or upwards
`define SEGMENT_ROW        8:5
`define SEGMENT_COLUMN     4:0

// A spawn group: a row of waves.csv.
`define GROUP_ADDRESS(map, index) (TABLES_GROUP_BASE[13:0] | {5'd0, map, index})
`define GROUP_ENDS_GAME 15
`define GROUP_ENDS_WAVE 14
`define GROUP_KIND      13:12
`define GROUP_COUNT     11:6
`define GROUP_GAP       5:0  // 4 * (GAP + 1) ticks from one monster to the next

// ---- Monsters ----

// Initial health, in eighths of a point, minus 1: a monster dies when its health goes below 0.
`define HEALTH_ADDRESS(map, wave, kind) (TABLES_HEALTH_BASE[13:0] | {6'd0, map, wave, kind})

// The reciprocal of that initial health, with 20 fraction bits.
`define BAR_SCALE_ADDRESS(map, wave, kind) (TABLES_BAR_SCALE_BASE[13:0] | {6'd0, map, wave, kind})

`define SPEED_ADDRESS(difficulty, glued, kind) (TABLES_SPEED_BASE[13:0] | {8'd0, difficulty, glued, kind})
`define SPEED_PER_TICK 7:0  // unsigned Q4.4, in pixels

`define BOUNTY_ADDRESS(kind) (TABLES_BOUNTY_BASE[13:0] | {12'd0, kind})

// ---- Towers and shots ----

// Both in binary. A price is that of one level, not the total with the levels below it. A refund is
// for the whole tower.
`define PRICE_ADDRESS(tower_type)  (TABLES_PRICE_BASE[13:0] | {10'd0, tower_type})
`define REFUND_ADDRESS(tower_type) (TABLES_REFUND_BASE[13:0] | {10'd0, tower_type})

// The price in BCD, to compare with the money. For level 0 it is 16'hffff: never affordable.
`define PRICE_BCD_ADDRESS(tower_type) (TABLES_PRICE_BCD_BASE[13:0] | {10'd0, tower_type})

// Two radii. A splash radius of 0 means that the shot damages only its target.
`define RANGE_ADDRESS(tower_type)  (TABLES_RANGE_BASE[13:0] | {10'd0, tower_type})
`define SPLASH_ADDRESS(tower_type) (TABLES_SPLASH_BASE[13:0] | {10'd0, tower_type})
`define RADIUS_DIV4 5:0

`define RELOAD_ADDRESS(tower_type) (TABLES_RELOAD_BASE[13:0] | {10'd0, tower_type})
`define RELOAD_TIME 3:0  // 8 * (TIME + 1) ticks from one shot to the next

`define VELOCITY_ADDRESS(tower_type, heading) (TABLES_VELOCITY_BASE[13:0] | {5'd0, tower_type, heading})
`define VELOCITY_Y 9:5  // signed, in pixels per tick
`define VELOCITY_X 4:0

// The effect of one hit, with armor and difficulty already applied.
`define HIT_ADDRESS(difficulty, tower_type, kind) (TABLES_HIT_BASE[13:0] | {5'd0, difficulty, tower_type, kind})
`define HIT_GLUE_TIME 15:12  // in units of 16 ticks
`define HIT_DAMAGE    11:0   // in eighths of a point

// ---- Metasprites ----
// Each word of these tables is a pointer to a list of sprites, which towers_sprite_writer reads.

`define TURRET_METASPRITE(tower_type, heading) (TABLES_TURRET_BASE[13:0] | {5'd0, tower_type, heading})
`define SHOT_METASPRITE(tower_type, frame)     (TABLES_SHOT_BASE[13:0] | {9'd0, tower_type, frame})
`define BLAST_METASPRITE(tower_type, frames_left) (TABLES_BLAST_BASE[13:0] | {8'd0, tower_type, frames_left})

`define MONSTER_METASPRITE(kind, glued, faces_left, frame) \
    (TABLES_MONSTER_BASE[13:0] | {8'd0, kind, glued, faces_left, frame})
`define HEALTH_BAR_METASPRITE(kind, length) (TABLES_HEALTH_BAR_BASE[13:0] | {8'd0, kind, length})
`define EXPLOSION_METASPRITE(frames_left)   (TABLES_EXPLOSION_BASE[13:0] | {11'd0, frames_left})

// The gate and the cat.
`define SCENERY_METASPRITE(map, awake, frame) (TABLES_SCENERY_BASE[13:0] | {9'd0, map, awake, frame})

// A tower's range and its sell button; for level 0, the marker on an empty cell.
`define SELECTION_METASPRITE(tower_type) (TABLES_SELECTION_BASE[13:0] | {10'd0, tower_type})

// The button that buys a tower type; for level 0, the sign that no upgrade is left.
`define OFFER_METASPRITE(affordable, tower_type) (TABLES_OFFER_BASE[13:0] | {9'd0, affordable, tower_type})

// The three toolbar buttons and, if `game_over`, the panel behind the final text.
`define TOOLBAR_METASPRITE(game_over, muted, double_speed, playing) \
    (TABLES_TOOLBAR_BASE[13:0] | {10'd0, game_over, muted, double_speed, playing})

`define TITLE_METASPRITE(map) (TABLES_TITLE_BASE[13:0] | {12'd0, map})
`define POINTER_METASPRITE    TABLES_POINTER_BASE[13:0]
`define FORBIDDEN_METASPRITE  TABLES_FORBIDDEN_BASE[13:0]

// A sprite in a list is three words. Offsets are signed pixels from the metasprite's position.
`define SPRITE_FLIP_X   15     // word 0
`define SPRITE_BANK     14:11
`define SPRITE_OFFSET_X 10:0
`define SPRITE_FLIP_Y   15     // word 1
`define SPRITE_HEIGHT   14:11
`define SPRITE_OFFSET_Y 10:0
`define SPRITE_IS_LAST  15     // word 2
`define SPRITE_WIDTH    14:11
`define SPRITE_IMAGE    10:0

`endif
