#include "metasprites.h"

#include "tables.h"
#include "terrain.h"

#include <math.h>

enum { TOWER_TYPE_COUNT = FAMILY_COUNT * LEVEL_COUNT };

enum sheet_id {
    SHEET_TURRETS,
    SHEET_MONSTERS,
    SHEET_BARS,
    SHEET_SHOTS,
    SHEET_PUFF,
    SHEET_BLAST,
    SHEET_RING,
    SHEET_MENU,
    SHEET_TAG,
    SHEET_DIGITS,
    SHEET_BUTTONS,
    SHEET_CAT,
    SHEET_SNORE,
    SHEET_GATE,
    SHEET_LOGO,
    SHEET_CARD,
    SHEET_PANEL,
    SHEET_COUNT
};
static const struct sheet_layout {
    const char *name;
    int frame_width, frame_height, columns, rows;
} LAYOUTS[SHEET_COUNT] = {
    [SHEET_TURRETS] = { "turrets.png", 32, 32, DIRECTION_COUNT, TOWER_TYPE_COUNT },
    [SHEET_MONSTERS] = { "monsters.png", 32, 48, 4, KIND_COUNT },
    [SHEET_BARS] = { "bars.png", 16, 4, 1, 16 },
    [SHEET_SHOTS] = { "shots.png", 16, 16, TOWER_TYPE_COUNT, 2 },
    [SHEET_PUFF] = { "puff.png", 32, 32, 6, 1 },
    [SHEET_BLAST] = { "blast.png", 32, 32, 4, 2 },
    [SHEET_RING] = { "ring.png", 16, 16, 20, 1 },
    [SHEET_MENU] = { "menu.png", 32, 32, 8, 1 },
    [SHEET_TAG] = { "tag.png", 16, 8, 1, 1 },
    [SHEET_DIGITS] = { "digits.png", 4, 6, 10, 1 },
    [SHEET_BUTTONS] = { "buttons.png", 16, 16, 3, 2 },
    [SHEET_CAT] = { "cat.png", 32, 32, 4, 2 },
    [SHEET_SNORE] = { "snore.png", 32, 48, 4, 1 },
    [SHEET_GATE] = { "gate.png", 32, 32, 4, 1 },
    [SHEET_LOGO] = { "logo.png", 64, 64, 3, 1 },
    [SHEET_CARD] = { "card.png", 64, 48, 1, 1 },
    [SHEET_PANEL] = { "panel.png", 32, 48, 2, 1 },
};

// The frames of menu.png.
enum {
    ICON_BUILD,
    ICON_SELL,
    ICON_MAX_LEVEL,
    ICON_UPGRADE,
    ICON_SELECTED_CELL,
    ICON_FORBIDDEN,
    ICON_POINTER,
    ICON_BRACKET
};

// Positions are in screen pixels, of which an image pixel has SCALE on each axis.
enum { SCALE = 2, CELL_CENTER = CELL_PX / 2, WORLD_CENTER_X = 320, WORLD_CENTER_Y = 256 };

// From a cell's center to a button's center, and from there to its price tag.
enum { CORNER_BUTTON_OFFSET = 28, SIDE_BUTTON_OFFSET = 36, PRICE_TAG_OFFSET = 17 };

struct builder {
    struct rom *tables;
    struct atlas *atlas;
    const struct game_data *game;
    struct sheet sheets[SHEET_COUNT];
    int next_address; // the end of the sprite lists

    // The current metasprite
    bool is_empty;
    enum tint tint;
    bool pad_above; // see atlas_add_bitmap()
};

static struct bitmap get_frame(const struct builder *builder, enum sheet_id sheet, int column,
                               int row)
{
    return sheet_get_frame(&builder->sheets[sheet], column, row);
}

static struct bitmap get_icon(const struct builder *builder, int icon)
{
    return get_frame(builder, SHEET_MENU, icon, 0);
}

// Starts a list, and stores its pointer at `pointer_address`.
static void begin_metasprite(struct builder *builder, int pointer_address, enum tint tint)
{
    tables_set_word(builder->tables, pointer_address, builder->next_address);
    builder->is_empty = true;
    builder->tint = tint;
    builder->pad_above = false;
}

// Appends a sprite in front of the others, with the bitmap's center at x, y from the metasprite.
static void append_sprite(struct builder *builder, struct bitmap bitmap, int x, int y)
{
    enum { WORDS_PER_SPRITE = 3, IS_LAST_BIT = 15, OFFSET_MASK = 0x7ff };
    struct sprite sprite = atlas_add_bitmap(builder->atlas, &bitmap, builder->pad_above);
    int bank =
        palette_get_tinted_bank(builder->atlas->palette, sprite.bank, builder->tint, bitmap.path);
    int offset_x = (x + SCALE * sprite.x - SCALE * bitmap.width / 2) & OFFSET_MASK;
    int offset_y = (y + SCALE * sprite.y - SCALE * bitmap.height / 2) & OFFSET_MASK;

    struct rom *tables = builder->tables;
    int address = builder->next_address;
    tables_set_word(tables, address, sprite.flip_x << 15 | bank << 11 | offset_x);
    tables_set_word(tables, address + 1, sprite.flip_y << 15 | sprite.height << 11 | offset_y);
    tables_set_word(tables, address + 2, 1 << IS_LAST_BIT | sprite.width << 11 | sprite.image);
    if (!builder->is_empty)
        rom_set_field(tables, address - 1, IS_LAST_BIT, 1, 0); // of the previous sprite
    builder->is_empty = false;
    builder->next_address += WORDS_PER_SPRITE;
}

// Adds a metasprite of one sprite, centered on its cell.
static void add_single_sprite(struct builder *builder, int pointer_address, enum tint tint,
                              struct bitmap bitmap)
{
    begin_metasprite(builder, pointer_address, tint);
    append_sprite(builder, bitmap, CELL_CENTER, CELL_CENTER);
}

// ---- Monsters, towers and scenery ----

static void add_monster(struct builder *builder, int kind)
{
    int frame_height = LAYOUTS[SHEET_MONSTERS].frame_height, min_top_margin = frame_height;
    for (int variant = 0; variant < 16; variant++) {
        int glued = variant >> 3, faces_left = variant >> 2 & 1, frame = variant & 3;
        struct bitmap bitmap = get_frame(builder, SHEET_MONSTERS, frame, kind);
        add_single_sprite(builder, MONSTER_BASE | kind << 4 | variant,
                          glued ? TINT_GLUE : TINT_NONE,
                          bitmap_copy_flipped(&bitmap, faces_left, false));
        int left_margin, top_margin;
        bitmap_trim_margins(&bitmap, &left_margin, &top_margin);
        min_top_margin = top_margin < min_top_margin ? top_margin : min_top_margin;
    }

    // The bar shares no scanline with its monster, which would halve the monsters per scanline.
    int monster_top = CELL_CENTER - SCALE * frame_height / 2 + SCALE * min_top_margin;
    int bar_y = monster_top - SCALE * LAYOUTS[SHEET_BARS].frame_height / 2;
    for (int length = 0; length < LAYOUTS[SHEET_BARS].rows; length++) {
        begin_metasprite(builder, HEALTH_BAR_BASE | kind << 4 | length, TINT_NONE);
        builder->pad_above = true;
        append_sprite(builder, get_frame(builder, SHEET_BARS, 0, length), CELL_CENTER, bar_y);
    }
}

// Adds a row of frames, indexed by the number of frames left.
static void add_countdown_animation(struct builder *builder, int base, enum sheet_id sheet, int row)
{
    int last_frame = LAYOUTS[sheet].columns - 1;
    for (int frame = 0; frame <= last_frame; frame++)
        add_single_sprite(builder, base + last_frame - frame, TINT_NONE,
                          get_frame(builder, sheet, frame, row));
}

static void add_tower(struct builder *builder, int family, int level_index)
{
    int type = encode_tower_type(family, level_index), csv_row = family * LEVEL_COUNT + level_index;
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        int direction = decode_heading(heading);
        if (direction >= 0)
            add_single_sprite(builder, TURRET_BASE | type << 5 | heading, TINT_NONE,
                              get_frame(builder, SHEET_TURRETS, direction, csv_row));
    }
    for (int frame = 0; frame < LAYOUTS[SHEET_SHOTS].rows; frame++)
        add_single_sprite(builder, SHOT_BASE | type << 1 | frame, TINT_NONE,
                          get_frame(builder, SHEET_SHOTS, csv_row, frame));
    int blast_row = builder->game->towers[family][level_index].glue_time > 0;
    add_countdown_animation(builder, BLAST_BASE | type << 2, SHEET_BLAST, blast_row);
}

static void append_sprite_at_cell(struct builder *builder, struct bitmap bitmap, struct cell cell)
{
    append_sprite(builder, bitmap, cell.column * CELL_PX + CELL_CENTER,
                  (cell.row + TOOLBAR_ROWS) * CELL_PX + CELL_CENTER);
}

static void add_scenery(struct builder *builder, int map_index)
{
    const struct map *map = &builder->game->maps[map_index];
    struct cell gate = map->path[0], cat = map->path[map->path_length - 1];
    for (int variant = 0; variant < 8; variant++) {
        int awake = variant >> 2, frame = variant & 3;
        begin_metasprite(builder, SCENERY_BASE | map_index << 3 | variant, TINT_NONE);
        append_sprite_at_cell(builder, get_frame(builder, SHEET_GATE, frame, 0), gate);
        append_sprite_at_cell(builder, get_frame(builder, SHEET_CAT, frame, awake), cat);
        if (!awake)
            append_sprite_at_cell(builder, get_frame(builder, SHEET_SNORE, frame, 0), cat);
    }
}

// ---- Menus ----

// x, y is the center of the button that the tag belongs to.
static void append_price_tag(struct builder *builder, int price, int x, int y)
{
    struct bitmap tag = get_frame(builder, SHEET_TAG, 0, 0);
    int digit_count = price > 99 ? 3 : price > 9 ? 2 : 1;
    int digit_width = LAYOUTS[SHEET_DIGITS].frame_width;
    int left = (tag.width - digit_count * digit_width) / 2;
    for (int i = digit_count - 1; i >= 0; i--, price /= 10) {
        struct bitmap digit = get_frame(builder, SHEET_DIGITS, price % 10, 0);
        bitmap_draw_overlay(&tag, &digit, left + i * digit_width, 1);
    }
    append_sprite(builder, tag, x, y + PRICE_TAG_OFFSET);
}

// A build button for the first level, else an upgrade button.
static void add_offer(struct builder *builder, int family, int level_index, bool affordable)
{
    enum { TURRET_DIRECTION = 2, TURRET_OFFSET_Y = 6, UPGRADE_OFFSET = SIDE_BUTTON_OFFSET + 4 };
    int x = CELL_CENTER, y = CELL_CENTER;
    begin_metasprite(builder, OFFER_BASE | affordable << 4 | encode_tower_type(family, level_index),
                     affordable ? TINT_NONE : TINT_GRAY);
    if (level_index == 0) {
        x += family & 1 ? CORNER_BUTTON_OFFSET : -CORNER_BUTTON_OFFSET;
        y += family & 2 ? CORNER_BUTTON_OFFSET : -CORNER_BUTTON_OFFSET;
        struct bitmap turret =
            get_frame(builder, SHEET_TURRETS, TURRET_DIRECTION, family * LEVEL_COUNT);
        append_sprite(builder, get_icon(builder, ICON_BUILD), x, y);
        append_sprite(builder, turret, x, y + TURRET_OFFSET_Y);
    } else {
        y -= UPGRADE_OFFSET;
        append_sprite(builder, get_icon(builder, ICON_UPGRADE), x, y);
    }
    append_price_tag(builder, builder->game->towers[family][level_index].price, x, y);
}

// A selected tower's range, as a dashed circle, and its sell button.
static void add_selection(struct builder *builder, int family, int level_index)
{
    const struct tower *tower = &builder->game->towers[family][level_index];
    begin_metasprite(builder, SELECTION_BASE | encode_tower_type(family, level_index), TINT_NONE);
    for (int dash = 0; dash < LAYOUTS[SHEET_RING].columns; dash++) {
        double angle = 2 * M_PI * dash / LAYOUTS[SHEET_RING].columns;
        append_sprite(builder, get_frame(builder, SHEET_RING, dash, 0),
                      CELL_CENTER + (int)lround(tower->range * cos(angle)),
                      CELL_CENTER + (int)lround(tower->range * sin(angle)));
    }
    int button_y = CELL_CENTER + SIDE_BUTTON_OFFSET;
    append_sprite(builder, get_icon(builder, ICON_SELL), CELL_CENTER, button_y);
    append_price_tag(builder, tower->refund, CELL_CENTER, button_y);
}

static void add_menus(struct builder *builder)
{
    for (int family = 0; family < FAMILY_COUNT; family++) {
        for (int level_index = 0; level_index < LEVEL_COUNT; level_index++) {
            add_offer(builder, family, level_index, true);
            add_offer(builder, family, level_index, false);
            add_selection(builder, family, level_index);
        }
        begin_metasprite(builder, OFFER_BASE | encode_tower_type(family, NO_LEVEL), TINT_NONE);
        append_sprite(builder, get_icon(builder, ICON_MAX_LEVEL), CELL_CENTER,
                      CELL_CENTER - SIDE_BUTTON_OFFSET);
    }
    add_single_sprite(builder, SELECTION_BASE, TINT_NONE, get_icon(builder, ICON_SELECTED_CELL));
    add_single_sprite(builder, FORBIDDEN_BASE, TINT_NONE, get_icon(builder, ICON_FORBIDDEN));
    begin_metasprite(builder, POINTER_BASE, TINT_NONE);
    append_sprite(builder, get_icon(builder, ICON_POINTER), 0, 0);
}

// ---- The toolbar and the map selection: positions match the hit tests in towers_game_fsm.v ----

// panel.png has the top left corner and the top edge; the other parts are their mirror images.
static void append_game_over_panel(struct builder *builder)
{
    enum { PANEL_COLUMNS = 6, CORNER_FRAME = 0, EDGE_FRAME = 1 };
    for (int column = 0; column < PANEL_COLUMNS; column++) {
        bool is_left = column == 0, is_right = column == PANEL_COLUMNS - 1;
        struct bitmap part =
            get_frame(builder, SHEET_PANEL, is_left || is_right ? CORNER_FRAME : EDGE_FRAME, 0);
        int half_width = SCALE * part.width / 2, half_height = SCALE * part.height / 2;
        int x = WORLD_CENTER_X + (2 * column + 1 - PANEL_COLUMNS) * half_width;
        append_sprite(builder, bitmap_copy_flipped(&part, is_right, false), x,
                      WORLD_CENTER_Y - half_height);
        append_sprite(builder, bitmap_copy_flipped(&part, is_right, true), x,
                      WORLD_CENTER_Y + half_height);
    }
}

// A variant is {game_over, muted, double_speed, playing}; bit i is the state of button i.
static void add_toolbar(struct builder *builder)
{
    enum { PLAYING = 1, GAME_OVER = 8, FIRST_BUTTON_X = 16 * CELL_PX + CELL_CENTER, BUTTON_Y = 40 };
    for (int variant = 0; variant < 16; variant++) {
        if ((variant & GAME_OVER) && (variant & PLAYING))
            continue;
        begin_metasprite(builder, TOOLBAR_BASE | variant, TINT_NONE);
        for (int i = 0; i < LAYOUTS[SHEET_BUTTONS].columns; i++)
            append_sprite(builder, get_frame(builder, SHEET_BUTTONS, i, variant >> i & 1),
                          FIRST_BUTTON_X + i * CELL_PX, BUTTON_Y);
        if (variant & GAME_OVER)
            append_game_over_panel(builder);
    }
}

static struct bitmap render_card(const struct builder *builder, const char *asset_directory,
                                 int map_index)
{
    struct sheet terrain = terrain_load_sheet(asset_directory, map_index);
    struct bitmap card = get_frame(builder, SHEET_CARD, 0, 0);

    // Reserve the colors of all swatches, so that the palette does not depend on map.csv.
    struct bitmap card_with_swatches = card, swatches = terrain_get_swatches(&terrain);
    bitmap_draw_overlay(&card_with_swatches, &swatches, card.width / 4, card.height / 2);
    palette_add_bitmap(builder->atlas->palette, &card_with_swatches);

    struct bitmap thumbnail = terrain_render_thumbnail(&terrain, &builder->game->maps[map_index]);
    bitmap_draw_overlay(&card, &thumbnail, (card.width - thumbnail.width) / 2,
                        (card.height - thumbnail.height) / 2);
    sheet_free(&terrain);
    return card;
}

// The cards, the logo, and four brackets around the card of `selected_map`.
static void add_title(struct builder *builder, const char *asset_directory, int selected_map)
{
    enum { LOGO_Y = 168, CARD_Y = 336, CARD_PITCH = 160 };
    int logo_pitch = SCALE * LAYOUTS[SHEET_LOGO].frame_width;
    int half_width = SCALE * LAYOUTS[SHEET_CARD].frame_width / 2;
    int half_height = SCALE * LAYOUTS[SHEET_CARD].frame_height / 2;

    begin_metasprite(builder, TITLE_BASE | selected_map, TINT_NONE);
    for (int i = 0; i < MAP_COUNT; i++)
        append_sprite(builder, render_card(builder, asset_directory, i),
                      WORLD_CENTER_X + (i - 1) * CARD_PITCH, CARD_Y);
    for (int i = 0; i < LAYOUTS[SHEET_LOGO].columns; i++)
        append_sprite(builder, get_frame(builder, SHEET_LOGO, i, 0),
                      WORLD_CENTER_X + (i - 1) * logo_pitch, LOGO_Y);

    struct bitmap bracket = get_icon(builder, ICON_BRACKET);
    int card_x = WORLD_CENTER_X + (selected_map - 1) * CARD_PITCH;
    for (int flips = 0; flips < FLIP_COMBINATIONS; flips++) {
        bool right = flips & FLIP_X, lower = flips & FLIP_Y;
        append_sprite(builder, bitmap_copy_flipped(&bracket, right, lower),
                      card_x + (right ? half_width : -half_width),
                      CARD_Y + (lower ? half_height : -half_height));
    }
}

void metasprites_add_all(struct rom *tables, struct atlas *atlas, const struct game_data *game,
                         const char *asset_directory)
{
    struct builder builder = { tables, atlas, game, .next_address = SPRITE_LIST_BASE };
    for (int i = 0; i < SHEET_COUNT; i++) {
        const struct sheet_layout *layout = &LAYOUTS[i];
        builder.sheets[i] = sheet_load_png(asset_directory, layout->name, layout->frame_width,
                                           layout->frame_height, layout->columns, layout->rows);
    }
    int turret_bank = palette_add_sheet(atlas->palette, &builder.sheets[SHEET_TURRETS]);
    int monster_bank = palette_add_sheet(atlas->palette, &builder.sheets[SHEET_MONSTERS]);

    // Large bitmaps come first, so that small ones can fill the gaps in the atlas.
    for (int map_index = 0; map_index < MAP_COUNT; map_index++)
        add_title(&builder, asset_directory, map_index);
    for (int map_index = 0; map_index < MAP_COUNT; map_index++)
        add_scenery(&builder, map_index);
    add_countdown_animation(&builder, EXPLOSION_BASE, SHEET_PUFF, 0);
    atlas->palette->preferred_bank = monster_bank;
    for (int kind = KIND_COUNT - 1; kind >= 0; kind--)
        add_monster(&builder, kind);
    atlas->palette->preferred_bank = turret_bank;
    add_menus(&builder);
    add_toolbar(&builder);
    for (int family = 0; family < FAMILY_COUNT; family++)
        for (int level_index = 0; level_index < LEVEL_COUNT; level_index++)
            add_tower(&builder, family, level_index);

    for (int i = 0; i < SHEET_COUNT; i++)
        sheet_free(&builder.sheets[i]);
}
