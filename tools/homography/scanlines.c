#include "scanlines.h"
#include "lib/allocate.h"
#include "lib/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    POSITION_SCALE = 1 << 10,
    STEP_SCALE = 1 << 18,
    HEADER_SCALE = 1 << 8,
    ANGLE_UNITS_PER_TURN = 1 << 13
};
enum { MAX_DISTANCE_CELLS = 30, MAX_WORD = 32767 };
static const double MAX_TILT_PX = 0.5; // of the horizon, from one side of the screen to the other

// Every homography that keeps the horizon level is such a camera. With (right, forward) the ground
// turned by `yaw`, and depth = forward - ahead:
//
//     u = center_u + focal * (right - side) / depth        v = horizon + focal * height / depth
struct camera {
    double yaw;                      // radians, to the right
    double side, ahead, height;      // cells
    double focal, center_u, horizon; // pixels; integer coordinates are pixel centers
};

struct screens screens_parse(const char *text)
{
    struct screens screens = { 0 };
    char *copy = format_string("%s", text);
    for (char *item = strtok(copy, ","); item; item = strtok(NULL, ",")) {
        if (screens.count == MAX_SCREENS)
            fail_usage("--scanlines takes at most %d sizes", MAX_SCREENS);
        if (!parse_size(item, &screens.items[screens.count++]))
            fail_usage("--scanlines takes sizes such as 640x480,800x600, not '%s'", text);
    }
    free(copy);
    if (screens.count == 0)
        fail_usage("--scanlines takes sizes such as 640x480,800x600");
    return screens;
}

static struct camera recover_camera(const struct matrix *h, const char *path, int width,
                                    double cell)
{
    const double *u = h->m[0], *v = h->m[1], *w = h->m[2];
    double norm = hypot(w[0], w[1]);
    if (norm * cell < 1e-6 * fabs(w[2]))
        fail(path, 0, "this view has no horizon: draw the far points closer together");
    double sine = w[0] / norm, cosine = w[1] / norm;

    struct camera camera = {
        .yaw = atan2(sine, cosine),
        .ahead = -w[2] / norm / cell,
        .focal = (u[0] * cosine - u[1] * sine) / norm,
        .center_u = (u[0] * sine + u[1] * cosine) / norm,
        .horizon = (v[0] * sine + v[1] * cosine) / norm,
    };
    double slope = (v[0] * cosine - v[1] * sine) / norm / camera.focal;
    if (!(fabs(slope) * width <= MAX_TILT_PX))
        fail(path, 0,
             "the camera is rolled by %.2g degrees, which would need a division for every pixel; "
             "give points that are equally far ahead the same v",
             fabs(atan(slope)) * 180 / M_PI);

    camera.side = (camera.center_u * w[2] - u[2]) / norm / camera.focal / cell;
    camera.height = (v[2] - camera.horizon * w[2]) / norm / camera.focal / cell;
    if (camera.focal <= 0 || camera.height <= 0)
        fail(path, 0,
             "the view is mirrored or upside down: x and u grow to the right, y ahead "
             "and v downwards");
    if (fmax(camera.height, fmax(fabs(camera.side), fabs(camera.ahead))) > MAX_DISTANCE_CELLS)
        fail(path, 0, "the camera is more than %d cells from (0, 0)", MAX_DISTANCE_CELLS);
    return camera;
}

static struct camera scale_camera(struct camera camera, struct size from, struct size to)
{
    double x_scale = (double)to.width / from.width, y_scale = (double)to.height / from.height;
    camera.focal *= x_scale;
    camera.height *= y_scale / x_scale;
    camera.center_u = (camera.center_u + 0.5) * x_scale - 0.5;
    camera.horizon = (camera.horizon + 0.5) * y_scale - 0.5;
    return camera;
}

// A line's left, ahead and step. False if it shows sky, or ground too far away for those words.
static bool compute_line_words(const struct camera *camera, int line, double words[3])
{
    double depth = camera->focal * camera->height / (line - camera->horizon);
    if (!(depth > 0 && depth <= MAX_DISTANCE_CELLS))
        return false;
    // `left` follows from the rounded step, so that the error is least in the middle of the line.
    words[2] = round(depth / camera->focal * STEP_SCALE);
    words[1] = round((camera->ahead + depth) * POSITION_SCALE);
    words[0] = round((camera->side - camera->center_u * words[2] / STEP_SCALE) * POSITION_SCALE);
    return fmax(fabs(words[0]), fmax(fabs(words[1]), words[2])) <= MAX_WORD;
}

static void append_screen(struct rom *rom, const struct camera *camera, const char *path,
                          int height, int first_height)
{
    double words[3];
    int first_ground_line = height;
    while (first_ground_line > 0 && compute_line_words(camera, first_ground_line - 1, words))
        first_ground_line--;
    if (first_ground_line == height)
        fail(path, 0, "the camera sees no ground within %d cells", MAX_DISTANCE_CELLS);

    for (int line = 0; line < height; line++) {
        bool is_ground = line >= first_ground_line && compute_line_words(camera, line, words);
        for (int i = 0; i < 3; i++)
            rom_append_word(rom, is_ground ? (uint64_t)lround(words[i]) : 0);
        rom_append_word(
            rom, (uint64_t)lround(floor((line - first_ground_line + 0.5) * first_height / height)));
    }
}

static void add_screen_constant(struct rom_writer *writer, const char *name, int screen_number,
                                double value)
{
    char *full_name = format_string("%s_%d", name, screen_number);
    header_add_constant(writer, full_name, llround(value));
    free(full_name);
}

void scanlines_write(struct rom_writer *writer, const struct matrix *h, const char *path,
                     const struct screens *screens, double cell)
{
    struct size first = screens->items[0];
    struct camera camera = recover_camera(h, path, first.width, cell);
    header_add_constant(writer, "YAW", llround(camera.yaw / (2 * M_PI) * ANGLE_UNITS_PER_TURN));
    header_add_constant(writer, "SIDE", llround(camera.side * HEADER_SCALE));
    header_add_constant(writer, "AHEAD", llround(camera.ahead * HEADER_SCALE));
    header_add_constant(writer, "HEIGHT", llround(camera.height * HEADER_SCALE));

    struct rom rom = rom_create(16, 0);
    for (int i = 0; i < screens->count; i++) {
        struct camera scaled = scale_camera(camera, first, screens->items[i]);
        append_screen(&rom, &scaled, path, screens->items[i].height, first.height);
        add_screen_constant(writer, "FOCAL", i + 1, scaled.focal);
        add_screen_constant(writer, "MIDDLE", i + 1, scaled.center_u + 0.5);
        add_screen_constant(writer, "HORIZON", i + 1, scaled.horizon + 0.5);
    }
    rom_write(writer, &rom);
    rom_free(&rom);
}
