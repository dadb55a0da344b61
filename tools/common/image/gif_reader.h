#pragma once

#include "image.h"
#include "input_file.h"

// Reads every frame of a GIF, composited as a browser shows it.
struct image read_gif(const struct input_file *file, struct index_plane *indices);
