// The video modes of the Verilog, indexed by the control `resolution`.
#pragma once

struct video_mode {
    int width, height;
    int line_clocks, frame_clocks; // pixel clocks, blanking included
    int pixel_khz;
};

enum {
#include "rtl/video/video_mode_table.vh"
};

enum {
    VGA_LINE_CLOCKS = VGA_H_ACTIVE + VGA_H_BLANK,
    VGA_FRAME_CLOCKS = VGA_LINE_CLOCKS * (VGA_V_ACTIVE + VGA_V_BLANK),
    SVGA_LINE_CLOCKS = SVGA_H_ACTIVE + SVGA_H_BLANK,
    SVGA_FRAME_CLOCKS = SVGA_LINE_CLOCKS * (SVGA_V_ACTIVE + SVGA_V_BLANK),
    MAX_WIDTH = SVGA_H_ACTIVE,
    MAX_HEIGHT = SVGA_V_ACTIVE,
    MAX_FRAME_CLOCKS = SVGA_FRAME_CLOCKS,
};

static inline const struct video_mode *get_video_mode(int resolution)
{
    static const struct video_mode modes[] = {
        { VGA_H_ACTIVE, VGA_V_ACTIVE, VGA_LINE_CLOCKS, VGA_FRAME_CLOCKS, VGA_PIXEL_KHZ },
        { SVGA_H_ACTIVE, SVGA_V_ACTIVE, SVGA_LINE_CLOCKS, SVGA_FRAME_CLOCKS, SVGA_PIXEL_KHZ },
    };
    return &modes[resolution];
}

static inline double get_frame_seconds(const struct video_mode *mode)
{
    return mode->frame_clocks / (mode->pixel_khz * 1e3);
}
