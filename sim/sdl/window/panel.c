#include "panel.h"

#include <stddef.h>
#include <string.h>

#include "input.h"
#include "lib/report.h"

// clang-format off
enum {
    BACKGROUND_RGB = 0x171b26, SEPARATOR_RGB = 0x2a3144,
    TEXT_RGB = 0xe9edf5, LABEL_RGB = 0x8f9ab3, ACCENT_RGB = 0xffc845,
    DISPLAY_RGB = 0x0b0607, SEGMENT_OFF_RGB = 0x24100f, SEGMENT_ON_RGB = 0xff4a2e,
    SWITCH_BODY_RGB = 0x1f5fbf, SWITCH_SIDE_RGB = 0x123a78, SWITCH_SLOT_RGB = 0x0b1f42,
    KEY_TOP_RGB = 0x394259, KEY_SIDE_RGB = 0x0d1018,
};
// clang-format on

enum { MARGIN = 10, CENTER_X = PANEL_WIDTH / 2, INNER_WIDTH = PANEL_WIDTH - 2 * MARGIN };
enum {
    DIGITS_Y = 58,
    LEDS_Y = 114,
    SWITCHES_Y = 154,
    LEGEND_Y = 225,
    HINT_Y = 450,
    STATUS_Y = 465
};

static const struct panel_switch switches[] = {
    { "4", CONTROL_difficulty, 4 },  { "2", CONTROL_difficulty, 2 },
    { "1", CONTROL_difficulty, 1 },  { "800", CONTROL_resolution, 1 },
    { "dev", CONTROL_developer, 1 }, { "view", CONTROL_view, 1 },
    { "mute", CONTROL_mute, 1 },
};
enum { SWITCH_COUNT = sizeof switches / sizeof *switches, DIFFICULTY_SWITCHES = 3 };

static uint32_t dim_color(uint32_t rgb)
{
    return rgb >> 2 & 0x3f3f3f;
}

static void draw_separator(const struct canvas *canvas, int y)
{
    canvas_draw_box(canvas, (struct box){ MARGIN, y, INNER_WIDTH, 1 }, 0, SEPARATOR_RGB);
}

// `segment_mask` has segment a in bit 0, up to g in bit 6.
static void draw_digit(const struct canvas *canvas, float x, float y, unsigned segment_mask)
{
    static const struct box segments[] = {
        { 2, 0, 11, 3 },        { 12, 2, 3, 11.5f }, { 12, 14.5f, 3, 11.5f }, { 2, 25, 11, 3 },
        { 0, 14.5f, 3, 11.5f }, { 0, 2, 3, 11.5f },  { 2, 12.5f, 11, 3 },
    };
    const float slant = 0.1f, base_y = y + 28;
    for (int i = 0; i < 7; i++) {
        struct box bar = { x + segments[i].x, y + segments[i].y, segments[i].width,
                           segments[i].height };
        canvas_draw_segment(canvas, bar, slant, base_y,
                            segment_mask >> i & 1 ? SEGMENT_ON_RGB : SEGMENT_OFF_RGB);
        bar.x += slant * (base_y - bar.y - bar.height / 2);
        if (segment_mask >> i & 1)
            canvas_draw_glow(canvas, inset_box(bar, 1), 4, SEGMENT_ON_RGB);
    }
    canvas_draw_box(canvas, (struct box){ x + 16.5f, y + 25.5f, 2.5f, 2.5f }, 1.25f,
                    SEGMENT_OFF_RGB);
}

static void draw_display(const struct canvas *canvas, int x, const char *label, int bcd, bool is_on)
{
    static const uint8_t digit_segments[16] = { 0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07,
                                                0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71 };
    struct box display_box = { x, DIGITS_Y, 96, 42 };
    canvas_draw_text(canvas, x + 2, DIGITS_Y - 11, 1, LABEL_RGB, label);
    canvas_draw_box(canvas, display_box, 4, SEPARATOR_RGB);
    canvas_draw_box(canvas, inset_box(display_box, 1), 3, DISPLAY_RGB);
    for (int i = 0; i < 4; i++)
        draw_digit(canvas, x + 6 + 22 * i, DIGITS_Y + 7,
                   is_on ? digit_segments[bcd >> (12 - 4 * i) & 15] : 0);
}

static void draw_led(const struct canvas *canvas, int index, const char *label, uint32_t rgb,
                     bool is_on)
{
    int center_x = MARGIN + 24 + 49 * index;
    struct box lens = { center_x - 5, LEDS_Y, 10, 10 };
    canvas_draw_box(canvas, inset_box(lens, -1.5f), 6.5f, KEY_SIDE_RGB);
    if (is_on)
        canvas_draw_glow(canvas, lens, 11, rgb);
    canvas_draw_box(canvas, lens, 5, is_on ? rgb : dim_color(rgb));
    canvas_draw_glow(canvas, (struct box){ center_x - 2.5f, LEDS_Y + 2.5f, 2, 2 }, is_on ? 4 : 1.5f,
                     TEXT_RGB);
    canvas_draw_centered_text(canvas, center_x, LEDS_Y + 17, 1, is_on ? TEXT_RGB : LABEL_RGB,
                              label);
}

// The bounding box of a switch, which is also its click target.
static struct box get_switch_box(int index)
{
    int x = index < DIFFICULTY_SWITCHES ? MARGIN + 3 + 21 * index : MARGIN - 3 + 28 * index;
    return (struct box){ x, SWITCHES_Y, index < DIFFICULTY_SWITCHES ? 21 : 28, 42 };
}

static void draw_switch_block(const struct canvas *canvas, int first, int last, const char *label)
{
    struct box block = get_switch_box(first);
    block.x -= 3;
    block.width = get_switch_box(last).x + get_switch_box(last).width + 3 - block.x;
    canvas_draw_box(canvas, block, 3, SWITCH_SIDE_RGB);
    canvas_draw_centered_text(canvas, (int)(block.x + block.width / 2), SWITCHES_Y + 47, 1,
                              LABEL_RGB, label);
    block.height -= 2;
    canvas_draw_box(canvas, block, 3, SWITCH_BODY_RGB);
}

static void draw_switches(const struct canvas *canvas, const struct controls *controls)
{
    draw_switch_block(canvas, 0, DIFFICULTY_SWITCHES - 1, "difficulty");
    draw_switch_block(canvas, DIFFICULTY_SWITCHES, SWITCH_COUNT - 1, "click to flip");
    for (int i = 0; i < SWITCH_COUNT; i++) {
        int center_x = (int)(get_switch_box(i).x + get_switch_box(i).width / 2);
        bool is_on = controls->value[switches[i].control] & switches[i].mask;
        canvas_draw_box(canvas, (struct box){ center_x - 6, SWITCHES_Y + 4, 12, 23 }, 1.5f,
                        SWITCH_SLOT_RGB);
        struct box knob = { center_x - 5, SWITCHES_Y + (is_on ? 5 : 16), 10, 10 };
        canvas_draw_box(canvas, knob, 1, LABEL_RGB);
        knob.height -= 2;
        canvas_draw_box(canvas, knob, 1, is_on ? ACCENT_RGB : TEXT_RGB);
        canvas_draw_centered_text(canvas, center_x, SWITCHES_Y + 30, 1, TEXT_RGB,
                                  switches[i].label);
    }
}

// Returns the horizontal advance.
static int draw_key(const struct canvas *canvas, int x, int y, const char *name, bool is_down)
{
    int width = get_text_width(name, 1) + 8;
    canvas_draw_box(canvas, (struct box){ x, y + 2, width, 13 }, 2.5f, KEY_SIDE_RGB);
    canvas_draw_box(canvas, (struct box){ x, y + is_down, width, 13 }, 2.5f,
                    is_down ? ACCENT_RGB : KEY_TOP_RGB);
    canvas_draw_text(canvas, x + 4, y + 3 + is_down, 1, is_down ? BACKGROUND_RGB : TEXT_RGB, name);
    return width + 2;
}

static void draw_legend(const struct canvas *canvas, const struct controls *controls)
{
    int y = LEGEND_Y;
    for (const struct legend_row *row = legend; row->description; row++, y += 16) {
        int x = MARGIN;
        for (int i = 0; i < MAX_LEGEND_KEYS && row->keys[i].name; i++) {
            int button = row->keys[i].button;
            x += draw_key(canvas, x, y, row->keys[i].name, button >= 0 && controls->value[button]);
        }
        canvas_draw_text(canvas, MARGIN + 70, y + 3, 1, LABEL_RGB, row->description);
    }
}

static void draw_arcade_hint(const struct canvas *canvas, const char *command)
{
    static const char prefix[] = "all games: ";
    int x = CENTER_X - (get_text_width(prefix, 1) + 1 + get_text_width(command, 1)) / 2;
    canvas_draw_text(canvas, x, HINT_Y, 1, LABEL_RGB, prefix);
    canvas_draw_verbatim_text(canvas, x + get_text_width(prefix, 1) + 1, HINT_Y, ACCENT_RGB,
                              command);
}

void panel_draw(const struct canvas *canvas, const struct panel *panel)
{
    const int *control = panel->controls.value;
    canvas_clear(canvas, BACKGROUND_RGB);
    canvas_draw_text(canvas, MARGIN, 13, 2, ACCENT_RGB, program_name);
    if (get_text_width(program_name, 2) + get_text_width(" gatecade", 1) <= INNER_WIDTH)
        canvas_draw_text(canvas, MARGIN + INNER_WIDTH - get_text_width("gatecade", 1), 20, 1,
                         LABEL_RGB, "gatecade");
    draw_separator(canvas, 36);
    draw_display(canvas, MARGIN, "high", panel->high_score_bcd, panel->shows_scores);
    draw_display(canvas, CENTER_X + 2, "score", panel->score_bcd, panel->shows_scores);
    draw_led(canvas, 0, "over", 0xff3b30, panel->game_over);
    draw_led(canvas, 1, "paused", 0xffb020, panel->paused);
    draw_led(canvas, 2, "800*600", 0x3fa4ff, control[CONTROL_resolution]);
    draw_led(canvas, 3, "dev", 0x3ee06a, control[CONTROL_developer]);
    draw_switches(canvas, &panel->controls);
    draw_separator(canvas, LEGEND_Y - 8);
    draw_legend(canvas, &panel->controls);
    draw_separator(canvas, HINT_Y - 10);
    if (*panel->arcade_command)
        draw_arcade_hint(canvas, panel->arcade_command);
    canvas_draw_centered_text(canvas, CENTER_X, STATUS_Y, 1,
                              panel->is_warning ? ACCENT_RGB : LABEL_RGB, panel->status_text);
}

bool panel_has_same_appearance(struct panel first, struct panel second)
{
    static const enum control hidden_controls[] = {
        CONTROL_mouse_x, CONTROL_mouse_y, CONTROL_wheel, CONTROL_tilt, CONTROL_gas, CONTROL_brake
    };
    for (size_t i = 0; i < sizeof hidden_controls / sizeof *hidden_controls; i++)
        first.controls.value[hidden_controls[i]] = second.controls.value[hidden_controls[i]];
    return memcmp(&first, &second, sizeof first) == 0;
}

const struct panel_switch *panel_find_switch(float x, float y)
{
    for (int i = 0; i < SWITCH_COUNT; i++) {
        struct box box = get_switch_box(i);
        if (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
            return &switches[i];
    }
    return NULL;
}
