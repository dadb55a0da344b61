// roadrom: converts track CSV files to Road's polyline ROM and ground ROM.
#include "common/tool_options.h"
#include "ground.h"
#include "lib/files.h"
#include "lib/report.h"
#include "placement.h"
#include "polylines.h"
#include "preview.h"
#include "validate.h"

#include <stdlib.h>

enum { MAX_TRACKS = 16 };

static const char HELP[] =
    "Usage: roadrom TRACK.csv... [OPTION]...\n"
    "Fits a spline to rows of x,y,width along a road's centerline, in meters, and writes a ROM of\n"
    "three polylines: centerline, left curb and right curb. A last row that repeats the first\n"
    "closes the track. The ROMs of several tracks are concatenated.\n"
    "\n"
    "  --ground-out FILE    write the ground ROM too, from which the road is drawn\n"
    "  --preview FILE.png   draw the track from that ROM, on squares of 50 m\n" ROM_HELP "\n"
    "Example:\n"
    "  roadrom oval.csv --preview oval.png -o tracks.hex --ground-out ground.hex\n";

static struct curve read_curve(const char *path)
{
    struct track track = track_read(path);
    struct curve curve = curve_fit(&track);
    free(track.knots);
    center_curve(&curve);
    validate_curve(&curve);
    return curve;
}

int main(int argc, char **argv)
{
    struct rom_writer writer = { 0 };
    const char *ground_path = NULL, *preview_path = NULL;
    const struct option_spec options[] = {
        { "ground-out", .text = &ground_path },
        { "preview", .text = &preview_path },
        ROM_OPTIONS(writer),
        { 0 },
    };
    struct operands paths = parse_tool_options(argc, argv, "roadrom", HELP, options);
    if (paths.count < 1 || paths.count > MAX_TRACKS)
        fail_usage("expected 1 to %d track files, got %d", MAX_TRACKS, paths.count);
    if (preview_path && !has_extension(preview_path, "png"))
        fail_usage("--preview %s: the file name must end in .png", preview_path);
    rom_writer_validate_options(&writer);

    struct curve curves[MAX_TRACKS];
    struct rom polylines = rom_create(16, 0), ground = rom_create(NODE_BITS, 0);
    for (int i = 0; i < paths.count; i++) {
        curves[i] = read_curve(paths.values[i]);
        append_polylines(&polylines, &curves[i]);
        add_track_constants(&writer, &curves[i], i + 1);
        append_ground(&ground, &curves[i]);
    }

    if (ground_path)
        rom_write_secondary(&writer, ground_path, &ground);
    if (preview_path)
        write_preview(&ground, preview_path);
    rom_write(&writer, &polylines);
    commit_outputs();

    for (int i = 0; i < paths.count; i++) {
        print_summary(curves[i].path, "%s, %.0f m", curves[i].closed ? "closed" : "open",
                      curves[i].length);
        free(curves[i].samples);
    }
    rom_free(&polylines);
    rom_free(&ground);
    return EXIT_SUCCESS;
}
