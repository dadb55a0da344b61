#pragma once

#include "image.h"
#include "input_file.h"

// Reads a PNG, or every frame of an APNG, and applies its eXIf orientation.
struct image read_png(const struct input_file *file, struct index_plane *indices);
