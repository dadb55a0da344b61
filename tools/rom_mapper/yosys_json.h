// Reads the cells of a design from the output of Yosys's `write_json` or `json` command.
#pragma once

#include <jansson.h>
#include <stdbool.h>

struct cell {
    const char *name;
    json_t *object, *module;
};

// Calls `visit`, unless it is NULL, for each cell outside black boxes whose type and name match
// the globs, in file order. Returns the number of those cells.
long visit_cells(const char *path, const char *type_glob, const char *name_glob,
                 void (*visit)(const struct cell *cell, void *context), void *context);

long get_integer_parameter(const struct cell *cell, const char *name, long default_value);

// Truncates the value to `size` bytes. An absent parameter gives "".
void get_string_parameter(const struct cell *cell, const char *name, char *text, size_t size);

bool is_port_connected(const struct cell *cell, const char *port, const char *net);
