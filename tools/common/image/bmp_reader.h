#pragma once

#include "image.h"
#include "input_file.h"

// Reads a BMP, and fills `indices` if it has up to 8 bits per pixel.
struct image read_bmp(const struct input_file *file, struct index_plane *indices);
