#include "trace.h"

#include <inttypes.h>
#include <string.h>

#include "lib/report.h"

static int decode_bcd(int bcd)
{
    return bcd ? 10 * decode_bcd(bcd >> 4) + (bcd & 15) : 0;
}

// A JSON parser silently keeps only one value of a duplicate key.
static void check_probe_names(const struct status *status)
{
    static const char *const reserved_keys[] = { "frame", "phase", "score",  "high", "lives",
                                                 "level", "width", "height", "crc" };
    for (int probe = 0; probe < status->probe_count; probe++) {
        const char *name = status->probes[probe].name;
        bool is_duplicate = false;
        for (size_t i = 0; i < sizeof reserved_keys / sizeof *reserved_keys; i++)
            is_duplicate |= strcmp(name, reserved_keys[i]) == 0;
        for (int previous = 0; previous < probe; previous++)
            is_duplicate |= strcmp(name, status->probes[previous].name) == 0;
        if (is_duplicate)
            fail(NULL, 0, "the trace already has the key \"%s\": rename that probe", name);
    }
}

void write_trace_line(FILE *stream, const struct frame *frame)
{
    static const char *const phase_names[PHASE_COUNT] = { "ready", "play", "paused", "lost",
                                                          "won" };
    const struct status *status = &frame->status;
    if (frame->number == 1)
        check_probe_names(status);
    if (status->phase >= PHASE_COUNT)
        fail(NULL, 0, "frame %lld: phase=%d is not a PHASE_* value of game.vh", frame->number,
             status->phase);

    fprintf(stream,
            "{\"frame\": %lld, \"phase\": \"%s\", \"score\": %d, \"high\": %d, \"lives\": %d, "
            "\"level\": %d, \"width\": %d, \"height\": %d",
            frame->number, phase_names[status->phase], decode_bcd(status->score_bcd),
            decode_bcd(status->high_score_bcd), status->lives, status->level, frame->mode->width,
            frame->mode->height);
    if (frame->is_rendered)
        fprintf(stream, ", \"crc\": %" PRIu32, frame->crc);
    for (int i = 0; i < status->probe_count; i++)
        fprintf(stream, ", \"%s\": %" PRId32, status->probes[i].name, status->probes[i].value);
    fputs("}\n", stream);
}
