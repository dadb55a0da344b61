// The simulator's own files. The install root is the parent of the executable's directory: build/
// for build/sim/<game>. It holds roms/, sim/ and sim-wave/.
#pragma once

#include <stdbool.h>

#include "sim/core/model.h"

// The path of `name` under the install root, valid until the next call.
const char *resolve_install_path(const char *name);

// True for the executable that `make install` copied, false for the one under build/.
bool is_installed_executable(void);

// model_create() with roms/ as the working directory, which it then restores.
struct model *create_model_in_rom_directory(void);
