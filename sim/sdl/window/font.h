// The window's 5x7 bitmap font. It has only some lower-case letters; < > ^ ~ are the four arrows.
#pragma once

#include <stdbool.h>

enum { FONT_WIDTH = 5, FONT_HEIGHT = 7, FONT_PITCH = 6 };

// False for every pixel of a character that the font lacks.
bool font_get_pixel(char character, int x, int y);
