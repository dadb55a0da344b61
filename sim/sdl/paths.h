// Operations on the paths of output files. None is fatal: each reports failure through errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

bool is_same_inode(const struct stat *first, const struct stat *second);

// Follows symbolic links, also to a file that does not exist, and stores the result in `target`.
// Sets `descriptor` to N if that is /dev/fd/N under any name ("-" is 1), and otherwise to -1.
bool path_resolve(const char *path, char target[PATH_MAX], int *descriptor);

// For "dir/name.ext", creates "dir/name.LABEL-N.ext" with the lowest unused N from 1, and stores
// that path in `numbered_path`. Returns a descriptor that is open for writing, or -1.
int path_create_numbered(const char *path, const char *label, char numbered_path[PATH_MAX]);

// True if `status` describes the file `root` or a file under it. Follows symbolic links.
bool path_contains_inode(const char *root, const struct stat *status);

// False also if either file cannot be read.
bool path_has_same_contents(const char *path, const char *other_path);
