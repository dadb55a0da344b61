// Input directories. The tools list them, so that no file name passes through make or a shell.
#pragma once

#include "options.h"

struct path_list {
    char **paths;
    int count;
};

// The files in `directory` whose extension is `extension` in any letter case (NULL: all files), in
// byte order of their names whatever the locale. Omits subdirectories, hidden files, editor backups
// and operating-system metadata.
struct path_list directory_list_files(const char *directory, const char *extension);

// The operands, with each directory replaced by its directory_list_files(). Fails on a directory
// that has no such file.
struct path_list directory_expand_operands(struct operands operands, const char *extension);

// The path of the file `name` in `directory`, to be freed. Without an exact match, a name that
// differs in letter case serves. Warns of every further such name.
char *directory_find_file(const char *directory, const char *name);

bool is_directory(const char *path);

void path_list_free(struct path_list *list);
