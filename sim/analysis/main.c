// find-pixel-hazard GAME IS_STRETCHED <NETLIST.blif
// find-pixel-hazard GAME --unreadable LOG_FILE
//
// Prints the game's `struct pixel_hazard` (sim/core/pixel_hazard.h) as a C initializer. The
// analysis is conservative: what it cannot prove safe is a hazard. analyze-game runs it.
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "lib/allocate.h"
#include "taint.h"

static char overflow_probes[4096] = " ";

static NORETURN void finish_report(void)
{
    printf("\"%s\" },\n", overflow_probes);
    exit(EXIT_SUCCESS);
}

PRINTF_LIKE(2) static NORETURN void report_hazard(const char *kind, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    printf("{ %s, \"", kind);
    for (const unsigned char *c = (const unsigned char *)cause; *c; c++)
        printf(isprint(*c) && !strchr("\"\\?", *c) ? "%c" : "\\%03o", *c);
    fputs("\", ", stdout);
    finish_report();
}

static bool is_on_pixel_clock(const struct netlist *netlist, const struct cell *cell)
{
    bool result = cell->clocks.width > 0 && !cell->has_falling_edge;
    for (int i = 0; i < cell->clocks.width; i++)
        result &= net_has_name(&netlist->nets[cell->clocks.nets[i]], "clk_pix");
    return result;
}

// For each net, the name of a signal that it depends on: one of the ports `port_names` (which end
// in NULL), or a register on clk_pix that depends on one. NULL for a net that depends on none.
static const char **trace_sources(const struct netlist *netlist, const char *const *port_names)
{
    const char **sources = (const char **)allocate_array(netlist->net_count, sizeof *sources);
    for (; *port_names; port_names++) {
        struct bus port = netlist_find_port(*port_names);
        for (int bit = 0; bit < port.width; bit++)
            sources[port.nets[bit]] = *port_names;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int index = 0; index < netlist->cell_count; index++) {
            const struct cell *cell = &netlist->cells[index];
            if (cell->output.width == 0 || sources[cell->output.nets[0]])
                continue;
            const char *source = NULL;
            for (int i = 0, input; !source && (input = cell_get_input(cell, i)) >= 0; i++)
                source = sources[input];
            if (source && is_on_pixel_clock(netlist, cell))
                source = cell->name;
            for (int bit = 0; bit < cell->output.width; bit++)
                sources[cell->output.nets[bit]] = source;
            has_changed |= source != NULL;
        }
    }
    return sources;
}

static const char PROBE_PREFIX[] = "probe_";
enum output_kind { OUTPUT_RULES, OUTPUT_COLOR, OUTPUT_PROBE };

static enum output_kind get_output_kind(const struct net *net)
{
    if (strstr(net->name, PROBE_PREFIX))
        return OUTPUT_PROBE;
    return net_has_name(net, "layer_rgb") || net_has_name(net, "panel_rgb") ? OUTPUT_COLOR
                                                                            : OUTPUT_RULES;
}

// Reports `hazard` if an output of this kind has a source.
static void check_outputs(const struct netlist *netlist, const char *game, const char **sources,
                          enum output_kind kind, const char *hazard)
{
    for (int index = 0; index < netlist->net_count; index++) {
        const struct net *net = &netlist->nets[index];
        if (net->is_output && sources[index] && get_output_kind(net) == kind)
            report_hazard(hazard, "%.*s depends on %s.%s, which changes on clk_pix",
                          (int)strcspn(net->name, "["), net->name, game, sources[index]);
    }
}

static void list_overflow_probes(const struct netlist *netlist, const char **sources)
{
    for (int index = 0; index < netlist->net_count; index++) {
        const struct net *net = &netlist->nets[index];
        if (!net->is_output || !sources[index] || get_output_kind(net) != OUTPUT_PROBE)
            continue;
        const char *name = strstr(net->name, PROBE_PREFIX) + strlen(PROBE_PREFIX);
        char entry[256];
        snprintf(entry, sizeof entry, " %.*s ", (int)strcspn(name, "[\"\\"), name);
        size_t length = strlen(overflow_probes);
        if (!strstr(overflow_probes, entry))
            snprintf(overflow_probes + length, sizeof overflow_probes - length, "%s", entry + 1);
    }
}

static void check_registers(const struct netlist *netlist, const char *game, const char **sources)
{
    for (int index = 0; index < netlist->cell_count; index++) {
        const struct cell *cell = &netlist->cells[index];
        if (cell_has_state(cell) && sources[cell->output.nets[0]] &&
            !is_on_pixel_clock(netlist, cell))
            report_hazard("HAZARD_FEEDBACK",
                          "%s.%s depends on %s.%s but is not clocked by posedge clk_pix", game,
                          cell->name, game, sources[cell->output.nets[0]]);
    }
}

static void check_persistence(const struct netlist *netlist, const char *game, const char **sources,
                              bool is_stretched)
{
    bool *is_pixel_net = allocate_array(netlist->net_count, sizeof *is_pixel_net);
    for (int net = 0; net < netlist->net_count; net++)
        is_pixel_net[net] = sources[net] != NULL;
    const struct cell *cell = NULL;
    for (int resolution = 0; resolution < 2 && !cell; resolution++)
        cell = find_persistent_register(netlist, is_pixel_net, get_video_mode(resolution),
                                        is_stretched);
    free(is_pixel_net);
    if (cell)
        report_hazard("HAZARD_PIXEL_STATE", "%s.%s may keep state on clk_pix from frame to frame",
                      game, cell->name);
}

int main(int argc, char **argv)
{
    program_name = "find-pixel-hazard";
    if (argc == 4 && strcmp(argv[2], "--unreadable") == 0)
        report_hazard("HAZARD_FEEDBACK", "Yosys cannot read %s to analyze it (see %s)", argv[1],
                      argv[3]);
    if (argc != 3)
        fail_with_status(EXIT_BAD_USAGE, "usage: %s GAME IS_STRETCHED <NETLIST.blif", program_name);
    const char *game = argv[1];
    const struct netlist *netlist = netlist_read(stdin);

    static const char *const timing_ports[] = { "clk_pix", "scene_stb", "line_stb",
                                                "beam_x",  "beam_y",    "panel_read",
                                                "panel_x", "panel_y",   NULL };
    static const char *const overflow_port[] = { "sprite_overflow", NULL };
    static const char **timing_sources, **overflow_sources; // never freed
    timing_sources = trace_sources(netlist, timing_ports);
    overflow_sources = trace_sources(netlist, overflow_port);

    list_overflow_probes(netlist, overflow_sources);
    check_registers(netlist, game, timing_sources);
    check_registers(netlist, game, overflow_sources);
    check_outputs(netlist, game, timing_sources, OUTPUT_RULES, "HAZARD_FEEDBACK");
    check_outputs(netlist, game, overflow_sources, OUTPUT_RULES, "HAZARD_FEEDBACK");
    check_persistence(netlist, game, timing_sources, strcmp(argv[2], "1") == 0);
    check_outputs(netlist, game, overflow_sources, OUTPUT_COLOR, "HAZARD_PIXEL_STATE");
    check_outputs(netlist, game, timing_sources, OUTPUT_PROBE, "HAZARD_PIXEL_STATE");
    fputs("{ HAZARD_NONE, NULL, ", stdout);
    finish_report();
}
