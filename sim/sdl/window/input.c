#include "input.h"

#include <SDL.h>
#include <stdlib.h>

#include "keyboard_layout.h"
#include "lib/allocate.h"
#include "sim/core/video_mode.h"

enum { STICK_DEAD_ZONE = 4000, STICK_THRESHOLD = 16000, MAX_QUEUED_PRESSES = 2 };

enum device { KEY, MOUSE, GAMEPAD, AXIS_NEGATIVE, AXIS_POSITIVE };

// A button is 1 while any of its bindings is down; a switch toggles on each press.
static const struct binding {
    enum device device;
    int code;
    enum control control;
} bindings[] = {
    { KEY, SDLK_UP, CONTROL_up },
    { KEY, SDLK_DOWN, CONTROL_down },
    { KEY, SDLK_LEFT, CONTROL_left },
    { KEY, SDLK_RIGHT, CONTROL_right },
    { KEY, SDLK_a, CONTROL_a }, // the games say "press A"
    { KEY, SDLK_b, CONTROL_b },
    { KEY, SDLK_SPACE, CONTROL_a },
    { KEY, SDLK_z, CONTROL_a },
    { KEY, SDLK_x, CONTROL_b },
    { KEY, SDLK_RETURN, CONTROL_start },
    { KEY, SDLK_KP_ENTER, CONTROL_start },
    { KEY, SDLK_p, CONTROL_start },
    { KEY, SDLK_r, CONTROL_restart },
    { KEY, SDLK_h, CONTROL_resolution },
    { KEY, SDLK_g, CONTROL_developer },
    { KEY, SDLK_v, CONTROL_view },
    { KEY, SDLK_m, CONTROL_mute },
    { MOUSE, SDL_BUTTON_LEFT, CONTROL_mouse_left },
    { MOUSE, SDL_BUTTON_RIGHT, CONTROL_mouse_right },
    { MOUSE, SDL_BUTTON_MIDDLE, CONTROL_mouse_middle },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_DPAD_UP, CONTROL_up },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, CONTROL_down },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, CONTROL_left },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, CONTROL_right },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_A, CONTROL_a },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_B, CONTROL_b },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_START, CONTROL_start },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_BACK, CONTROL_restart },
    { GAMEPAD, SDL_CONTROLLER_BUTTON_Y, CONTROL_view },
    { AXIS_NEGATIVE, SDL_CONTROLLER_AXIS_LEFTY, CONTROL_up },
    { AXIS_POSITIVE, SDL_CONTROLLER_AXIS_LEFTY, CONTROL_down },
    { AXIS_NEGATIVE, SDL_CONTROLLER_AXIS_LEFTX, CONTROL_left },
    { AXIS_POSITIVE, SDL_CONTROLLER_AXIS_LEFTX, CONTROL_right },
};
enum { BINDING_COUNT = SDL_arraysize(bindings) };

static const struct {
    SDL_GameControllerAxis axis;
    enum control control;
} axis_bindings[] = {
    { SDL_CONTROLLER_AXIS_LEFTX, CONTROL_wheel },
    { SDL_CONTROLLER_AXIS_RIGHTX, CONTROL_tilt },
    { SDL_CONTROLLER_AXIS_TRIGGERRIGHT, CONTROL_gas },
    { SDL_CONTROLLER_AXIS_TRIGGERLEFT, CONTROL_brake },
};

const struct legend_row legend[] = {
    { "move",
      { { "<", CONTROL_left },
        { "^", CONTROL_up },
        { "~", CONTROL_down },
        { ">", CONTROL_right } } },
    { "flap, fire, confirm", { { "space", CONTROL_a }, { "a", CONTROL_a } } },
    { "second button", { { "b", CONTROL_b }, { "x", CONTROL_b } } },
    { "start, pause", { { "enter", CONTROL_start }, { "p", CONTROL_start } } },
    { "restart", { { "r", CONTROL_restart } } },
    { "difficulty, 0 pauses", { { "0-7", NO_BUTTON } } },
    { "800*600", { { "h", NO_BUTTON } } },
    { "developer", { { "g", NO_BUTTON } } },
    { "view", { { "v", NO_BUTTON } } },
    { "mute", { { "m", NO_BUTTON } } },
    { "full screen", { { "f", NO_BUTTON }, { "f11", NO_BUTTON } } },
    { "hide this panel", { { "tab", NO_BUTTON } } },
    { "quit", { { "esc", NO_BUTTON } } },
    { 0 },
};

struct input {
    struct window *window;
    struct controls controls; // as last polled, but with the current switches and axes
    bool is_down[BINDING_COUNT];
    SDL_Keycode pressed_keycodes[SDL_NUM_SCANCODES]; // the layout may change before the release
    int queued_presses[CONTROL_COUNT];
    bool has_pointer, has_pending_click; // the mouse has been used; a click is not yet sampled
    SDL_FPoint pointer_position, click_position; // 0..1 within the viewport
    bool is_quit_requested;
};

static bool is_switch(enum control control)
{
    return control == CONTROL_resolution || control == CONTROL_developer ||
           control == CONTROL_view || control == CONTROL_mute;
}

static bool is_held(const struct input *input, enum control control)
{
    for (int i = 0; i < BINDING_COUNT; i++)
        if (bindings[i].control == control && input->is_down[i])
            return true;
    return false;
}

static void set_binding_state(struct input *input, enum device device, int code, bool is_down)
{
    for (int i = 0; i < BINDING_COUNT; i++) {
        if (bindings[i].device != device || bindings[i].code != code ||
            input->is_down[i] == is_down)
            continue;
        enum control control = bindings[i].control;
        bool is_press = is_down && !is_held(input, control);
        input->is_down[i] = is_down;
        if (is_press && is_switch(control))
            input->controls.value[control] ^= 1;
        else if (is_press && input->queued_presses[control] < MAX_QUEUED_PRESSES)
            input->queued_presses[control]++;
    }
}

// By scancode, since some layouts need Shift for digits. -1 for any other key.
static int get_digit(SDL_Scancode key)
{
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0)
        return (int)(key - SDL_SCANCODE_1 + 1) % 10;
    if (key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_0)
        return (int)(key - SDL_SCANCODE_KP_1 + 1) % 10;
    return -1;
}

static void handle_key_press(struct input *input, SDL_Keysym key)
{
    key.sym = input->pressed_keycodes[key.scancode] = get_latin_keycode(key);
    int digit = get_digit(key.scancode);
    bool has_alt = key.mod & KMOD_ALT;
    if (digit >= 0 && digit <= control_ranges[CONTROL_difficulty].max)
        input->controls.value[CONTROL_difficulty] = digit;
    else if (key.sym == SDLK_f || key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && has_alt))
        window_toggle_fullscreen(input->window);
    else if (key.sym == SDLK_TAB && !has_alt)
        window_toggle_panel(input->window);
    else if (key.sym == SDLK_ESCAPE)
        input->is_quit_requested = true;
    else
        set_binding_state(input, KEY, key.sym, true);
}

static bool handle_mouse_motion(struct input *input, int x, int y)
{
    bool is_in_viewport = window_map_to_viewport(input->window, x, y, &input->pointer_position);
    input->has_pointer = true;
    return is_in_viewport;
}

static void handle_mouse_press(struct input *input, const SDL_MouseButtonEvent *event)
{
    const struct panel_switch *clicked_switch =
        window_find_switch(input->window, event->x, event->y);
    if (clicked_switch && event->button == SDL_BUTTON_LEFT) {
        input->controls.value[clicked_switch->control] ^= clicked_switch->mask;
    } else if (handle_mouse_motion(input, event->x, event->y)) {
        input->click_position = input->pointer_position;
        input->has_pending_click = true;
        set_binding_state(input, MOUSE, event->button, true);
    }
}

static void handle_axis_motion(struct input *input, SDL_GameControllerAxis axis, int position)
{
    set_binding_state(input, AXIS_NEGATIVE, axis, position < -STICK_THRESHOLD);
    set_binding_state(input, AXIS_POSITIVE, axis, position > STICK_THRESHOLD);
    for (size_t i = 0; i < SDL_arraysize(axis_bindings); i++) {
        if (axis_bindings[i].axis != axis)
            continue;
        int deflection = SDL_max(abs(position) - STICK_DEAD_ZONE, 0);
        int value = deflection * control_ranges[axis_bindings[i].control].max /
                    (SDL_JOYSTICK_AXIS_MAX - STICK_DEAD_ZONE);
        input->controls.value[axis_bindings[i].control] = position < 0 ? -value : value;
    }
}

static void handle_gamepad_removal(struct input *input, SDL_JoystickID id)
{
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        set_binding_state(input, GAMEPAD, button, false);
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        handle_axis_motion(input, axis, 0);
}

static void handle_event(struct input *input, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        input->is_quit_requested = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat)
            handle_key_press(input, event->key.keysym);
        break;
    case SDL_KEYUP:
        set_binding_state(input, KEY, input->pressed_keycodes[event->key.keysym.scancode], false);
        break;
    case SDL_MOUSEMOTION:
        handle_mouse_motion(input, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        handle_mouse_press(input, &event->button);
        break;
    case SDL_MOUSEBUTTONUP:
        set_binding_state(input, MOUSE, event->button.button, false);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        handle_gamepad_removal(input, event->cdevice.which);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_binding_state(input, GAMEPAD, event->cbutton.button,
                          event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        handle_axis_motion(input, event->caxis.axis, event->caxis.value);
        break;
    default:
        break;
    }
}

static void sample_buttons(struct input *input)
{
    bool is_button[CONTROL_COUNT] = { 0 };
    for (int i = 0; i < BINDING_COUNT; i++)
        is_button[bindings[i].control] = !is_switch(bindings[i].control);
    for (int control = 0; control < CONTROL_COUNT; control++) {
        int *value = &input->controls.value[control];
        if (input->queued_presses[control]) {
            *value = !*value; // if the previous press is still asserted, a release comes first
            input->queued_presses[control] -= *value;
        } else if (is_button[control]) {
            *value = is_held(input, (enum control)control);
        }
    }
}

// A click keeps its own position, even if the mouse moves before the end of the frame.
static void sample_pointer(struct input *input)
{
    if (!input->has_pointer)
        return;
    int *value = input->controls.value;
    const struct video_mode *mode = get_video_mode(value[CONTROL_resolution]);
    SDL_FPoint position =
        input->has_pending_click ? input->click_position : input->pointer_position;
    value[CONTROL_mouse_x] = SDL_clamp((int)(position.x * mode->width), 0, mode->width - 1);
    value[CONTROL_mouse_y] = SDL_clamp((int)(position.y * mode->height), 0, mode->height - 1);
    input->has_pending_click = input->queued_presses[CONTROL_mouse_left] ||
                               input->queued_presses[CONTROL_mouse_right] ||
                               input->queued_presses[CONTROL_mouse_middle];
}

bool input_poll_controls(struct input *input, struct controls *controls)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        handle_event(input, &event);
    sample_buttons(input);
    sample_pointer(input);
    *controls = input->controls;
    return !input->is_quit_requested;
}

struct input *input_create(struct window *window)
{
    struct input *input = allocate_array(1, sizeof *input);
    input->window = window;
    input->controls = initial_controls;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // if this fails, the keyboard and mouse still work
    return input;
}

void input_destroy(struct input *input)
{
    free(input);
}
