// The native front end: runs a game's Verilog in a window or headless. See docs/simulator.md.
#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "install_path.h"
#include "lib/allocate.h"
#include "realtime_loop.h"
#include "sim/sdl/window/window.h"

// A model with waveform support is slower even when it writes none, so it is a separate executable.
static void exec_waveform_build(char **argv)
{
    execv(resolve_install_path(format_string("sim-wave/%s", model_game_name)), argv);
    fail(NULL, 0, "--wave needs the waveform build: run `make sim GAME=%s`", model_game_name);
}

// Opens the script of --input until the process exits, and stores its file status.
static struct script *open_script(const struct options *options,
                                  const struct game_identity *identity, struct stat *status)
{
    bool is_stdin = strcmp(options->input_path, "-") == 0;
    const char *name = is_stdin ? "<stdin>" : options->input_path;
    FILE *stream = is_stdin ? stdin : fopen(name, "rb");
    if (!stream || fstat(fileno(stream), status) != 0)
        fail_with_errno(name, "open");
    // A directory counts, so that reading it fails before any output is created.
    bool is_seekable = S_ISREG(status->st_mode) || S_ISDIR(status->st_mode);
    return script_create(stream, name, is_seekable, options->any_game ? NULL : identity);
}

// 0 renders on the main thread.
static int get_render_thread_count(const struct options *options)
{
    if (options->every_clock || options->waveform_path)
        return 0;
    int thread_count = (int)options->thread_count;
    if (thread_count == 0)
        thread_count = options->no_picture || SDL_GetCPUCount() < 2 ? 1 : 2;
    return thread_count == 1 ? 0 : thread_count;
}

static struct pipeline *create_pipeline(const struct options *options)
{
    bool needs_audio =
        !options->headless || options->wav_path || (options->waveform_path && !options->no_picture);
    errno = 0;
    struct pipeline *pipeline = pipeline_create(&(struct pipeline_options){
        .machine = { .every_clock = options->every_clock,
                     .shows_led_panel = options->panel,
                     .waveform_path = outputs_open_waveform() },
        .render_thread_count = get_render_thread_count(options),
        .result_mask = (needs_audio ? FRAME_AUDIO : 0) | (options->trace_path ? FRAME_CRC : 0),
    });
    outputs_check_waveform_errno();
    return pipeline;
}

static void run_headless_loop(struct run *run)
{
    while (run_submit_frame(run))
        while (run_must_receive_frame(run))
            run_receive_frame(run, NO_TIMEOUT);
}

static void write_screenshot(struct run *run)
{
    const struct frame *frame = pipeline_render_last_frame(run->pipeline);
    if (!frame)
        fail(NULL, 0, "no frame was played, so there is none for --shot %s",
             run->options->screenshot_path);
    outputs_write_screenshot(frame);
}

int main(int argc, char **argv)
{
    program_name = model_game_name;
    const struct options options = parse_command_line(argc, argv);
    if (options.waveform_path && !model_supports_waveforms)
        exec_waveform_build(argv);

    struct run run = { .options = &options, .controls = initial_controls };
    run.controls.value[CONTROL_draw] = !options.no_picture;
    const struct game_identity identity = { model_game_name, model_slot_list };
    struct stat script_status;
    if (options.input_path)
        run.script = open_script(&options, &identity, &script_status);
    run_install_signal_handlers();
    outputs_claim(&options, run.script ? &script_status : NULL);
    if (!options.headless && !connect_to_display(options.max_frames || options.input_path))
        fail_with_status(EXIT_NO_DISPLAY, "there is no display; --headless runs without one");
    run.pipeline = create_pipeline(&options);
    outputs_open(&identity);

    if (options.headless)
        run_headless_loop(&run);
    else
        run_realtime_loop(&run);

    while (pipeline_count_pending(run.pipeline))
        run_receive_frame(&run, NO_TIMEOUT);
    if (options.screenshot_path)
        write_screenshot(&run);
    else if (run.frame_count == 0)
        print_warning(NULL, 0, "no frame was played");
    errno = 0;
    pipeline_destroy(run.pipeline);
    outputs_check_waveform_errno();
    outputs_commit();
    if (run.script)
        script_destroy(run.script);
    return EXIT_SUCCESS;
}
