// Times the paths through SB_MAC16 cells, whose every port nextpnr-ice40 treats as a register.
//
//     dsp_timing NETLIST.json DESIGN.sdf [CLOCK DRIVER MHZ]...
//
// DRIVER is part of the name of the cell that drives CLOCK in the SDF file. Prints a line in
// nextpnr's format for each clock that has such a path, and exits 1 if one is too slow for MHZ.

#include "lib/report.h"
#include "rom_mapper/yosys_json.h"
#include "timing_graph.h"

#include <stdlib.h>

// The slow-corner delay of the slowest bit, from the SB_MAC16_* cells of IceStorm's
// timings_up5k.txt.
enum {
    MULTIPLY_8X8_PS = 5959,   // MUL_U_8X8_BYPASS, B to O
    MULTIPLY_16X16_PS = 9050, // MUL_U_16X16_BYPASS, B to O
    MULTIPLY_ADD_PS = 11232,  // MAC_U_16X16_BYPASS, B to CO
    ADD_PS = 5263,            // ADS_U_32P32_BYPASS, B to O
    OUTPUT_MUX_PS = 1737,     // ADS_U_32P32_BYPASS, OLOADTOP to O
    CLOCK_TO_OUTPUT_PS = 2120,
    SETUP_PS = 291,
};

enum { PORT_BITS = 16, MAX_PORT_NAME = 32 };

struct dsp {
    const struct cell *cell;
    char name[MAX_INSTANCE_NAME]; // as in the SDF file
};

static long get_parameter(const struct dsp *dsp, const char *name)
{
    return get_integer_parameter(dsp->cell, name, 0); // the default of every parameter
}

// ---- The inside of a DSP, as in Yosys's ice40/cells_sim.v ----

static struct node *get_dsp_node(const struct dsp *dsp, const char *name)
{
    struct node *node = get_node(dsp->name, name);
    node->dsp_name = node->name;
    return node;
}

static struct node *get_port_bit(const struct dsp *dsp, const char *port, int bit_index)
{
    char name[MAX_PORT_NAME];
    snprintf(name, sizeof name, "%s_%d", port, bit_index);
    return get_dsp_node(dsp, name);
}

static void add_setup_time(const struct dsp *dsp, struct node *node, long logic_ps)
{
    if (logic_ps + SETUP_PS > node->setup.delay_ps)
        node->setup = (struct register_timing){ get_node(dsp->name, "CLK"), logic_ps + SETUP_PS };
}

// Logic of logic_ps, followed by a register if `registered`.
static void add_stage(const struct dsp *dsp, struct node *from, struct node *to, long logic_ps,
                      bool registered)
{
    if (registered) {
        add_setup_time(dsp, from, logic_ps);
        to->launch = (struct register_timing){ get_node(dsp->name, "CLK"), CLOCK_TO_OUTPUT_PS };
    } else {
        add_arc(from, to, logic_ps);
    }
}

static void add_inputs(const struct dsp *dsp, struct node *factors, struct node *addends)
{
    static const char *const data_ports[][2] = {
        { "A", "A_REG" }, { "B", "B_REG" }, { "C", "C_REG" }, { "D", "D_REG" }
    };
    static const char *const adder_ports[] = { "ADDSUBTOP", "ADDSUBBOT", "OLOADTOP",  "OLOADBOT",
                                               "CI",        "ACCUMCI",   "SIGNEXTIN", NULL };
    static const char *const register_ports[] = { "CE",      "AHOLD",    "BHOLD",    "CHOLD",
                                                  "DHOLD",   "OHOLDTOP", "OHOLDBOT", "IRSTTOP",
                                                  "IRSTBOT", "ORSTTOP",  "ORSTBOT",  NULL };
    for (int i = 0; i < 4; i++)
        for (int bit = 0; bit < PORT_BITS; bit++)
            add_stage(dsp, get_port_bit(dsp, data_ports[i][0], bit), i < 2 ? factors : addends, 0,
                      get_parameter(dsp, data_ports[i][1]));
    for (const char *const *port = adder_ports; *port; port++)
        add_arc(get_dsp_node(dsp, *port), addends, 0);
    for (const char *const *port = register_ports; *port; port++)
        add_setup_time(dsp, get_dsp_node(dsp, *port), 0);
}

static void add_dsp(const struct dsp *dsp)
{
    struct node *factors = get_dsp_node(dsp, "factors"), *addends = get_dsp_node(dsp, "addends"),
                *partial = get_dsp_node(dsp, "partial_products"),
                *product = get_dsp_node(dsp, "product"), *sum = get_dsp_node(dsp, "sum"),
                *accumulator = get_dsp_node(dsp, "accumulator");
    get_node(dsp->name, "CLK")->on_falling_edge = get_parameter(dsp, "NEG_TRIGGER");
    add_inputs(dsp, factors, addends);

    // An adder after a register takes its whole delay; without one it overlaps the logic before it.
    bool partial_registered =
        get_parameter(dsp, "TOP_8x8_MULT_REG") && get_parameter(dsp, "BOT_8x8_MULT_REG") &&
        (get_parameter(dsp, "PIPELINE_16x16_MULT_REG1") || get_parameter(dsp, "MODE_8x8"));
    bool product_registered = get_parameter(dsp, "PIPELINE_16x16_MULT_REG2");
    add_stage(dsp, factors, partial, MULTIPLY_8X8_PS, partial_registered);
    add_stage(dsp, partial, product,
              partial_registered ? ADD_PS : MULTIPLY_16X16_PS - MULTIPLY_8X8_PS,
              product_registered);
    add_arc(addends, sum, ADD_PS);
    add_arc(sum, get_dsp_node(dsp, "CO"), 0);
    add_arc(sum, get_dsp_node(dsp, "ACCUMCO"), 0);
    add_arc(sum, get_dsp_node(dsp, "SIGNEXTOUT"), 0);

    for (int half = 0; half < 2; half++) {
        long input = get_parameter(dsp, half ? "TOPADDSUB_LOWERINPUT" : "BOTADDSUB_LOWERINPUT");
        if (input < 2)
            add_arc(input ? partial : factors, sum, ADD_PS);
        else
            add_arc(product, sum,
                    product_registered ? ADD_PS : MULTIPLY_ADD_PS - MULTIPLY_16X16_PS);

        struct node *sources[] = { sum, accumulator, partial, product };
        long select = get_parameter(dsp, half ? "TOPOUTPUT_SELECT" : "BOTOUTPUT_SELECT") & 3;
        if (select < 2) // the accumulator is an output, or may feed the adder
            add_stage(dsp, sum, accumulator, 0, true);
        for (int bit = 0; bit < PORT_BITS; bit++)
            add_arc(sources[select], get_port_bit(dsp, "O", half * PORT_BITS + bit),
                    select ? 0 : OUTPUT_MUX_PS);
    }
}

// ---- The netlist ----

static bool is_in_sdf(const struct dsp *dsp)
{
    for (int bit = 0; bit < PORT_BITS; bit++)
        if (get_port_bit(dsp, "A", bit)->fan_in || get_port_bit(dsp, "B", bit)->fan_in)
            return true;
    return false;
}

static void add_dsp_cell(const struct cell *cell, void *context)
{
    (void)context;
    struct dsp dsp = { .cell = cell };
    snprintf(dsp.name, sizeof dsp.name, "%s_DSP", cell->name);
    remove_backslashes(dsp.name);
    if (!is_in_sdf(&dsp))
        fail(NULL, 0, "the SDF file has no cell %s", dsp.name);
    add_dsp(&dsp);
}

// Returns whether the clock meets required_mhz.
static bool check_clock(const char *clock_name, const char *driver_name, double required_mhz)
{
    struct path path = find_critical_dsp_path(driver_name);
    if (path.delay_ps < 0)
        return true;
    double achieved_mhz = 1e6 / (double)path.delay_ps;
    bool passed = achieved_mhz >= required_mhz;
    printf("%s: Max frequency for clock '%s/SB_MAC16': %.2f MHz (%s at %.2f MHz)\n",
           passed ? "Info" : "ERROR", clock_name, achieved_mhz, passed ? "PASS" : "FAIL",
           required_mhz);
    if (!passed)
        printf("The critical path includes %s: register that multiplier's inputs or output\n",
               path.dsp_name);
    return passed;
}

int main(int argc, char **argv)
{
    program_name = "dsp_timing";
    if (argc < 3 || argc % 3)
        fail_with_status(EXIT_BAD_USAGE,
                         "usage: dsp_timing NETLIST.json DESIGN.sdf [CLOCK DRIVER MHZ]...");
    int routed_count = read_sdf(argv[2]);
    long dsp_count = visit_cells(argv[1], "SB_MAC16", "*", add_dsp_cell, NULL);
    if (dsp_count != routed_count)
        fail(NULL, 0, "%s has %ld DSP cells, but %s has %d", argv[1], dsp_count, argv[2],
             routed_count);

    bool passed = true;
    for (int i = 3; dsp_count && i < argc; i += 3)
        passed &= check_clock(argv[i], argv[i + 1], strtod(argv[i + 2], NULL));
    return !passed;
}
