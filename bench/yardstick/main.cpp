// Clocks the yardstick for some frames and prints frames per second.
#include <chrono>
#include <cstdio>

#include "Vyardstick.h"

int main()
{
    constexpr long frames = 300, clocks_per_frame = 800 * 525;
    static unsigned short frame_buffer[640 * 480];
    Vyardstick design;
    long pixels = 0;

    const auto start = std::chrono::steady_clock::now();
    for (long frame = 0; frame < frames; frame++) {
        unsigned short *next = frame_buffer;
        for (long clock = 0; clock < clocks_per_frame; clock++) {
            design.clk = 0;
            design.eval();
            design.clk = 1;
            design.eval();
            if (design.visible)
                *next++ = design.rgb;
        }
        pixels += next - frame_buffer;
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

    if (pixels != frames * 640 * 480 || frame_buffer[640 * 480 - 1] != 0x7d0)
        return 1;
    std::printf("%.1f\n", frames / seconds.count());
}
