#include "yosys_json.h"

#include "lib/files.h"
#include "lib/report.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static json_t *get_member(const json_t *object, const char *section, const char *key)
{
    return json_object_get(json_object_get(object, section), key);
}

long visit_cells(const char *path, const char *type_glob, const char *name_glob,
                 void (*visit)(const struct cell *cell, void *context), void *context)
{
    FILE *file = open_input(path);
    json_error_t error;
    json_t *design = json_loadf(file, JSON_ALLOW_NUL, &error);
    fclose(file);
    json_t *modules = json_object_get(design, "modules");
    if (!modules)
        fail(path, design ? 0 : error.line, "not a Yosys JSON netlist: %s",
             design ? "no \"modules\"" : error.text);

    long count = 0;
    const char *module_name;
    struct cell cell;
    json_object_foreach (modules, module_name, cell.module) {
        if (get_member(cell.module, "attributes", "blackbox"))
            continue;
        json_object_foreach (json_object_get(cell.module, "cells"), cell.name, cell.object) {
            const char *type = json_string_value(json_object_get(cell.object, "type"));
            bool is_match =
                type && !fnmatch(type_glob, type, 0) && !fnmatch(name_glob, cell.name, 0);
            if (is_match && visit)
                visit(&cell, context);
            count += is_match;
        }
    }
    json_decref(design);
    return count;
}

long get_integer_parameter(const struct cell *cell, const char *name, long default_value)
{
    const char *bits = json_string_value(get_member(cell->object, "parameters", name));
    return bits ? strtol(bits, NULL, 2) : default_value;
}

void get_string_parameter(const struct cell *cell, const char *name, char *text, size_t size)
{
    const char *value = json_string_value(get_member(cell->object, "parameters", name));
    value = value ? value : "";
    size_t bit_count = strspn(value, "01xz"), length = strlen(value);
    if (bit_count < length) {
        // Yosys appends a space to text that consists of bit characters and then spaces.
        length -= bit_count + strspn(value + bit_count, " ") == length;
        snprintf(text, size, "%.*s", (int)length, value);
        return;
    }
    // The result of an expression is a bit vector, in which NUL bytes pad the text.
    char *end = text, bits[9] = "";
    for (size_t offset = bit_count % 8; offset < bit_count && end < text + size - 1; offset += 8) {
        *end = (char)strtol(memcpy(bits, value + offset, 8), NULL, 2);
        end += *end != '\0';
    }
    *end = '\0';
}

bool is_port_connected(const struct cell *cell, const char *port, const char *net)
{
    return json_equal(get_member(cell->object, "connections", port),
                      json_object_get(get_member(cell->module, "netnames", net), "bits"));
}
