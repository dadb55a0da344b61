#include "dependencies.h"

#include <ctype.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum { MAX_OPEN_DIRECTORIES = 16 };

static struct record *visited_record; // nftw() has no context parameter

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

static int visit_file(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status;
    (void)type;
    if (position->level > 0) {
        append_file(&visited_record->list, path, ROLE_INPUT);
        visited_record->command_hash += hash_text(path, 0); // a sum: the order is unspecified
    }
    return 0;
}

// Identifies the installed version of a program on PATH by its size and mtime.
static uint64_t hash_program(const char *name, char **path_directories, uint64_t seed)
{
    for (char **directory = path_directories; *directory; directory++) {
        char path[PATH_MAX];
        struct stat status;
        snprintf(path, sizeof path, "%s/%s", *directory, name);
        if (stat(path, &status) == 0 && access(path, X_OK) == 0) {
            const int64_t fields[] = { status.st_size, status.st_mtim.tv_sec };
            return XXH3_64bits_withSeed(fields, sizeof fields, seed);
        }
    }
    return seed;
}

void list_prerequisites(struct record *record, const struct recipe *recipe)
{
    record->command_hash = hash_text(recipe->text, 0);
    const char *search_path = getenv("PATH");
    char **path_directories = split_words(search_path ? search_path : "", ":");
    for (char **program = recipe->programs; *program; program++)
        record->command_hash = hash_program(*program, path_directories, record->command_hash);
    free((void *)path_directories);

    visited_record = record;
    for (char **path = recipe->prerequisites; *path; path++) {
        record->command_hash = hash_text(*path, record->command_hash);
        append_file(&record->list, *path, ROLE_INPUT);
        nftw(*path, visit_file, MAX_OPEN_DIRECTORIES, 0);
    }
}

void list_named_files(struct file_list *list, const struct recipe *recipe)
{
    append_file(list, recipe->target, ROLE_OUTPUT);
    for (char **path = recipe->order_only_prerequisites; *path; path++)
        append_file(list, *path, ROLE_CANDIDATE);

    char **words = split_words(recipe->text, " \t\n;|&<>()'\"`=,");
    for (char **word = words; *word; word++) {
        const char *path = *word + (**word == '@');
        struct file *file = find_file(list, path);
        if (!file)
            append_file(list, path, ROLE_NAMED);
        else if (file->role == ROLE_CANDIDATE)
            file->role = ROLE_INPUT;
    }
    free((void *)words);
}

// Reads one word of make syntax, in which a backslash escapes a blank or a newline.
static bool read_depfile_word(FILE *stream, char *word)
{
    size_t length = 0;
    for (int character; length + 1 < PATH_MAX && (character = getc(stream)) != EOF;) {
        const bool is_escaped = character == '\\';
        if (is_escaped)
            character = getc(stream);
        if (!isspace(character) || (is_escaped && character == ' '))
            word[length++] = (char)character;
        else if (length > 0)
            break;
    }
    word[length] = '\0';
    return length > 0;
}

static void add_reported_file(struct file_list *list, const char *path, enum role role,
                              struct timespec start_time)
{
    struct file *file = find_file(list, path);
    if (file) {
        if (file->role == ROLE_CANDIDATE || (file->role == ROLE_NAMED && role == ROLE_OUTPUT))
            file->role = role; // a named input stays undecided: Yosys lists what `tee` writes
        return;
    }
    file = append_file(list, path, role);
    if (role == ROLE_OUTPUT)
        return;
    read_file_state(file);
    struct stat status;
    if (stat(path, &status) == 0 && is_later(status.st_ctim, start_time))
        file->stat_hash = 0; // resolve_roles() takes this for a change
}

void list_depfile(struct file_list *list, const char *depfile_path, struct timespec start_time)
{
    FILE *stream = fopen(depfile_path, "r");
    if (!stream)
        return;
    enum role role = ROLE_OUTPUT;
    for (char word[PATH_MAX]; read_depfile_word(stream, word);) {
        char *last = word + strlen(word) - 1;
        const bool ends_outputs = *last == ':';
        if (ends_outputs)
            *last = '\0';
        if (*word)
            add_reported_file(list, word, role, start_time);
        if (ends_outputs)
            role = ROLE_INPUT;
    }
    fclose(stream);
}

// A word that is no file stays ROLE_NAMED, and so out of the record, unless it could become a
// source file. A converter leaves an output untouched if its bytes are the same, hence `previous`.
static enum role classify_named_file(const struct file *file, const struct file_list *previous,
                                     const struct recipe *recipe)
{
    const uint64_t stat_hash = get_stat_hash(file->path);
    if (!is_in_build_directory(recipe, file->path))
        return stat_hash || (*file->path != '/' && strchr(file->path, '/')) ? ROLE_INPUT
                                                                            : ROLE_NAMED;
    if (!stat_hash)
        return ROLE_NAMED;
    const struct file *recorded = find_file(previous, file->path);
    return stat_hash != file->stat_hash || (recorded && recorded->role == ROLE_OUTPUT) ? ROLE_OUTPUT
                                                                                       : ROLE_INPUT;
}

void resolve_roles(struct file_list *list, const struct file_list *previous,
                   const struct recipe *recipe)
{
    for (size_t index = 0; index < list->count; index++) {
        struct file *file = &list->files[index];
        if (file->role == ROLE_NAMED)
            file->role = classify_named_file(file, previous, recipe);
        if (file->role == ROLE_OUTPUT) {
            read_file_state(file);
        } else if (get_stat_hash(file->path) != file->stat_hash) {
            file->content_hash = CONTENT_CHANGED_DURING_RUN;
            file->is_settled = false;
        }
    }
}
