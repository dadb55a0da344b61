// Sends the PC's keys, mouse and gamepad to a board over its USB serial port. See docs/pad.md.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/allocate.h"
#include "lib/directory.h"
#include "lib/options.h"
#include "packet.h"
#include "port_search.h"
#include "serial.h"
#include "sim/core/video_mode.h"
#include "sim/sdl/window/input.h"

// The board latches a press between two of its frames, so the interval affects only the latency.
enum { PACKET_INTERVAL_MS = 8, PACKETS_PER_REDRAW = 4, MAX_STATUS_LENGTH = 32, GRID_PX = 40 };
enum {
    BACKGROUND_RGB = 0x0d1018,
    GRID_RGB = 0x171b26,
    TEXT_RGB = 0xe9edf5,
    LABEL_RGB = 0x8f9ab3,
    WARNING_RGB = 0xffc845
};

static const char DEFAULT_PORT_DIRECTORY[] = "/dev/serial/by-id";

static const char HELP_TEXT[] =
    "Usage: gatecade-pad [PORT | DIRECTORY]\n"
    "Opens a window, and sends the keys, mouse and gamepad to the board on serial port PORT.\n"
    "Without PORT, it finds the board by its name in DIRECTORY (default /dev/serial/by-id).\n";

static int open_port_or_fail(const char *path)
{
    int port_fd = serial_open(path);
    if (port_fd < 0 && errno == ENOTTY)
        fail(path, 0, "is not a serial port");
    if (port_fd < 0 && errno == EACCES)
        fail(path, 0, "%s; run `sudo usermod -aG dialout $USER` and log in again", strerror(errno));
    if (port_fd < 0)
        fail_with_errno(path, "open");
    return port_fd;
}

// Returns the descriptor, or -1 while the port is unplugged or in use by a programmer.
static int send_controls(int port_fd, const char *path, const struct controls *controls)
{
    struct packet packet = encode_packet(controls);
    if (port_fd < 0)
        port_fd = serial_open(path);
    if (port_fd < 0 || serial_send(port_fd, packet.bytes, sizeof packet.bytes))
        return port_fd;
    close(port_fd);
    return -1;
}

static void draw_viewport(const struct canvas *viewport, bool is_sending)
{
    int center_x = viewport->width / 2;
    canvas_clear(viewport, BACKGROUND_RGB);
    for (int offset = GRID_PX; offset < viewport->width; offset += GRID_PX) {
        canvas_draw_box(viewport, (struct box){ offset, 0, 1, viewport->height }, 0, GRID_RGB);
        canvas_draw_box(viewport, (struct box){ 0, offset, viewport->width, 1 }, 0, GRID_RGB);
    }
    canvas_draw_centered_text(viewport, center_x, 170, 3, is_sending ? TEXT_RGB : WARNING_RGB,
                              is_sending ? "sending to the board" : "waiting for the board");
    canvas_draw_centered_text(viewport, center_x, 253, 2, LABEL_RGB, "keep this window in front.");
    canvas_draw_centered_text(viewport, center_x, 293, 2, LABEL_RGB,
                              "for the mouse, this is the board's screen.");
}

static void print_help_and_exit(void)
{
    fputs(HELP_TEXT, stdout);
    exit(EXIT_SUCCESS);
}

static const char *parse_port_argument(int argc, char **argv)
{
    const struct option_spec specs[] = { { "help", 'h', .action = print_help_and_exit }, { 0 } };
    struct operands operands = parse_options(argc, argv, specs);
    if (operands.count > 1)
        fail_usage("expected at most one PORT or DIRECTORY, not %d", operands.count);
    if (operands.count == 0)
        return find_board_port(DEFAULT_PORT_DIRECTORY);
    const char *path = operands.values[0];
    return is_directory(path) ? find_board_port(path) : path;
}

int main(int argc, char **argv)
{
    program_name = "pad";
    const char *path = parse_port_argument(argc, argv);
    int port_fd = open_port_or_fail(path);
    if (!connect_to_display(false))
        fail_with_status(EXIT_NO_DISPLAY, "there is no display, and keyboard input needs a window");

    struct window *window = window_open(1, false);
    struct input *input = input_create(window);
    const struct video_mode *mode = get_video_mode(0);
    struct canvas viewport = { allocate_array(mode->width * mode->height, sizeof(uint32_t)),
                               mode->width, mode->height, 1 };
    struct panel panel = { 0 };
    const char *name = strlen(path) > MAX_STATUS_LENGTH ? strrchr(path, '/') : NULL;
    snprintf(panel.status_text, sizeof panel.status_text, "%.*s", MAX_STATUS_LENGTH,
             name ? name + 1 : path);
    draw_viewport(&viewport, true);

    for (unsigned packet_count = 0; input_poll_controls(input, &panel.controls); packet_count++) {
        port_fd = send_controls(port_fd, path, &panel.controls);
        if (panel.is_warning != (port_fd < 0))
            draw_viewport(&viewport, port_fd >= 0);
        panel.is_warning = port_fd < 0;
        if (packet_count % PACKETS_PER_REDRAW == 0)
            window_present(window, &viewport, &panel);
        SDL_Delay(PACKET_INTERVAL_MS);
    }

    free(viewport.pixels);
    input_destroy(input);
    window_close(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
