// Arranges the encoded pixels in ROM words.
#pragma once

#include "sheets.h"

// Aligns each sheet to a word or bank, and sets its `start`. The result has one word per pixel, and
// takes ownership of the sheets' pixels.
struct rom concatenate_sheets(struct sheets *sheets, const struct options *options, int pixel_bits);

// Puts `pixels_per_word` words into one, the first in the low bits. Pads the last with zeros.
void pack_words(struct rom *rom, int pixels_per_word);
