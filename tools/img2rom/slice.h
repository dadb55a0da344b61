// Slices a sheet into cells: frames or tiles.
#pragma once

#include "sheets.h"

// Reorders a sheet's pixels by --frames, then by --tiles. sheet_unslice() is the inverse.
void sheet_slice(struct sheet *sheet, const struct options *options);
void sheet_unslice(struct sheet *sheet, const struct options *options);
