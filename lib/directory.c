#include "directory.h"

#include "allocate.h"
#include "report.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Hidden files, editor backups and lock files, and the metadata of Windows, WSL and macOS.
static bool is_ignored_name(const char *name)
{
    static const char *const PATTERNS[] = { ".*", "*~", "#*#", "~$*.*", "*Zone.Identifier", NULL };
    static const char *const NAMES[] = { "Thumbs.db", "desktop.ini", "Icon\r", NULL };
    static const char *const EXTENSIONS[] = { "bak", "orig", "swp", "tmp", NULL };
    for (const char *const *pattern = PATTERNS; *pattern; pattern++)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return find_name(name, NAMES) >= 0 || find_name(get_extension(name), EXTENSIONS) >= 0;
}

// Not alphasort(), which follows the locale.
static int compare_entries(const struct dirent **first, const struct dirent **second)
{
    return strcmp((*first)->d_name, (*second)->d_name);
}

static char *join_path(const char *directory, const char *name)
{
    size_t length = strlen(directory);
    return format_string("%s%s%s", directory, length && directory[length - 1] != '/' ? "/" : "",
                         name);
}

// Takes ownership of `path`.
static void append_path(struct path_list *list, char *path)
{
    list->paths = reallocate_array(list->paths, (size_t)list->count + 1, sizeof *list->paths);
    list->paths[list->count++] = path;
}

static void append_files(struct path_list *list, const char *directory, const char *extension)
{
    struct dirent **entries;
    int entry_count = scandir(directory, &entries, NULL, compare_entries);
    if (entry_count < 0)
        fail_with_errno(directory, "list the directory");
    for (int i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        char *path = join_path(directory, name);
        if (is_ignored_name(name) || (extension && !has_extension(name, extension)) ||
            is_directory(path))
            free(path);
        else
            append_path(list, path);
        free(entries[i]);
    }
    free(entries);
}

struct path_list directory_list_files(const char *directory, const char *extension)
{
    struct path_list list = { 0 };
    append_files(&list, directory, extension);
    return list;
}

struct path_list directory_expand_operands(struct operands operands, const char *extension)
{
    struct path_list list = { 0 };
    for (int i = 0; i < operands.count; i++) {
        const char *operand = operands.values[i];
        int previous_count = list.count;
        if (is_directory(operand))
            append_files(&list, operand, extension);
        else
            append_path(&list, format_string("%s", operand));
        if (list.count == previous_count)
            fail(operand, 0, "the directory has no .%s file", extension);
    }
    return list;
}

char *directory_find_file(const char *directory, const char *name)
{
    char *path = join_path(directory, name);
    if (!is_directory(directory))
        return path; // opening it reports the error
    struct path_list list = directory_list_files(directory, get_extension(name));
    const char *match = NULL;
    for (int i = 0; i < list.count; i++)
        if (match ? strcmp(list.paths[i], path) == 0 : strcasecmp(list.paths[i], path) == 0)
            match = list.paths[i];
    for (int i = 0; match && i < list.count; i++)
        if (list.paths[i] != match && strcasecmp(list.paths[i], path) == 0)
            print_warning(list.paths[i], 0, "ignored, because %s differs only in letter case",
                          match);
    if (match) {
        free(path);
        path = format_string("%s", match);
    }
    path_list_free(&list);
    return path;
}

void path_list_free(struct path_list *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
    *list = (struct path_list){ 0 };
}
