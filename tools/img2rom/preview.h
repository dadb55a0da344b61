#pragma once

#include "outputs.h"

// Renders --preview from the ROMs' words alone: the sheets in their own shape, one below the other.
struct image preview_decode(const struct outputs *outputs, const struct sheets *sheets,
                            const struct options *options);
