#include "recording_header.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/report.h"

enum { MAX_LIST_BYTES = 1000, MAX_SHOWN_LIST_BYTES = 400 };

// As in a script line, so a header survives the same editors and spreadsheets.
static const char SEPARATORS[] = " \t,;=";

static bool is_next_token(char **cursor, const char *expected)
{
    const char *token = strtok_r(NULL, SEPARATORS, cursor);
    return token && strcasecmp(token, expected) == 0;
}

static bool contains_name(const char *list, const char *name)
{
    for (size_t length; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (length == strlen(name) && strncasecmp(list, name, length) == 0)
            return true;
    }
    return false;
}

static void join_tokens(char **cursor, char list[MAX_LIST_BYTES])
{
    list[0] = '\0';
    for (const char *token; (token = strtok_r(NULL, SEPARATORS, cursor));) {
        size_t length = strlen(list);
        snprintf(list + length, MAX_LIST_BYTES - length, "%s%s", length ? "," : "", token);
    }
}

static void check_version(const char *text, const struct line_reader *reader)
{
    char *end;
    long version = strtol(text, &end, 10);
    if (*end != '\0' || version < 1)
        fail(reader->path, reader->line_number,
             "the recording's version must be a positive integer, not \"%.40s\"", text);
    if (version > RECORDING_VERSION)
        fail(reader->path, reader->line_number,
             "the recording has format version %.40s, and this simulator reads versions up to %d; "
             "play it with a newer gatecade",
             text, RECORDING_VERSION);
}

static void check_slots(char **cursor, const struct line_reader *reader, const char *expected_slots)
{
    char slots[MAX_LIST_BYTES] = "";
    if (is_next_token(cursor, "slots"))
        join_tokens(cursor, slots);
    if (strcasecmp(slots, expected_slots) == 0)
        return;
    // An unprintable byte is escaped to several columns, so the list ends with the first one.
    int length = 0;
    while (length < MAX_SHOWN_LIST_BYTES && isprint((unsigned char)slots[length++]))
        continue;
    print_warning(reader->path, reader->line_number, "recording: %.*s", length, slots);
    print_warning(reader->path, reader->line_number, "simulator: %s", expected_slots);
    fail(reader->path, reader->line_number,
         "the slot lists differ; build with ARCADE= set to the recording's list or, to play it "
         "anyway, add --any-game");
}

static void check_game(char **cursor, const struct line_reader *reader,
                       const struct game_identity *expected, bool is_embedded)
{
    const char *game = is_next_token(cursor, "game") ? strtok_r(NULL, SEPARATORS, cursor) : NULL;
    if (!game)
        fail(reader->path, reader->line_number,
             "the recording's header lacks game=NAME; to play it anyway, add --any-game");
    if (strcasecmp(game, expected->game) == 0)
        check_slots(cursor, reader, expected->slots);
    else if (!is_embedded || !contains_name(expected->slots, game))
        fail(reader->path, reader->line_number,
             "the recording is of game \"%.40s\", and this simulator runs \"%s\"; to play it "
             "anyway, add --any-game or delete this line",
             game, expected->game);
}

void check_recording_header(char *comment, const struct line_reader *reader,
                            const struct game_identity *expected, bool is_embedded)
{
    char *cursor;
    comment += strspn(comment, "#");
    comment[strcspn(comment, "#")] = '\0';
    const char *signature = strtok_r(comment, SEPARATORS, &cursor);
    if (!signature || strcasecmp(signature, RECORDING_SIGNATURE) != 0 ||
        !is_next_token(&cursor, "version"))
        return;
    const char *version = strtok_r(NULL, SEPARATORS, &cursor);
    check_version(version ? version : "", reader);
    if (expected)
        check_game(&cursor, reader, expected, is_embedded);
}

bool has_recording_signature(const char *text)
{
    return strstr(text, RECORDING_SIGNATURE) || strstr(text, "# A game of ");
}
