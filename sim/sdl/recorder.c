#include "recorder.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/allocate.h"

enum { MAX_LINE_BYTES = 1000 };

struct recorder {
    struct output_file *file;
    const struct game_identity *identity;
    bool has_header;
    int write_errno;          // of the first failed write, after which nothing is written
    struct controls previous; // as the final lines leave them
    struct controls current;  // of the last line, whose frame_count may still grow
    long long frame_count;
    off_t line_offset; // of the last line
};

// A render thread that fails calls recorder_abort() while the main thread may be adding a frame.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

struct recorder *recorder_create(struct output_file *file, const struct game_identity *identity)
{
    struct recorder *recorder = allocate_array(1, sizeof *recorder);
    recorder->file = file;
    recorder->identity = identity;
    recorder->previous = recorder->current = initial_controls;
    return recorder;
}

// In a regular file this overwrites the last line, which never gets shorter.
static void write_line(struct recorder *recorder, const char *line, bool is_final)
{
    struct output_file *file = recorder->file;
    if (recorder->write_errno || (file->is_stream && !is_final))
        return;
    if (!file->is_stream)
        lseek(file->descriptor, recorder->line_offset, SEEK_SET);
    if (!output_file_try_write(file, line, strlen(line))) {
        recorder->write_errno = errno;
        // A truncated line could still parse, as other values.
        if (!file->is_stream && ftruncate(file->descriptor, recorder->line_offset) != 0)
            recorder->write_errno = errno;
    }
    if (is_final)
        recorder->line_offset += (off_t)strlen(line);
}

static void write_header_once(struct recorder *recorder)
{
    if (recorder->has_header)
        return;
    const struct game_identity *identity = recorder->identity;
    char line[MAX_LINE_BYTES];
    snprintf(line, sizeof line, "# " RECORDING_SIGNATURE " version=%d game=%s%s%s\n",
             RECORDING_VERSION, identity->game, *identity->slots ? " slots=" : "", identity->slots);
    write_line(recorder, line, true);
    recorder->has_header = true;
}

static void write_controls(struct recorder *recorder, bool is_final)
{
    if (recorder->frame_count == 0)
        return;
    char line[MAX_LINE_BYTES], *end = line;
    end += sprintf(end, "%lld", recorder->frame_count);
    for (int control = 0; control < CONTROL_COUNT; control++) {
        int value = recorder->current.value[control];
        if (value != recorder->previous.value[control])
            end += sprintf(end, " %s=%d", control_ranges[control].name, value);
    }
    sprintf(end, "\n");
    write_line(recorder, line, is_final);
    if (is_final) {
        recorder->previous = recorder->current;
        recorder->frame_count = 0;
    }
}

static void check_write_error(const struct recorder *recorder)
{
    errno = recorder->write_errno;
    if (errno)
        output_file_fail(recorder->file);
}

void recorder_add_frame(struct recorder *recorder, const struct controls *controls)
{
    struct controls recorded = *controls;
    recorded.value[CONTROL_draw] =
        initial_controls.value[CONTROL_draw]; // it does not affect the game

    pthread_mutex_lock(&mutex);
    write_header_once(recorder);
    if (memcmp(&recorded, &recorder->current, sizeof recorded) != 0)
        write_controls(recorder, true);
    recorder->current = recorded;
    recorder->frame_count++;
    write_controls(recorder, false);
    pthread_mutex_unlock(&mutex);
    check_write_error(recorder);
}

void recorder_close(struct recorder *recorder)
{
    write_header_once(recorder);
    write_controls(recorder, true);
    check_write_error(recorder);
    free(recorder);
}

void recorder_abort(struct recorder *recorder)
{
    pthread_mutex_lock(&mutex); // held until the process exits
    write_controls(recorder, true);
}
