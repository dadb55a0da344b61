#include "samples.h"

#include "common/rom_writer.h"
#include "lib/allocate.h"
#include "lib/report.h"
#include "tokenizer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_SAMPLE_DEPTH = 32768, MIN_RATE_HZ = 1000, MAX_RATE_HZ = 24000 };
enum { MAX_NAME_BYTES = 255 };

// The value of PREFIX_<name><suffix>; -1 if the header has none.
static long find_constant(const struct samples *samples, const char *name, const char *suffix)
{
    char *start = format_string("localparam %s_%s%s = ", samples->prefix, name, suffix);
    struct text_file header = samples->header; // a copy, to iterate from the first line
    const char *found = NULL;
    for (const char *line; !found && (line = text_file_next_line(&header));)
        found = strstr(line, start);
    long value = found ? strtol(found + strlen(start), NULL, 10) : -1;
    free(start);
    return value;
}

struct samples samples_open(const char *path)
{
    if (!path)
        return (struct samples){ 0 };
    struct samples samples = { .header = text_file_load(path),
                               .prefix = make_file_identifier(path) };
    samples.depth = find_constant(&samples, "DEPTH", "");
    samples.rate_hz = find_constant(&samples, "RATE_HZ", "");
    if (samples.depth <= 0 || samples.rate_hz < 0)
        fail(path, 0, "this is not a --header that wav2rom wrote under this name");
    if (find_constant(&samples, "WIDTH", "") != 8)
        fail(path, 0, "the voices play samples of 8 bits: run wav2rom with --bits 8");
    if (samples.rate_hz < MIN_RATE_HZ || samples.rate_hz > MAX_RATE_HZ)
        fail(path, 0, "the samples are at %ld Hz; the voices play %d to %d", samples.rate_hz,
             MIN_RATE_HZ, MAX_RATE_HZ);
    if (samples.depth > MAX_SAMPLE_DEPTH)
        fail(path, 0, "%ld samples, at most %d fit", samples.depth, MAX_SAMPLE_DEPTH);
    return samples;
}

void samples_close(struct samples *samples)
{
    if (samples->prefix)
        text_file_free(&samples->header);
    free(samples->prefix);
}

bool samples_find(const struct samples *samples, const char *file, struct sample *sample)
{
    if (samples->depth == 0)
        return false;
    char *name = make_file_identifier(file);
    *sample = (struct sample){ find_constant(samples, name, "_OFFSET"),
                               find_constant(samples, name, "_LENGTH"), samples->rate_hz };
    bool is_same_name =
        find_constant(samples, name, "_NAME_HASH") == hash_non_ascii_file_name(file);
    free(name);
    return is_same_name && sample->offset >= 0 && sample->length > 0 &&
           sample->length <= samples->depth - sample->offset;
}

bool samples_find_prefix(const struct samples *samples, char **line, struct sample *sample)
{
    static const char EXTENSION[] = ".wav";
    char *start = *line;
    while (get_separator_length(start))
        start += get_separator_length(start);
    // No further than a slash, since samples_find() would discard all before it.
    for (char *dot = start; *dot && *dot != '/' && dot - start < MAX_NAME_BYTES; dot++) {
        if (strncasecmp(dot, EXTENSION, strlen(EXTENSION)) != 0)
            continue;
        char *end = dot + strlen(EXTENSION);
        bool is_quoted = (*start == '"' || *start == '\'') && *end == *start;
        if (end[is_quoted] && !get_separator_length(end + is_quoted))
            continue;
        char *name = format_string("%.*s", (int)(end - start) - is_quoted, start + is_quoted);
        bool is_found = samples_find(samples, name, sample);
        free(name);
        if (is_found) {
            *line = end + is_quoted;
            return true;
        }
    }
    return false;
}
