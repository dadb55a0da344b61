// homography: the perspective map between two planes, from pairs of points.
#include "common/tool_options.h"
#include "fit.h"
#include "lib/files.h"
#include "lib/report.h"
#include "refine.h"
#include "scanlines.h"
#include "warp.h"

#include <math.h>
#include <stdlib.h>

static const char HELP[] =
    "Usage: homography POINTS.csv [OPTION]...\n"
    "Reads four or more rows of x,y,u,v and prints the 3x3 matrix that takes (x, y) to (u, v)\n"
    "with the least error. The RMS error goes to standard error.\n"
    "\n"
    "  --apply POINTS.csv      map these rows of x,y, and print x,y,u,v instead of the matrix\n"
    "  --warp IN.png OUT.png   warp an image; integer coordinates are pixel centers\n"
    "  --size WxH              of OUT.png (default: that of IN.png)\n"
    "  --nearest               take the nearest pixel, as hardware would, and do not blend\n"
    "  --scanlines WxH,...     write a ROM that says which ground (x, y) each line of these\n"
    "                          screens shows; (u, v) are pixels of the first\n"
    "  --cell N                that ROM counts lengths in cells of N units (default: 1)\n" ROM_HELP
    "\n"
    "Examples:\n"
    "  homography camera.csv --scanlines 640x480,800x600 --cell 5 -o camera.hex\n"
    "  homography corners.csv --warp top_view.png driver_view.png --size 640x480\n";

// With the fewest digits that read back as the same number.
static void print_number(FILE *stream, double value, char terminator)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value + 0.0); // adding 0 turns -0 into 0
        if (strtod(text, NULL) == value)
            break;
    }
    fprintf(stream, "%s%c", text, terminator);
}

static void print_matrix(const struct matrix *h, const char *output_path)
{
    FILE *stream = open_output(output_path);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            print_number(stream, h->m[row][column], column < 2 ? ' ' : '\n');
}

static void print_mapped(const struct matrix *h, const struct pairs *points,
                         const char *output_path)
{
    const struct pair *end = points->items + points->count;
    for (const struct pair *pair = points->items; pair < end; pair++)
        if (!matrix_is_visible(h, pair->from))
            fail(points->path, pair->line, "(%g, %g) is on or beyond the horizon, and has no image",
                 pair->from.x, pair->from.y);
    FILE *stream = open_output(output_path);
    fputs("x,y,u,v\n", stream);
    for (const struct pair *pair = points->items; pair < end; pair++) {
        struct point mapped = matrix_project(h, pair->from);
        print_number(stream, pair->from.x, ',');
        print_number(stream, pair->from.y, ',');
        print_number(stream, mapped.x, ',');
        print_number(stream, mapped.y, '\n');
    }
}

static void warp_file(const struct matrix *h, const char *input_path, const char *output_path,
                      struct size size, bool nearest)
{
    struct image source = image_load(input_path);
    if (!size.width)
        size = (struct size){ source.width, source.height };
    struct image destination = image_create(output_path, size.width, size.height, 1);
    warp_image(&source, &destination, h, nearest);
    free(source.pixels);
    image_save(&destination, output_path);
    free(destination.pixels);
}

int main(int argc, char **argv)
{
    const char *apply_path = NULL, *warp_input = NULL, *warp_output = NULL, *sizes = NULL;
    struct rom_writer writer = { 0 };
    long cell = 0;
    struct size size = { 0 };
    bool nearest = false;
    const struct option_spec options[] = {
        { "apply", .text = &apply_path },
        { "warp", .text = &warp_input, .second_text = &warp_output },
        { "size", .size = &size },
        { "nearest", .flag = &nearest },
        { "scanlines", .text = &sizes },
        { "cell", .number = &cell, .min = 1, .max = 1000000 },
        ROM_OPTIONS(writer),
        { 0 },
    };
    struct operands paths = parse_tool_options(argc, argv, "homography", HELP, options);
    if (paths.count != 1)
        fail_usage("expected one file of points");
    if (!warp_input && (size.width || nearest))
        fail_usage("--size and --nearest need --warp");
    if (warp_output && !has_extension(warp_output, "png"))
        fail_usage("--warp writes a PNG: end its second name in .png");
    if (sizes && apply_path)
        fail_usage("--scanlines and --apply both write the output: choose one");
    if (!sizes && (cell || writer.format || writer.radix || writer.depth || writer.header_path))
        fail_usage("--cell, --format, --radix, --depth and --header need --scanlines");
    struct screens screens = sizes ? screens_parse(sizes) : (struct screens){ 0 };
    if (sizes)
        rom_writer_validate_options(&writer);

    struct pairs pairs = pairs_read(paths.values[0], true);
    struct pairs mapped_points = apply_path ? pairs_read(apply_path, false) : (struct pairs){ 0 };
    struct matrix h = fit_homography(&pairs);
    if (warp_input)
        warp_file(&h, warp_input, warp_output, size, nearest);
    if (sizes)
        scanlines_write(&writer, &h, pairs.path, &screens, cell ? (double)cell : 1);
    else if (apply_path)
        print_mapped(&h, &mapped_points, writer.path);
    else
        print_matrix(&h, writer.path);
    commit_outputs();

    print_summary(pairs.path, "RMS error %.6g over %d points",
                  sqrt(compute_squared_error(&h, &pairs) / pairs.count), pairs.count);
    free(mapped_points.items);
    free(pairs.items);
    return EXIT_SUCCESS;
}
