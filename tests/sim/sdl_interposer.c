// With LD_PRELOAD, this replaces two SDL functions in a simulator, so that a test sees every
// presented frame and does not depend on the speed of the computer.
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 856, HEIGHT = 480, TAP_INTERVAL_FRAMES = 5 };

// Writes the window to standard output as RGB bytes, and taps the space bar at intervals.
void SDL_RenderPresent(SDL_Renderer *renderer)
{
    static Uint8 bytes[HEIGHT][WIDTH][3];
    static int presented_count;
    if (SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, bytes, sizeof *bytes) != 0)
        abort();
    fwrite(bytes, sizeof bytes, 1, stdout);

    if (++presented_count % TAP_INTERVAL_FRAMES == 0) {
        SDL_PushEvent(&(SDL_Event){ .key = { SDL_KEYDOWN, .keysym.sym = SDLK_SPACE } });
        SDL_PushEvent(&(SDL_Event){ .key = { SDL_KEYUP, .keysym.sym = SDLK_SPACE } });
    }
}

// The wait for a render thread. A finite timeout never expires or, with SLOW_RENDERING set, always.
int SDL_SemWaitTimeout(SDL_sem *sem, Uint32 timeout)
{
    return getenv("SLOW_RENDERING") && timeout != SDL_MUTEX_MAXWAIT ? SDL_MUTEX_TIMEDOUT
                                                                    : SDL_SemWait(sem);
}
