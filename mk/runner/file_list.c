#include "file_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

enum { COARSEST_TIMESTAMP_SECONDS = 2 }; // FAT's

void fail_on_file(const char *path)
{
    perror(path);
    exit(EXIT_FAILURE);
}

struct file *append_file(struct file_list *list, const char *path, enum role role)
{
    const bool is_full = (list->count & (list->count - 1)) == 0; // capacity is a power of two
    if (is_full) {
        struct file *files = realloc(list->files, (2 * list->count + !list->count) * sizeof *files);
        if (!files)
            fail_on_file(path);
        list->files = files;
    }
    struct file *file = &list->files[list->count++];
    *file = (struct file){ .path = strdup(path), .role = role };
    if (!file->path)
        fail_on_file(path);
    return file;
}

struct file *find_file(const struct file_list *list, const char *path)
{
    for (size_t index = 0; index < list->count; index++)
        if (strcmp(list->files[index].path, path) == 0)
            return &list->files[index];
    return NULL;
}

bool is_later(struct timespec time, struct timespec reference)
{
    return time.tv_sec != reference.tv_sec ? time.tv_sec > reference.tv_sec
                                           : time.tv_nsec > reference.tv_nsec;
}

static uint64_t hash_stat(const struct stat *status)
{
    const int64_t fields[] = { status->st_ino,         status->st_size,
                               status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                               status->st_ctim.tv_sec, status->st_ctim.tv_nsec };
    return S_ISREG(status->st_mode) ? XXH3_64bits(fields, sizeof fields) : 0;
}

uint64_t get_stat_hash(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? hash_stat(&status) : 0;
}

static uint64_t hash_content(const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return CONTENT_UNREADABLE;
    static char block[1 << 16];
    uint64_t hash = 0;
    size_t size;
    do {
        size = fread(block, 1, sizeof block, stream);
        hash = XXH3_64bits_withSeed(block, size, hash);
    } while (size == sizeof block);
    if (ferror(stream))
        fail_on_file(path);
    fclose(stream);
    return hash;
}

void read_file_state(struct file *file)
{
    struct stat status;
    const bool exists = stat(file->path, &status) == 0;
    file->stat_hash = exists ? hash_stat(&status) : 0;
    file->is_settled =
        file->stat_hash && status.st_ctim.tv_sec + COARSEST_TIMESTAMP_SECONDS < time(NULL);
    if (file->stat_hash)
        file->content_hash = hash_content(file->path);
    else
        file->content_hash = exists ? CONTENT_NOT_REGULAR : CONTENT_ABSENT;
}

bool has_recorded_content(const struct file *file)
{
    if (file->is_settled && get_stat_hash(file->path) == file->stat_hash)
        return true;
    struct file current = *file;
    read_file_state(&current);
    return current.content_hash == file->content_hash;
}
