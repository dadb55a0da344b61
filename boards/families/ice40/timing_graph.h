// The timing graph of a routed design, from nextpnr's SDF file. Delays are in picoseconds.
#pragma once

#include <stdbool.h>

enum { MAX_INSTANCE_NAME = 4096 };

struct arc {
    struct node *from;
    long delay_ps;
    struct arc *next;
};

// A register's clock-to-output delay or setup time. clock_pin is NULL if there is none.
struct register_timing {
    struct node *clock_pin;
    long delay_ps;
};

// The longest path to a node. delay_ps is negative if there is none.
struct path {
    long delay_ps;
    const char *dsp_name; // the last DSP on it
};

struct node {
    char *name; // INSTANCE/PORT
    struct arc *fan_in;
    struct register_timing launch, setup;
    bool on_falling_edge; // of a clock pin
    const char *dsp_name; // set for a node inside a DSP
    struct node *next;    // in the list of all nodes

    int search_index; // the search that computed the next two
    struct path any_path, dsp_path;
};

// Omits the arcs and setup times inside ICESTORM_DSP cells. Returns the number of those cells.
int read_sdf(const char *path);

// Makes a name in the netlist equal to its escaped form in the SDF file: apply it to both.
void remove_backslashes(char *text);

// Creates the node if it does not exist. With `port` NULL, `instance` is the whole name.
struct node *get_node(const char *instance, const char *port);
void add_arc(struct node *from, struct node *to, long delay_ps);

// Of the paths through a DSP between registers on one clock, the one that needs the longest period;
// delay_ps is that period. The name of the clock's driver contains `driver_name`.
struct path find_critical_dsp_path(const char *driver_name);
