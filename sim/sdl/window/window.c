#include "window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/allocate.h"

// In layout units: pixels at scale 1. The viewport shows a frame of either video mode.
enum {
    VIEWPORT_WIDTH = 640,
    FULL_WIDTH = VIEWPORT_WIDTH + PANEL_WIDTH,
    FULL_HEIGHT = PANEL_HEIGHT
};
enum { TITLE_BAR_PX = 40, GL_RENDERER_NAME = 0x1f01 };

struct layer {
    SDL_Texture *texture;
    int width, height;
};

struct window {
    SDL_Window *sdl_window;
    SDL_Renderer *renderer;
    struct layer viewport, panel;
    struct panel drawn_panel;
    bool is_panel_hidden;
};

// The origin of the layout within the window, and the pixels per layout unit.
struct layout {
    float x, y, scale;
};

static struct layout compute_layout(const struct window *window, int width, int height)
{
    float layout_width = window->is_panel_hidden ? VIEWPORT_WIDTH : FULL_WIDTH;
    float scale = fminf(width / layout_width, height / (float)FULL_HEIGHT);
    return (struct layout){ roundf((width - layout_width * scale) / 2),
                            roundf((height - FULL_HEIGHT * scale) / 2), scale };
}

static void *check_sdl_result(void *pointer)
{
    if (!pointer)
        fail(NULL, 0, "cannot create the window: %s", SDL_GetError());
    return pointer;
}

bool connect_to_display(bool allows_offscreen)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_offscreen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                        strcmp(driver, "evdev") == 0;
    return !is_offscreen || (allows_offscreen && getenv("SDL_VIDEODRIVER"));
}

static int get_max_scale(void)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0)
        return 1;
    return SDL_max(1, SDL_min(desktop.w / FULL_WIDTH, (desktop.h - TITLE_BAR_PX) / FULL_HEIGHT));
}

// Without a GPU, as in many virtual machines, OpenGL is emulated and takes longer than the game.
static bool has_emulated_opengl(void)
{
    SDL_Window *test_window =
        SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (!test_window)
        return false;
    SDL_GLContext context = SDL_GL_CreateContext(test_window);
    const char *(*get_string)(unsigned) = SDL_GL_GetProcAddress("glGetString");
    const char *name = context && get_string ? get_string(GL_RENDERER_NAME) : NULL;
    bool is_emulated = name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(test_window);
    return is_emulated;
}

// SDL can render without OpenGL only under X11. Its environment variables override these hints.
static void select_renderer(void)
{
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 && has_emulated_opengl()) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

struct window *window_open(int scale, bool fullscreen)
{
    struct window *window = allocate_array(1, sizeof *window);
    char title[100];
    SDL_snprintf(title, sizeof title, "%s - gatecade", program_name);
    scale = scale ? scale : get_max_scale();
    select_renderer();
    window->sdl_window = check_sdl_result(
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, FULL_WIDTH * scale,
                         FULL_HEIGHT * scale, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    SDL_SetWindowMinimumSize(window->sdl_window, FULL_WIDTH / 2, FULL_HEIGHT / 2);
    // No vertical sync: the video mode sets the frame rate, not the monitor.
    window->renderer = check_sdl_result(SDL_CreateRenderer(window->sdl_window, -1, 0));
    SDL_StopTextInput(); // otherwise an input method may intercept held keys
    if (fullscreen)
        window_toggle_fullscreen(window);
    return window;
}

void window_close(struct window *window)
{
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->sdl_window);
    free(window);
}

static bool is_fullscreen(const struct window *window)
{
    return SDL_GetWindowFlags(window->sdl_window) & SDL_WINDOW_FULLSCREEN;
}

void window_toggle_fullscreen(struct window *window)
{
    SDL_SetWindowFullscreen(window->sdl_window,
                            is_fullscreen(window) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_toggle_panel(struct window *window)
{
    window->is_panel_hidden = !window->is_panel_hidden;
}

static void upload_layer(const struct window *window, struct layer *layer,
                         const struct canvas *canvas)
{
    if (layer->width != canvas->width || layer->height != canvas->height) {
        if (layer->texture)
            SDL_DestroyTexture(layer->texture);
        layer->texture = check_sdl_result(
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              canvas->width, canvas->height));
        layer->width = canvas->width;
        layer->height = canvas->height;
    }
    SDL_UpdateTexture(layer->texture, NULL, canvas->pixels,
                      canvas->width * (int)sizeof *canvas->pixels);
}

static void update_panel(struct window *window, const struct panel *panel, int scale)
{
    struct canvas canvas = { NULL, PANEL_WIDTH * scale, PANEL_HEIGHT * scale, scale };
    if (window->panel.width == canvas.width &&
        panel_has_same_appearance(*panel, window->drawn_panel))
        return;
    canvas.pixels = allocate_array(canvas.width * canvas.height, sizeof *canvas.pixels);
    panel_draw(&canvas, panel);
    upload_layer(window, &window->panel, &canvas);
    free(canvas.pixels);
    window->drawn_panel = *panel;
}

// Uses nearest-neighbor scaling, unless that would make some pixels twice as wide as others.
static void draw_layer(const struct window *window, const struct layer *layer, struct layout layout,
                       int left, int width)
{
    int x = (int)lroundf(left * layout.scale);
    SDL_Rect destination = { (int)layout.x + x, (int)layout.y,
                             (int)lroundf((left + width) * layout.scale) - x,
                             (int)lroundf(FULL_HEIGHT * layout.scale) };
    bool uses_nearest = destination.h == layer->height || destination.h >= 2 * layer->height;
    SDL_SetTextureScaleMode(layer->texture,
                            uses_nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    SDL_RenderCopy(window->renderer, layer->texture, NULL, &destination);
}

// On a change to a larger video mode, enlarges the window so that it shows every pixel.
static void grow_window_to_fit(const struct window *window, const struct canvas *image)
{
    int width, height;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    if (image->height > window->viewport.height && height < image->height && !is_fullscreen(window))
        SDL_SetWindowSize(window->sdl_window, image->height * FULL_WIDTH / FULL_HEIGHT,
                          image->height);
}

void window_present(struct window *window, const struct canvas *image, const struct panel *panel)
{
    grow_window_to_fit(window, image);
    int width, height;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    struct layout layout = compute_layout(window, width, height);

    SDL_RenderClear(window->renderer);
    upload_layer(window, &window->viewport, image);
    draw_layer(window, &window->viewport, layout, 0, VIEWPORT_WIDTH);
    if (!window->is_panel_hidden) {
        update_panel(window, panel, SDL_max(1, (int)ceilf(layout.scale)));
        draw_layer(window, &window->panel, layout, VIEWPORT_WIDTH, PANEL_WIDTH);
    }
    SDL_RenderPresent(window->renderer);
}

static SDL_FPoint convert_to_layout_units(const struct window *window, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(window->sdl_window, &width, &height);
    struct layout layout = compute_layout(window, width, height);
    return (SDL_FPoint){ (x + 0.5f - layout.x) / layout.scale,
                         (y + 0.5f - layout.y) / layout.scale };
}

bool window_map_to_viewport(const struct window *window, int x, int y, SDL_FPoint *position)
{
    SDL_FPoint point = convert_to_layout_units(window, x, y);
    *position = (SDL_FPoint){ point.x / VIEWPORT_WIDTH, point.y / FULL_HEIGHT };
    return position->x >= 0 && position->x < 1 && position->y >= 0 && position->y < 1;
}

const struct panel_switch *window_find_switch(const struct window *window, int x, int y)
{
    SDL_FPoint point = convert_to_layout_units(window, x, y);
    return window->is_panel_hidden ? NULL : panel_find_switch(point.x - VIEWPORT_WIDTH, point.y);
}
