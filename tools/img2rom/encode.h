// Encodes pixels as ROM values: color words, palette indices or mask bits.
#pragma once

#include "palette.h"

// Replaces each pixel's `word` by its value. `palette` is NULL unless the values are indices.
void encode_sheets(struct sheets *sheets, const struct options *options,
                   const struct palette *palette);
