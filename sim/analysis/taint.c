#include "taint.h"

#include <stdint.h>
#include <stdlib.h>

#include "lib/allocate.h"

// The value of a bit. UNKNOWN is some function of the scene and the raster position. TAINTED + n
// may also depend on a value from before scene_stb, which cell n has kept.
enum { ZERO, ONE, UNKNOWN, TAINTED };

enum {
    LAYER_LATENCY = 4, // as in rtl/game.vh
    SCENE_LINE = -2,   // scene_stb is its first clock
    PANEL_SIDE = 64,
    PANEL_PIXELS = PANEL_SIDE * PANEL_SIDE,
    MAX_OPERAND_WIDTH = 63,
};
// Bounds the time to a few seconds. Taint that remains by then counts as visible.
static const long long MAX_EVALUATIONS = 100000000;

struct simulation {
    const struct netlist *netlist;
    const bool *is_pixel_net;
    int *values, *next_values; // by net
    bool *is_listed;           // by cell
    // The fan-in of layer_rgb and panel_rgb, as cell indices; logic is in topological order.
    int *logic, *registers;
    int logic_count, register_count;
    struct bus beam_x, beam_y, scene_stb, line_stb, layer_rgb;
    struct bus panel_read, panel_x, panel_y, panel_rgb;
};

static int join_values(int left, int right)
{
    int maximum = left > right ? left : right;
    return left == right || maximum >= UNKNOWN ? maximum : UNKNOWN;
}

// The value of an arbitrary function of `value` and `bus`.
static int join_bus(const struct simulation *simulation, int value, struct bus bus)
{
    for (int bit = 0; bit < bus.width; bit++)
        value = join_values(value, simulation->values[bus.nets[bit]]);
    return value;
}

static void drive_bus(int *values, struct bus bus, int64_t number)
{
    for (int bit = 0; bit < bus.width; bit++)
        values[bus.nets[bit]] = (int)((uint64_t)number >> bit & 1);
}

static void fill_bus(int *values, struct bus bus, int value)
{
    for (int bit = 0; bit < bus.width; bit++)
        values[bus.nets[bit]] = value;
}

// Returns false unless every bit is ZERO or ONE.
static bool read_number(const struct simulation *simulation, struct bus bus, bool is_signed,
                        int64_t *number)
{
    if (bus.width > MAX_OPERAND_WIDTH)
        return false;
    *number = 0;
    for (int bit = 0; bit < bus.width; bit++) {
        int64_t value = simulation->values[bus.nets[bit]];
        if (value >= UNKNOWN)
            return false;
        *number += is_signed && bit == bus.width - 1 ? -(value << bit) : value << bit;
    }
    return true;
}

// Returns false unless the result is known.
static bool compute_number(const struct simulation *simulation, const struct cell *cell,
                           int64_t *result)
{
    bool is_shift = cell->kind == CELL_SHIFT_LEFT || cell->kind == CELL_SHIFT_RIGHT;
    int64_t a, b;
    if (cell->output.width > MAX_OPERAND_WIDTH ||
        !read_number(simulation, cell->a, cell->is_signed, &a) ||
        !read_number(simulation, cell->b, cell->is_signed && !is_shift, &b) ||
        (is_shift && (a < 0 || b > MAX_OPERAND_WIDTH)))
        return false;
    switch (cell->kind) {
    case CELL_ADD:
        *result = (int64_t)((uint64_t)a + (uint64_t)b);
        break;
    case CELL_SUBTRACT:
        *result = a - b;
        break;
    case CELL_NEGATE:
        *result = -a;
        break;
    case CELL_MULTIPLY:
        *result = (int64_t)((uint64_t)a * (uint64_t)b);
        break;
    case CELL_LESS:
        *result = a < b;
        break;
    case CELL_LESS_EQUAL:
        *result = a <= b;
        break;
    case CELL_GREATER:
        *result = a > b;
        break;
    case CELL_GREATER_EQUAL:
        *result = a >= b;
        break;
    case CELL_SHIFT_LEFT:
        *result = (int64_t)((uint64_t)a << b);
        break;
    case CELL_SHIFT_RIGHT:
        *result = a >> b;
        break;
    default:
        return false;
    }
    return true;
}

static int evaluate_gate(const struct simulation *simulation, const struct cell *gate)
{
    int a = simulation->values[gate->a.nets[0]],
        b = gate->b.width ? simulation->values[gate->b.nets[0]] : a;
    switch (gate->kind) {
    case CELL_NOT:
        return a < UNKNOWN ? !a : a;
    case CELL_AND:
        return a == ZERO || b == ZERO ? ZERO : join_values(a, b);
    case CELL_OR:
        return a == ONE || b == ONE ? ONE : join_values(a, b);
    case CELL_XOR:
        return a < UNKNOWN && b < UNKNOWN ? a ^ b : join_values(a, b);
    case CELL_MUX: {
        int select = simulation->values[gate->control.nets[0]];
        if (select < UNKNOWN)
            return select ? b : a;
        return a == b && a < UNKNOWN ? a : join_values(select, join_values(a, b));
    }
    default:
        return a;
    }
}

static int join_inputs(const struct simulation *simulation, const struct cell *cell)
{
    return join_bus(simulation,
                    join_bus(simulation, join_bus(simulation, UNKNOWN, cell->a), cell->b),
                    cell->control);
}

static void evaluate_logic(struct simulation *simulation, const struct cell *cell)
{
    int64_t number;
    if (cell->kind <= CELL_MUX)
        simulation->values[cell->output.nets[0]] = evaluate_gate(simulation, cell);
    else if (compute_number(simulation, cell, &number))
        drive_bus(simulation->values, cell->output, number);
    else
        fill_bus(simulation->values, cell->output, join_inputs(simulation, cell));
}

// The taint of a frame_local cell is dropped in vertical blanking, where it holds stale values
// that nothing uses. Later it passes taint on as any other cell does.
static void clock_registers(struct simulation *simulation, bool is_blanking)
{
    for (int i = 0; i < simulation->register_count; i++) {
        const struct cell *cell = &simulation->netlist->cells[simulation->registers[i]];
        if (cell->is_frame_local && is_blanking)
            fill_bus(simulation->next_values, cell->output, UNKNOWN);
        else if (cell->kind == CELL_MEMORY) // a write leaves the other words as they were
            fill_bus(simulation->next_values, cell->output,
                     join_bus(simulation, join_inputs(simulation, cell), cell->output));
        else
            for (int bit = 0; bit < cell->output.width; bit++) // `control` is an asynchronous reset
                simulation->next_values[cell->output.nets[bit]] =
                    join_bus(simulation, simulation->values[cell->a.nets[bit]], cell->control);
    }
    for (int i = 0; i < simulation->register_count; i++) {
        struct bus output = simulation->netlist->cells[simulation->registers[i]].output;
        for (int bit = 0; bit < output.width; bit++)
            simulation->values[output.nets[bit]] = simulation->next_values[output.nets[bit]];
    }
}

// Lists the logic that drives `net`, as far back as the registers on clk_pix.
static void list_drivers(struct simulation *simulation, int net)
{
    int index = simulation->netlist->nets[net].driver;
    if (index == NO_CELL || simulation->is_listed[index])
        return;
    simulation->is_listed[index] = true;
    const struct cell *cell = &simulation->netlist->cells[index];
    if (!cell_has_state(cell)) {
        for (int i = 0, input; (input = cell_get_input(cell, i)) >= 0; i++)
            list_drivers(simulation, input);
        simulation->logic[simulation->logic_count++] = index;
    } else if (simulation->is_pixel_net[net]) {
        simulation->registers[simulation->register_count++] = index;
    }
}

static void list_fan_in(struct simulation *simulation, struct bus outputs)
{
    int next_register = simulation->register_count;
    for (int bit = 0; bit < outputs.width; bit++)
        list_drivers(simulation, outputs.nets[bit]);
    while (next_register < simulation->register_count) {
        const struct cell *cell =
            &simulation->netlist->cells[simulation->registers[next_register++]];
        for (int i = 0, input; (input = cell_get_input(cell, i)) >= 0; i++)
            list_drivers(simulation, input);
    }
}

static void set_initial_values(struct simulation *simulation, const struct video_mode *mode)
{
    for (int net = 0; net < simulation->netlist->net_count; net++)
        simulation->values[net] = UNKNOWN;
    simulation->values[NET_FALSE] = ZERO;
    simulation->values[NET_TRUE] = ONE;
    drive_bus(simulation->values, netlist_find_port("rst_sys"), 0);
    drive_bus(simulation->values, netlist_find_port("wide"), mode != get_video_mode(0));
    for (int i = 0; i < simulation->register_count; i++) {
        const struct cell *cell = &simulation->netlist->cells[simulation->registers[i]];
        if (!cell->is_frame_local)
            fill_bus(simulation->values, cell->output, TAINTED + simulation->registers[i]);
    }
}

// floor(position * 4 / 5), as in rtl/video/video_timing.v.
static int stretch_position(int position)
{
    return (4 * position - (position < 0 ? 4 : 0)) / 5;
}

static int join_registers(const struct simulation *simulation)
{
    int value = UNKNOWN;
    for (int i = 0; i < simulation->register_count; i++)
        value = join_bus(simulation, value,
                         simulation->netlist->cells[simulation->registers[i]].output);
    return value;
}

// Attributes each register's taint to itself. A pipeline stage soon takes its input's again, so
// the taint that remains names a register that holds it.
static void relabel_taint(struct simulation *simulation)
{
    for (int i = 0; i < simulation->register_count; i++) {
        struct bus output = simulation->netlist->cells[simulation->registers[i]].output;
        for (int bit = 0; bit < output.width; bit++)
            if (simulation->values[output.nets[bit]] >= TAINTED)
                simulation->values[output.nets[bit]] = TAINTED + simulation->registers[i];
    }
}

// Returns the first taint that is visible, or else any that is left at the end of the frame.
static int simulate_frame(struct simulation *simulation, const struct video_mode *mode,
                          bool is_stretched)
{
    const int first_x = mode->width - mode->line_clocks;
    const bool applies_stretch = is_stretched && mode != get_video_mode(0);
    const long long max_clocks =
        MAX_EVALUATIONS / (simulation->logic_count + simulation->register_count + 1);
    int clock = 0;
    for (int y = SCENE_LINE; y < mode->height && clock < max_clocks; y++) {
        if (y <= 0)
            relabel_taint(simulation);
        drive_bus(simulation->values, simulation->beam_y,
                  applies_stretch ? stretch_position(y) : y);
        for (int x = first_x; x < mode->width; x++, clock++) {
            drive_bus(simulation->values, simulation->beam_x,
                      applies_stretch ? stretch_position(x) : x);
            drive_bus(simulation->values, simulation->scene_stb, clock == 0);
            drive_bus(simulation->values, simulation->line_stb, x == first_x);
            int panel_index = clock >= 1 && clock <= PANEL_PIXELS ? clock - 1 : 0;
            drive_bus(simulation->values, simulation->panel_read, clock == panel_index + 1);
            drive_bus(simulation->values, simulation->panel_x, panel_index % PANEL_SIDE);
            drive_bus(simulation->values, simulation->panel_y, panel_index / PANEL_SIDE);

            for (int i = 0; i < simulation->logic_count; i++)
                evaluate_logic(simulation, &simulation->netlist->cells[simulation->logic[i]]);
            int visible_value = UNKNOWN;
            if ((y >= 0 && x >= LAYER_LATENCY) || (y > 0 && x < first_x + LAYER_LATENCY))
                visible_value = join_bus(simulation, visible_value, simulation->layer_rgb);
            if (clock > LAYER_LATENCY && clock <= LAYER_LATENCY + PANEL_PIXELS)
                visible_value = join_bus(simulation, visible_value, simulation->panel_rgb);
            if (visible_value >= TAINTED)
                return visible_value;
            clock_registers(simulation, y < 0);
        }
        if (join_registers(simulation) < TAINTED)
            break;
    }
    return join_registers(simulation);
}

const struct cell *find_persistent_register(const struct netlist *netlist, const bool *is_pixel_net,
                                            const struct video_mode *mode, bool is_stretched)
{
    struct simulation simulation = {
        .netlist = netlist,
        .is_pixel_net = is_pixel_net,
        .values = allocate_array(netlist->net_count, sizeof(int)),
        .next_values = allocate_array(netlist->net_count, sizeof(int)),
        .is_listed = allocate_array(netlist->cell_count, sizeof(bool)),
        .logic = allocate_array(netlist->cell_count, sizeof(int)),
        .registers = allocate_array(netlist->cell_count, sizeof(int)),
#define FIND_PORT(name) .name = netlist_find_port(#name)
        FIND_PORT(beam_x),
        FIND_PORT(beam_y),
        FIND_PORT(scene_stb),
        FIND_PORT(line_stb),
        FIND_PORT(layer_rgb),
        FIND_PORT(panel_read),
        FIND_PORT(panel_x),
        FIND_PORT(panel_y),
        FIND_PORT(panel_rgb),
#undef FIND_PORT
    };
    list_fan_in(&simulation, simulation.layer_rgb);
    list_fan_in(&simulation, simulation.panel_rgb);
    set_initial_values(&simulation, mode);
    int value = simulate_frame(&simulation, mode, is_stretched);
    free(simulation.values);
    free(simulation.next_values);
    free(simulation.is_listed);
    free(simulation.logic);
    free(simulation.registers);
    return value >= TAINTED ? &netlist->cells[value - TAINTED] : NULL;
}
