// Reports the sizes of the outputs: as Verilog constants, and as the summary line.
#pragma once

#include "outputs.h"

// The constants do not depend on the colors, so editing pixels leaves --header unchanged. The
// exception is TRANSPARENT, which follows an indexed file's transparent entry.
void add_header_constants(struct options *options, const struct sheets *sheets,
                          const struct outputs *outputs);

void print_outputs_summary(const struct options *options, const struct sheets *sheets,
                           const struct outputs *outputs, size_t color_count);
