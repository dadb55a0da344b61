#include "netlist.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "lib/allocate.h"
#include "lib/line_reader.h"

struct named_net {
    const char *name;
    int index;
};

// A cell's lines, until the next cell begins.
struct parsed_cell {
    bool is_open;
    struct cell cell;
    struct bus read_addresses;
    long read_port_count;
};

static struct netlist netlist;
static struct bus ports;   // every bit of every port, in order
static void *nets_by_name; // a tsearch() tree of struct named_net

// Makes room for element `count`. The capacity is the next power of two.
static void *grow_array(void *array, int count, size_t element_size)
{
    if (count & (count - 1))
        return array;
    return reallocate_array(array, count ? 2 * (size_t)count : 1, element_size);
}

static char *copy_prefix(const char *text, size_t length)
{
    return memcpy(allocate_array(length + 1, 1), text, length);
}

static void append_net(struct bus *bus, int net)
{
    bus->nets = grow_array(bus->nets, bus->width, sizeof *bus->nets);
    bus->nets[bus->width++] = net;
}

static void append_cell(const struct cell *cell)
{
    netlist.cells = grow_array(netlist.cells, netlist.cell_count, sizeof *cell);
    for (int bit = 0; bit < cell->output.width; bit++)
        netlist.nets[cell->output.nets[bit]].driver = netlist.cell_count;
    netlist.cells[netlist.cell_count++] = *cell;
}

static int create_net(const char *name)
{
    netlist.nets = grow_array(netlist.nets, netlist.net_count, sizeof *netlist.nets);
    netlist.nets[netlist.net_count] =
        (struct net){ .name = copy_prefix(name, strlen(name)), .driver = NO_CELL };
    return netlist.net_count++;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct named_net *)left)->name, ((const struct named_net *)right)->name);
}

static int intern_net(const char *name)
{
    struct named_net **found = tfind(&(struct named_net){ name, 0 }, &nets_by_name, compare_names);
    if (found)
        return (*found)->index;
    struct named_net *entry = allocate_array(1, sizeof *entry);
    entry->index = create_net(name);
    entry->name = netlist.nets[entry->index].name;
    if (!tsearch(entry, &nets_by_name, compare_names))
        fail(NULL, 0, "out of memory");
    return entry->index;
}

static enum cell_kind get_cell_kind(const char *type)
{
    static const char *const types[] = {
        [CELL_BUFFER] = "$_BUF_",    [CELL_NOT] = "$_NOT_",        [CELL_AND] = "$_AND_",
        [CELL_OR] = "$_OR_",         [CELL_XOR] = "$_XOR_",        [CELL_MUX] = "$_MUX_",
        [CELL_ADD] = "$add",         [CELL_SUBTRACT] = "$sub",     [CELL_NEGATE] = "$neg",
        [CELL_MULTIPLY] = "$mul",    [CELL_LESS] = "$lt",          [CELL_LESS_EQUAL] = "$le",
        [CELL_GREATER] = "$gt",      [CELL_GREATER_EQUAL] = "$ge", [CELL_SHIFT_LEFT] = "$shl",
        [CELL_SHIFT_RIGHT] = "$shr",
    };
    for (size_t kind = 0; kind < sizeof types / sizeof *types; kind++)
        if (strcmp(type, types[kind]) == 0)
            return (enum cell_kind)kind;
    if (strstr(type, "dff") || strstr(type, "latch"))
        return CELL_REGISTER;
    return strncmp(type, "$mem", 4) == 0 ? CELL_MEMORY : CELL_OPAQUE;
}

static char *read_token(void)
{
    return strtok(NULL, " ");
}

// `connection` is PORT=NET or PORT[BIT]=NET; bits come in ascending order.
static void parse_connection(struct parsed_cell *parsed, char *connection)
{
    int net = intern_net(strchr(connection, '=') + 1);
    const char *port = connection;
    connection[strcspn(connection, "[=")] = '\0';

    struct cell *cell = &parsed->cell;
    if (!strcmp(port, "A") || !strcmp(port, "D"))
        append_net(&cell->a, net);
    else if (!strcmp(port, "B"))
        append_net(&cell->b, net);
    else if (!strcmp(port, "Y") || !strcmp(port, "Q") || !strcmp(port, "RD_DATA"))
        append_net(&cell->output, net);
    else if (!strcmp(port, "CLK") || !strcmp(port, "WR_CLK"))
        append_net(&cell->clocks, net);
    else if (!strcmp(port, "RD_ADDR"))
        append_net(&parsed->read_addresses, net);
    else if (strncmp(port, "RD_", 3) != 0) // read ports are still asynchronous
        append_net(&cell->control, net);
}

// `value` is binary.
static void parse_property(struct parsed_cell *parsed, const char *name, const char *value)
{
    if (!strcmp(name, "frame_local"))
        parsed->cell.is_frame_local = true;
    else if (!strcmp(name, "A_SIGNED"))
        parsed->cell.is_signed = strchr(value, '1') != NULL;
    else if (!strcmp(name, "CLK_POLARITY") || !strcmp(name, "WR_CLK_POLARITY"))
        parsed->cell.has_falling_edge = strchr(value, '0') != NULL;
    else if (!strcmp(name, "RD_PORTS"))
        parsed->read_port_count = strtol(value, NULL, 2);
}

// Gives each read port a cell of its own, because the ports may serve different clocks.
static void split_read_ports(struct parsed_cell *parsed)
{
    if (!parsed->cell.name)
        fail(NULL, 0, "a memory cell of the BLIF netlist has no .cname line");
    struct bus data = parsed->cell.output, addresses = parsed->read_addresses;
    parsed->cell.output = (struct bus){ 0 };
    append_net(&parsed->cell.output, create_net(parsed->cell.name));
    for (long port = 0; port < parsed->read_port_count; port++) {
        int data_width = (int)(data.width / parsed->read_port_count);
        int address_width = (int)(addresses.width / parsed->read_port_count);
        append_cell(&(struct cell){
            .kind = CELL_OPAQUE,
            .a = parsed->cell.output,
            .b = { address_width, addresses.nets + port * address_width },
            .output = { data_width, data.nets + port * data_width },
        });
    }
}

static void finish_cell(struct parsed_cell *parsed)
{
    if (parsed->is_open) {
        if (parsed->cell.kind == CELL_MEMORY)
            split_read_ports(parsed);
        append_cell(&parsed->cell);
    }
    *parsed = (struct parsed_cell){ 0 };
}

static void parse_ports(bool are_inputs)
{
    for (const char *name; (name = read_token());) {
        int net = intern_net(name);
        append_net(&ports, net);
        netlist.nets[net].is_input = are_inputs;
        netlist.nets[net].is_output = !are_inputs;
    }
}

static const char *require_token(void)
{
    const char *token = read_token();
    if (!token)
        fail(NULL, 0, "a line of the BLIF netlist ends too early");
    return token;
}

static void parse_buffer(void)
{
    struct cell buffer = { .kind = CELL_BUFFER };
    append_net(&buffer.a, intern_net(require_token()));
    append_net(&buffer.output, intern_net(require_token()));
    append_cell(&buffer);
}

const struct netlist *netlist_read(FILE *blif)
{
    intern_net("$false");
    intern_net("$true");
    struct parsed_cell parsed = { 0 };
    struct line_reader reader = { .stream = blif, .path = "the BLIF netlist" };
    for (char *line; (line = line_reader_read(&reader));) {
        const char *keyword = strtok(line, " ");
        if (!keyword)
            continue;
        if (!strcmp(keyword, ".inputs") || !strcmp(keyword, ".outputs")) {
            parse_ports(!strcmp(keyword, ".inputs"));
        } else if (!strcmp(keyword, ".conn")) {
            parse_buffer();
        } else if (!strcmp(keyword, ".subckt")) {
            finish_cell(&parsed);
            parsed.is_open = true;
            parsed.cell.kind = get_cell_kind(require_token());
            for (char *connection; (connection = read_token());)
                parse_connection(&parsed, connection);
        } else if (!strcmp(keyword, ".cname") && cell_has_state(&parsed.cell)) {
            const char *name = require_token(); // a register's ends in its type, such as "$dff"
            parsed.cell.name = copy_prefix(name, 1 + strcspn(name + 1, "$"));
        } else if (!strcmp(keyword, ".param") || !strcmp(keyword, ".attr")) {
            const char *name = require_token(), *value = read_token();
            parse_property(&parsed, name, value ? value : "");
        }
    }
    finish_cell(&parsed);
    line_reader_free(&reader);
    return &netlist;
}

bool net_has_name(const struct net *net, const char *name)
{
    size_t length = strlen(name);
    return strncmp(net->name, name, length) == 0 &&
           (net->name[length] == '\0' || net->name[length] == '[');
}

struct bus netlist_find_port(const char *name)
{
    struct bus bus = { 0 };
    for (int i = 0; i < ports.width; i++)
        if (net_has_name(&netlist.nets[ports.nets[i]], name) && bus.width++ == 0)
            bus.nets = &ports.nets[i];
    return bus;
}

int cell_get_input(const struct cell *cell, int index)
{
    const struct bus buses[] = { cell->a, cell->b, cell->control, cell->clocks };
    for (size_t i = 0; i < sizeof buses / sizeof *buses; index -= buses[i++].width)
        if (index < buses[i].width)
            return buses[i].nets[index];
    return -1;
}
