#include "truncation_check.h"

#include "lib/parse.h"
#include "lib/report.h"

#include <ogg/ogg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A program that writes to a pipe cannot know the length, and declares this many bytes or more.
enum { STREAMED_BYTES = 0x7f000000 };

void check_byte_count(const struct sound *sound, long long actual_size, long long declared_size)
{
    if (actual_size < declared_size && declared_size < STREAMED_BYTES)
        fail(sound->path, 0, "the file is truncated: %lld of its %lld bytes are present",
             actual_size, declared_size);
}

// libsndfile reports the mismatch only in its log, on a line such as "data : 400 (should be 200)".
void check_declared_bytes(const struct sound *sound)
{
    // The length's label in WAV, AIFF, AU, Wave64 and RF64.
    static const char *const LABELS[] = { "data", "SSND", "Data Size", "riff", "Riff size", NULL };
    static const char CORRECTION[] = " (should be ";
    char log[16384] = "";
    sf_command(sound->file, SFC_GET_LOG_INFO, log, sizeof log);
    for (char *line = strtok(log, "\n"); line; line = strtok(NULL, "\n")) {
        char *colon = strchr(line, ':'), *correction = strstr(line, CORRECTION);
        if (!colon || !correction)
            continue;
        *colon = '\0';
        // "RIFF" is excluded: many programs write a wrong RIFF size in a complete WAV.
        const char *label = trim_whitespace(line);
        if (find_name(label, LABELS) < 0 || strcmp(label, "RIFF") == 0)
            continue;
        long long declared_size = strtoll(colon + 1, NULL, 10);
        long long actual_size = strtoll(correction + strlen(CORRECTION), NULL, 10);
        check_byte_count(sound, actual_size, declared_size);
    }
}

// Pages have checksums, and the last has the end-of-stream flag. Trailing data is ignored.
static void check_ogg(const struct sound *sound)
{
    int file = fileno(sound->stream);
    lseek(file, 0, SEEK_SET);
    ogg_sync_state pages;
    ogg_sync_init(&pages);
    bool has_last_page = false;
    for (ssize_t count; (count = read(file, ogg_sync_buffer(&pages, BUFSIZ), BUFSIZ)) > 0;) {
        ogg_sync_wrote(&pages, count);
        ogg_page page;
        for (int found; (found = ogg_sync_pageout(&pages, &page)) != 0;) {
            if (found < 0 && !has_last_page)
                fail(sound->path, 0, "the file is damaged: a page has a wrong checksum");
            if (found > 0 && has_last_page && ogg_page_bos(&page))
                fail(sound->path, 0, "the file chains several sounds: store each in its own file");
            if (found > 0)
                has_last_page = ogg_page_eos(&page);
        }
    }
    ogg_sync_clear(&pages);
    if (!has_last_page)
        fail(sound->path, 0, "the file is truncated: its last page is missing");
}

void check_end_of_stream(const struct sound *sound)
{
    if (sound_has_format(sound, SF_FORMAT_OGG))
        check_ogg(sound);
    else if (sound->info.frames != SF_COUNT_MAX && sound->frames_read < sound->info.frames)
        fail(sound->path, 0, "the file is truncated: %lld of its %lld samples are present",
             (long long)sound->frames_read, (long long)sound->info.frames);
}
