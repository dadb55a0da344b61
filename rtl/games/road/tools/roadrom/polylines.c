#include "polylines.h"
#include "lib/allocate.h"
#include "lib/report.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DELTA_UNITS = 127, HEADING_UNITS_PER_TURN = 8192 };
enum side { LEFT_CURB = -1, CENTERLINE = 0, RIGHT_CURB = 1 }; // half widths to the right

static long convert_to_units(double meters)
{
    return lround(meters * UNITS_PER_CELL / CELL_M);
}

// Each delta is the difference of two rounded points, so rounding errors do not accumulate.
static void append_polyline(struct rom *rom, const struct curve *curve, enum side side)
{
    long x = 0, y = 0;
    for (int point = 0; point <= SEGMENT_COUNT; point++) {
        int index = point * (curve->interval_count / SEGMENT_COUNT);
        const struct sample *sample =
            &curve->samples[curve->closed ? index % curve->interval_count : index];
        double complex position =
            sample->position - I * sample->direction * (side * sample->half_width);
        long dx = convert_to_units(creal(position)) - x, dy = convert_to_units(cimag(position)) - y;
        if (point == 0) {
            rom_append_word(rom, (uint64_t)dx);
            rom_append_word(rom, (uint64_t)dy);
        } else if (labs(dx) > MAX_DELTA_UNITS || labs(dy) > MAX_DELTA_UNITS) {
            fail(curve->path, sample->line_number,
                 "a curb segment exceeds %.1f m in x or y: shorten the track or widen this bend",
                 (double)MAX_DELTA_UNITS * CELL_M / UNITS_PER_CELL);
        } else {
            rom_append_word(rom, (uint64_t)(uint8_t)dy << 8 | (uint8_t)dx);
        }
        x += dx;
        y += dy;
    }
}

void append_polylines(struct rom *rom, const struct curve *curve)
{
    append_polyline(rom, curve, CENTERLINE);
    append_polyline(rom, curve, LEFT_CURB);
    append_polyline(rom, curve, RIGHT_CURB);
}

void add_track_constants(struct rom_writer *writer, const struct curve *curve, int track_number)
{
    const struct sample *start = curve->samples;
    double heading_turns = atan2(creal(start->direction), cimag(start->direction)) / (2 * M_PI);
    long heading = lround((heading_turns + 1) * HEADING_UNITS_PER_TURN) % HEADING_UNITS_PER_TURN;
    const struct {
        const char *name;
        long value;
    } constants[] = {
        { "X", convert_to_units(creal(start->position)) },
        { "Y", convert_to_units(cimag(start->position)) },
        { "HEADING", heading },
        { "SPACING", convert_to_units(curve->length / SEGMENT_COUNT) },
        { "CLOSED", curve->closed },
    };
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++) {
        char *name = format_string("%s_%d", constants[i].name, track_number);
        header_add_constant(writer, name, constants[i].value);
        free(name);
    }
}
