#include "realtime_loop.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio_output.h"
#include "install_path.h"
#include "lib/allocate.h"
#include "sim/sdl/window/input.h"

static const double MAX_CATCH_UP_SECONDS = 0.05; // a longer delay is dropped, not made up
static const double SLOW_RATE_RATIO = 0.95;
enum { SLOW_SECONDS_TO_REPORT = 3 };

struct realtime_loop {
    struct run *run;
    struct window *window;
    struct canvas image;
    struct panel panel;
    double interval_start; // of the current frame-rate measurement, in seconds
    int interval_frames;
    int slow_seconds; // consecutive
    double slowdown;  // the fraction of the nominal rate that is lost; 0 unless that persists
    bool has_reported_slowness;
};

static double get_time_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static int get_remaining_ms(double deadline)
{
    return (int)fmax(ceil((deadline - get_time_seconds()) * 1000), 0);
}

static void update_frame_rate(struct realtime_loop *loop, const struct video_mode *mode)
{
    double seconds = get_time_seconds() - loop->interval_start;
    loop->interval_frames++;
    if (seconds < 1)
        return;
    double rate = loop->interval_frames / seconds, nominal_rate = 1 / get_frame_seconds(mode);
    loop->interval_start += seconds;
    loop->interval_frames = 0;

    struct panel *panel = &loop->panel;
    panel->is_warning = rate < SLOW_RATE_RATIO * nominal_rate;
    snprintf(panel->status_text, sizeof panel->status_text,
             panel->is_warning ? "slow: %.0f of %.0f frames/s" : "%.0f frames/s", rate,
             nominal_rate);
    loop->slow_seconds = panel->is_warning ? loop->slow_seconds + 1 : 0;
    loop->slowdown = loop->slow_seconds > 1 ? 1 - rate / nominal_rate : 0;
    if (loop->slow_seconds == SLOW_SECONDS_TO_REPORT && !loop->has_reported_slowness) {
        print_warning(NULL, 0,
                      "this computer reaches %.0f of %.0f frames/s, so the game runs slowly", rate,
                      nominal_rate);
        loop->has_reported_slowness = true;
    }
}

static void convert_frame_to_image(struct canvas *image, const struct frame *frame)
{
    image->width = frame->mode->width;
    image->height = frame->mode->height;
    for (int i = 0, count = image->width * image->height; i < count; i++) {
        uint32_t rgb = frame->pixels[i];
        image->pixels[i] = ((rgb & 0xf00) << 8 | (rgb & 0x0f0) << 4 | (rgb & 0x00f)) * 0x11;
    }
}

// Presents the oldest pending frame. Returns false if it is not ready within `timeout_ms`.
static bool present_next_frame(struct realtime_loop *loop, int timeout_ms)
{
    const struct frame *frame = run_receive_frame(loop->run, timeout_ms);
    if (!frame)
        return false;
    if (!frame->is_rendered) {
        loop->interval_start = get_time_seconds();
        loop->interval_frames = 0;
        return true;
    }
    convert_frame_to_image(&loop->image, frame);
    struct panel *panel = &loop->panel;
    panel->high_score_bcd = frame->status.high_score_bcd;
    panel->score_bcd = frame->status.score_bcd;
    panel->game_over = frame->status.phase == PHASE_LOST;
    panel->paused = frame->status.phase == PHASE_PAUSED;
    panel->controls = frame->controls;
    update_frame_rate(loop, frame->mode);
    window_present(loop->window, &loop->image, panel);
    return true;
}

// A frame is presented as soon as it is rendered. Only if that passes `deadline` does the next
// frame start meanwhile, on another thread: a fast computer adds no latency, and a slow one keeps
// the rate.
static void present_frames_until(struct realtime_loop *loop, double deadline)
{
    struct pipeline *pipeline = loop->run->pipeline;
    while (pipeline_count_pending(pipeline)) {
        bool must_wait = run_must_receive_frame(loop->run) || pipeline_is_busy(pipeline);
        if (!present_next_frame(loop, must_wait ? NO_TIMEOUT : get_remaining_ms(deadline)))
            break;
    }
    SDL_Delay(get_remaining_ms(deadline));
}

static void set_arcade_hint(struct panel *panel)
{
    if (strcmp(model_game_name, "arcade") != 0)
        snprintf(panel->arcade_command, sizeof panel->arcade_command, "%s",
                 is_installed_executable() ? "gatecade arcade" : "make play GAME=arcade");
}

void run_realtime_loop(struct run *run)
{
    struct realtime_loop loop = {
        .run = run,
        .window = window_open((int)run->options->scale, run->options->fullscreen),
        .image = { allocate_array(MAX_WIDTH * MAX_HEIGHT, sizeof(uint32_t)),
                   get_video_mode(0)->width, get_video_mode(0)->height, 1 },
        .panel = { .shows_scores = true },
    };
    set_arcade_hint(&loop.panel);
    struct input *input = input_create(loop.window);
    struct audio_output *audio_output = audio_output_open();

    double deadline = loop.interval_start = get_time_seconds();
    for (struct controls user_controls; input_poll_controls(input, &user_controls);) {
        if (!run->script)
            run->controls = user_controls;
        const struct frame *frame = run_submit_frame(run);
        if (!frame)
            break;
        if (frame->controls.value[CONTROL_draw]) {
            audio_output_write(audio_output, &frame->audio, loop.slowdown);
            deadline = fmax(deadline + get_frame_seconds(frame->mode),
                            get_time_seconds() - MAX_CATCH_UP_SECONDS);
        } else {
            deadline = get_time_seconds(); // frames that are not rendered are not paced
        }
        present_frames_until(&loop, deadline);
    }
    while (pipeline_count_pending(run->pipeline))
        present_next_frame(&loop, NO_TIMEOUT);

    audio_output_close(audio_output);
    input_destroy(input);
    window_close(loop.window);
    free(loop.image.pixels);
    SDL_Quit();
}
