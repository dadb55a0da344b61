#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINK_COUNT = 40, MAX_STEM_BYTES = 200, MAX_EXTENSION_BYTES = 16 };

bool is_same_inode(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

// Includes the final slash; 0 if there is none.
static int get_directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static int parse_descriptor_path(const char *path)
{
    int directory_length = get_directory_length(path);
    char directory[PATH_MAX + 1], *end;
    snprintf(directory, sizeof directory, "%.*s.", directory_length, path);
    long number = strtol(path + directory_length, &end, 10);
    struct stat actual, expected;
    bool is_descriptor = end > path + directory_length && *end == '\0' && number <= INT_MAX &&
                         stat(directory, &actual) == 0 && stat("/dev/fd/.", &expected) == 0 &&
                         is_same_inode(&actual, &expected);
    return is_descriptor && number >= 0 ? (int)number : -1;
}

// Replaces all of `path` from `offset` on with `text`.
static bool replace_suffix(char path[PATH_MAX], int offset, const char *text)
{
    if (snprintf(path + offset, PATH_MAX - offset, "%s", text) < PATH_MAX - offset)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

bool path_resolve(const char *path, char target[PATH_MAX], int *descriptor)
{
    if (!replace_suffix(target, 0, path))
        return false;
    if (strcmp(path, "-") == 0) {
        *descriptor = STDOUT_FILENO;
        return true;
    }
    for (int link_count = 0; link_count < MAX_LINK_COUNT; link_count++) {
        char link[PATH_MAX] = "";
        *descriptor = parse_descriptor_path(target);
        if (*descriptor >= 0 || readlink(target, link, sizeof link - 1) < 0)
            return true;
        if (!replace_suffix(target, link[0] == '/' ? 0 : get_directory_length(target), link))
            return false;
    }
    errno = ELOOP;
    return false;
}

int path_create_numbered(const char *path, const char *label, char numbered_path[PATH_MAX])
{
    const char *name = path + get_directory_length(path), *extension = strrchr(name, '.');
    if (!extension || extension == name || strlen(extension) > MAX_EXTENSION_BYTES)
        extension = name + strlen(name);
    // A long name is shortened, between UTF-8 characters, so that the result fits NAME_MAX.
    const char *stem_end = extension;
    while (stem_end > name && (stem_end - name > MAX_STEM_BYTES || (*stem_end & 0xc0) == 0x80))
        stem_end--;

    for (unsigned number = 1;; number++) {
        char suffix[NAME_MAX];
        snprintf(suffix, sizeof suffix, ".%s-%u%s", label, number, extension);
        if (!replace_suffix(numbered_path, 0, path) ||
            !replace_suffix(numbered_path, (int)(stem_end - path), suffix))
            return -1;
        int descriptor = open(numbered_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

bool path_contains_inode(const char *root, const struct stat *status)
{
    FTS *tree = fts_open((char *[]){ (char *)root, NULL }, FTS_LOGICAL, NULL);
    if (!tree)
        return false;
    bool is_found = false;
    for (const FTSENT *entry; !is_found && (entry = fts_read(tree));)
        is_found = entry->fts_info == FTS_F && is_same_inode(entry->fts_statp, status);
    fts_close(tree);
    return is_found;
}

bool path_has_same_contents(const char *path, const char *other_path)
{
    FILE *file = fopen(path, "rb"), *other_file = fopen(other_path, "rb");
    bool is_same = file && other_file;
    for (int byte = 0; is_same && byte != EOF;) {
        byte = getc(file);
        is_same = byte == getc(other_file) && !ferror(file) && !ferror(other_file);
    }
    if (file)
        fclose(file);
    if (other_file)
        fclose(other_file);
    return is_same;
}
