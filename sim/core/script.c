#include "script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/allocate.h"
#include "lib/parse.h"

enum { MAX_LINE_BYTES = 1000, MAX_LINE_FRAMES = 1000000000 };

static const char SEPARATORS[] = " \t,;";

struct script {
    struct line_reader reader;
    const struct game_identity *expected_game; // or NULL
    bool is_seekable;
    bool has_frames;       // in the lines read so far
    long remaining_frames; // of the current line
};

#define FAIL_AT_LINE(script, ...)                                                                  \
    fail((script)->reader.path, (script)->reader.line_number, __VA_ARGS__)

// Form feeds and vertical tabs may precede the number.
static bool parse_integer(const char *text, long min, long max, long *value)
{
    return parse_signed(text + strspn(text, "\f\v"), min, max, value);
}

// Turns `name = value` into one token.
static void remove_blanks_around_equals(char *line)
{
    char *end = line;
    for (const char *next = line; *next; next++) {
        bool adjoins_equals = (end > line && end[-1] == '=') || next[strspn(next, " \t")] == '=';
        if (!(isblank((unsigned char)*next) && adjoins_equals))
            *end++ = *next;
    }
    *end = '\0';
}

static enum control find_control(const struct script *script, const char *name)
{
    for (int control = 0; control < CONTROL_COUNT; control++)
        if (strcasecmp(name, control_ranges[control].name) == 0)
            return (enum control)control;
#define APPEND_NAME(name, min, max, initial) " " #name
    FAIL_AT_LINE(script, "unknown control \"%.30s\"; choose from:" ALL_CONTROLS(APPEND_NAME), name);
}

static void apply_setting(const struct script *script, char *token, struct controls *controls)
{
    char *value_text = strchr(token, '=');
    if (!value_text)
        FAIL_AT_LINE(script, "expected name=value, not \"%.40s\"", token);
    *value_text++ = '\0';
    enum control control = find_control(script, token);
    const struct control_range *range = &control_ranges[control];
    long value;
    if (!parse_integer(value_text, range->min, range->max, &value))
        FAIL_AT_LINE(script, "%s must be an integer from %d to %d, not \"%.40s\"", range->name,
                     range->min, range->max, value_text);
    controls->value[control] = (int)value;
}

// Reads and applies one line. Returns false at the end of the stream.
static bool parse_line(struct script *script, struct controls *controls)
{
    char *line = line_reader_read(&script->reader);
    if (!line)
        return false;
    line = skip_byte_order_mark(line); // in concatenated scripts, any line may have one
    size_t length = strcspn(line, "#");
    if (length > MAX_LINE_BYTES)
        FAIL_AT_LINE(script, "the line is longer than %d bytes", MAX_LINE_BYTES);
    char *comment = line + length + (line[length] == '#');
    line[length] = '\0';
    remove_blanks_around_equals(line);

    char *cursor, *token = strtok_r(line, SEPARATORS, &cursor);
    script->remaining_frames = 0;
    if (!token) {
        check_recording_header(comment, &script->reader, script->expected_game, script->has_frames);
        return true;
    }
    if (!parse_integer(token, 0, MAX_LINE_FRAMES, &script->remaining_frames))
        FAIL_AT_LINE(script,
                     "expected a frame count from 0 to %d, not \"%.40s\" (a comment starts with #)",
                     MAX_LINE_FRAMES, token);
    script->has_frames |= script->remaining_frames > 0;
    while ((token = strtok_r(NULL, SEPARATORS, &cursor)))
        apply_setting(script, token, controls);
    return true;
}

// Parses a copy of the new `script` to the end, then rewinds the stream.
static void validate_all_lines(struct script script)
{
    long start_offset = ftell(script.reader.stream);
    struct controls controls = initial_controls;
    while (parse_line(&script, &controls))
        continue;
    line_reader_free(&script.reader);
    if (fseek(script.reader.stream, start_offset, SEEK_SET) != 0)
        fail_with_errno(script.reader.path, "seek");
}

struct script *script_create(FILE *stream, const char *name, bool is_seekable,
                             const struct game_identity *expected_game)
{
    struct script *script = allocate_array(1, sizeof *script);
    script->reader = (struct line_reader){ .stream = stream, .path = name };
    script->expected_game = expected_game;
    script->is_seekable = is_seekable;
    if (is_seekable)
        validate_all_lines(*script);
    return script;
}

void script_destroy(struct script *script)
{
    line_reader_free(&script->reader);
    free(script);
}

bool script_read_frame(struct script *script, struct controls *controls)
{
    while (script->remaining_frames == 0)
        if (!parse_line(script, controls))
            return false;
    script->remaining_frames--;
    return true;
}

bool script_may_block(const struct script *script)
{
    return !script->is_seekable && script->remaining_frames == 0;
}
