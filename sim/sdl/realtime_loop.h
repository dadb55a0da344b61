// Runs the game in a window at the video mode's frame rate, until the run ends or the user quits.
#pragma once

#include "run.h"

void run_realtime_loop(struct run *run);
