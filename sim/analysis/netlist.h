// A flattened design, as Yosys's write_blif gives it with the options in analyze-game.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { NET_FALSE, NET_TRUE };
enum { NO_CELL = -1 };

// Indices into netlist.nets, least significant bit first.
struct bus {
    int width;
    int *nets;
};

enum cell_kind {
    CELL_BUFFER,
    CELL_NOT,
    CELL_AND,
    CELL_OR,
    CELL_XOR,
    CELL_MUX, // control ? b : a
    CELL_ADD,
    CELL_SUBTRACT,
    CELL_NEGATE,
    CELL_MULTIPLY,
    CELL_LESS,
    CELL_LESS_EQUAL,
    CELL_GREATER,
    CELL_GREATER_EQUAL,
    CELL_SHIFT_LEFT,
    CELL_SHIFT_RIGHT,
    CELL_OPAQUE,   // any other function of the inputs, such as a memory's read port
    CELL_REGISTER, // or a latch: output follows a; control holds the other inputs
    CELL_MEMORY,   // one output bit stands for all words; control holds the write ports
};

struct cell {
    enum cell_kind kind;
    struct bus a, b, control, output;
    bool is_signed;

    // Only registers and memories:
    char *name;
    struct bus clocks;
    bool has_falling_edge;
    bool is_frame_local; // it has the attribute (* frame_local *)
};

struct net {
    char *name;
    int driver;               // an index into netlist.cells, or NO_CELL
    bool is_input, is_output; // of the top module
};

struct netlist {
    int net_count, cell_count;
    struct net *nets;
    struct cell *cells;
};

// Only one netlist can exist in a process; it lasts until exit.
const struct netlist *netlist_read(FILE *blif);

// The top module's port `name`; its width is 0 if there is none.
struct bus netlist_find_port(const char *name);

// Whether `net` is a bit of the signal `name`.
bool net_has_name(const struct net *net, const char *name);

static inline bool cell_has_state(const struct cell *cell)
{
    return cell->kind == CELL_REGISTER || cell->kind == CELL_MEMORY;
}

// The nets of a, b, control and clocks in one sequence; -1 past the last.
int cell_get_input(const struct cell *cell, int index);
