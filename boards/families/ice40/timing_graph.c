#include "timing_graph.h"

#include "lib/allocate.h"
#include "lib/files.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static struct node *all_nodes;
static void *nodes_by_name; // a tsearch() tree

// ---- The graph ----

static int compare_names(const void *a, const void *b)
{
    const struct node *left = a, *right = b;
    return strcmp(left->name, right->name);
}

struct node *get_node(const char *instance, const char *port)
{
    struct node *node = allocate_array(1, sizeof *node);
    node->name = format_string("%s%s%s", instance, port ? "/" : "", port ? port : "");
    struct node **entry = (struct node **)tsearch(node, &nodes_by_name, compare_names);
    if (!entry)
        fail(NULL, 0, "out of memory");
    if (*entry == node) {
        node->next = all_nodes;
        all_nodes = node;
    } else {
        free(node->name);
        free(node);
    }
    return *entry;
}

void add_arc(struct node *from, struct node *to, long delay_ps)
{
    struct arc *arc = allocate_array(1, sizeof *arc);
    *arc = (struct arc){ from, delay_ps, to->fan_in };
    to->fan_in = arc;
}

// ---- SDF, which nextpnr writes one statement per line ----

enum { MAX_TOKENS = 8 };

void remove_backslashes(char *text)
{
    char *end = text;
    for (const char *c = text; *c; c++)
        if (*c != '\\')
            *end++ = *c;
    *end = '\0';
}

// Splits `line` in place. Missing tokens are "".
static void split_statement(char *line, const char *tokens[MAX_TOKENS])
{
    remove_backslashes(line);
    for (int i = 0; i < MAX_TOKENS; i++) {
        const char *token = strtok(i ? NULL : line, " ()\"\r\n");
        tokens[i] = token ? token : "";
    }
}

// From MIN:TYPICAL:MAX.
static long parse_max_delay(const char *token)
{
    const char *colon = strrchr(token, ':');
    if (!colon)
        fail(NULL, 0, "expected an SDF delay MIN:TYPICAL:MAX, got \"%s\"", token);
    return strtol(colon + 1, NULL, 10);
}

static bool is_clock_port(const char *port)
{
    size_t length = strlen(port);
    return strcmp(port, "CLOCK") == 0 || (length >= 3 && strcmp(port + length - 3, "CLK") == 0);
}

static void add_cell_statement(const char *instance, const char *tokens[MAX_TOKENS])
{
    if (strcmp(tokens[0], "IOPATH") == 0) { // FROM TO DELAY
        struct node *from = get_node(instance, tokens[1]), *to = get_node(instance, tokens[2]);
        if (is_clock_port(tokens[1]))
            to->launch = (struct register_timing){ from, parse_max_delay(tokens[3]) };
        else
            add_arc(from, to, parse_max_delay(tokens[3]));
    } else if (strcmp(tokens[0], "SETUPHOLD") == 0) { // EDGE PORT EDGE CLOCK SETUP
        // A pin's DDR register has a setup time for each edge; only the rising one is kept.
        bool on_falling_edge = strcmp(tokens[3], "negedge") == 0;
        if (on_falling_edge && strcmp(tokens[4], "OUTPUT_CLK") == 0)
            return;
        struct node *clock_pin = get_node(instance, tokens[4]);
        clock_pin->on_falling_edge = on_falling_edge;
        get_node(instance, tokens[2])->setup =
            (struct register_timing){ clock_pin, parse_max_delay(tokens[5]) };
    }
}

int read_sdf(const char *path)
{
    FILE *file = open_input(path);
    char *line = NULL, instance[MAX_INSTANCE_NAME] = "";
    size_t capacity = 0;
    int dsp_count = 0;
    bool in_dsp = false;
    while (getline(&line, &capacity, file) > 0) {
        const char *tokens[MAX_TOKENS];
        split_statement(line, tokens);
        if (strcmp(tokens[0], "CELLTYPE") == 0) {
            in_dsp = strcmp(tokens[1], "ICESTORM_DSP") == 0;
            dsp_count += in_dsp;
        } else if (strcmp(tokens[0], "INSTANCE") == 0) {
            if (snprintf(instance, sizeof instance, "%s", tokens[1]) >= MAX_INSTANCE_NAME)
                fail(path, 0, "an instance name has %d or more characters", MAX_INSTANCE_NAME);
        } else if (strcmp(tokens[0], "INTERCONNECT") == 0) {
            add_arc(get_node(tokens[1], NULL), get_node(tokens[2], NULL),
                    parse_max_delay(tokens[3]));
        } else if (!in_dsp) {
            add_cell_statement(instance, tokens);
        }
    }
    free(line);
    fclose(file);
    return dsp_count;
}

// ---- Longest paths ----

struct search {
    int index;
    const char *driver_name;
    bool from_falling_edge;
};

static const struct path NO_PATH = { -1, NULL };

static bool is_on_clock(const struct node *clock_pin, const char *driver_name)
{
    return clock_pin && clock_pin->fan_in && strstr(clock_pin->fan_in->from->name, driver_name);
}

static void keep_longer_path(struct path *longest, struct path path, long added_ps)
{
    if (path.delay_ps >= 0 && path.delay_ps + added_ps > longest->delay_ps)
        *longest = (struct path){ path.delay_ps + added_ps, path.dsp_name };
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is that of the combinational logic
static void compute_paths(struct node *node, const struct search *search)
{
    if (node->search_index == search->index)
        return;
    node->search_index = search->index;
    node->any_path = node->dsp_path = NO_PATH;
    if (is_on_clock(node->launch.clock_pin, search->driver_name) &&
        node->launch.clock_pin->on_falling_edge == search->from_falling_edge)
        node->any_path.delay_ps = node->launch.delay_ps;
    for (const struct arc *arc = node->fan_in; arc; arc = arc->next) {
        compute_paths(arc->from, search);
        keep_longer_path(&node->any_path, arc->from->any_path, arc->delay_ps);
        keep_longer_path(&node->dsp_path, arc->from->dsp_path, arc->delay_ps);
    }
    if (node->dsp_name)
        node->dsp_path = (struct path){ node->any_path.delay_ps, node->dsp_name };
}

struct path find_critical_dsp_path(const char *driver_name)
{
    static int search_count;
    struct path critical = NO_PATH;
    bool clock_exists = false;
    for (int edge = 0; edge < 2; edge++) {
        struct search search = { ++search_count, driver_name, edge == 1 };
        for (struct node *node = all_nodes; node; node = node->next) {
            if (!is_on_clock(node->setup.clock_pin, driver_name))
                continue;
            clock_exists = true;
            compute_paths(node, &search);
            struct path path = NO_PATH;
            keep_longer_path(&path, node->dsp_path, node->setup.delay_ps);
            if (node->setup.clock_pin->on_falling_edge != search.from_falling_edge)
                path.delay_ps *= 2; // it has half a period
            keep_longer_path(&critical, path, 0);
        }
    }
    if (!clock_exists)
        fail(NULL, 0, "no register has a clock driven by \"%s\"", driver_name);
    return critical;
}
