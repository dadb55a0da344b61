// Format: for each file "ROLE CONTENT_HASH STAT_HASH PATH" and a NUL; then "= COMMAND_HASH" and a
// NUL. Hashes are 16 hex digits. STAT_HASH is 0 for a file that was not settled.
#include "record.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

enum { CONTENT_HASH_COLUMN = 2, STAT_HASH_COLUMN = 19, PATH_COLUMN = 36 };

static char record_path[PATH_MAX], temporary_path[PATH_MAX];
static const char *record_directory;
static FILE *temporary_file;

static void format_path(char *path, const char *target, const char *suffix)
{
    snprintf(path, PATH_MAX, "%s/%.64s.%016" PRIx64 "%s", record_directory,
             strrchr(target, '/') + 1, (uint64_t)XXH3_64bits(target, strlen(target)), suffix);
}

void lock_record(const char *directory, const char *target)
{
    record_directory = directory;
    char lock_path[PATH_MAX];
    format_path(lock_path, target, ".lock");
    format_path(record_path, target, ".record");
    format_path(temporary_path, target, ".partial");
    mkdir(directory, 0777);
    const int descriptor = open(lock_path, O_RDONLY | O_CREAT, 0666);
    if (descriptor < 0)
        fail_on_file(lock_path);
    flock(descriptor, LOCK_EX); // a file system without locks still builds
}

void set_secondary_output(const char *path, bool is_secondary)
{
    char marker_path[PATH_MAX];
    format_path(marker_path, path, ".secondary");
    if (is_secondary)
        close(open(marker_path, O_RDONLY | O_CREAT, 0666));
    else
        unlink(marker_path);
}

bool is_secondary_output(const char *path)
{
    char marker_path[PATH_MAX];
    format_path(marker_path, path, ".secondary");
    return access(marker_path, F_OK) == 0;
}

void read_record(struct record *record)
{
    FILE *stream = fopen(record_path, "r");
    if (!stream)
        return;
    char *line = NULL;
    size_t capacity = 0;
    while (getdelim(&line, &capacity, '\0', stream) > CONTENT_HASH_COLUMN) {
        const uint64_t hash = strtoull(line + CONTENT_HASH_COLUMN, NULL, 16);
        if (line[0] == '=')
            record->command_hash = hash;
        if (strlen(line) <= PATH_COLUMN)
            break;
        struct file *file = append_file(&record->list, line + PATH_COLUMN, (enum role)line[0]);
        file->content_hash = hash;
        file->stat_hash = strtoull(line + STAT_HASH_COLUMN, NULL, 16);
        file->is_settled = file->stat_hash != 0;
    }
    free(line);
    fclose(stream);
}

struct timespec begin_record(void)
{
    unlink(temporary_path);
    temporary_file = fopen(temporary_path, "w");
    struct stat status;
    if (!temporary_file || fstat(fileno(temporary_file), &status) != 0)
        fail_on_file(temporary_path);
    return status.st_ctim;
}

bool commit_record(const struct record *record)
{
    for (size_t index = 0; index < record->list.count; index++) {
        const struct file *file = &record->list.files[index];
        if (file->role == ROLE_INPUT || file->role == ROLE_OUTPUT)
            fprintf(temporary_file, "%c %016" PRIx64 " %016" PRIx64 " %s%c", file->role,
                    file->content_hash, file->is_settled ? file->stat_hash : 0, file->path, '\0');
    }
    fprintf(temporary_file, "= %016" PRIx64 "%c", record->command_hash, '\0');
    const bool has_failed = ferror(temporary_file);
    return fclose(temporary_file) == 0 && !has_failed && rename(temporary_path, record_path) == 0;
}
