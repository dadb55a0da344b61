#include "fuzz.h"
#include "roadrom/ground.h"
#include "roadrom/placement.h"
#include "roadrom/polylines.h"
#include "roadrom/validate.h"

void parse_fuzzed_file(const char *path)
{
    struct track track = track_read(path);
    struct curve curve = curve_fit(&track);
    center_curve(&curve);
    validate_curve(&curve);
    struct rom rom = rom_create(16, 0);
    append_polylines(&rom, &curve);
    append_ground(&rom, &curve);
}
