// The files that a recipe reads and writes, each with its state at one moment.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

// Values of content_hash that are not the hash of a file.
enum { CONTENT_ABSENT, CONTENT_NOT_REGULAR, CONTENT_UNREADABLE, CONTENT_CHANGED_DURING_RUN };

enum role {
    ROLE_INPUT = 'i',
    ROLE_OUTPUT = 'o',
    ROLE_NAMED = 'n',     // a word of the recipe: an output if the recipe writes it, else an input
    ROLE_CANDIDATE = 'c', // an order-only prerequisite: an input if the recipe or depfile names it
};

struct file {
    char *path;
    enum role role;
    uint64_t content_hash;
    uint64_t stat_hash; // of inode, size, mtime and ctime; 0 unless it is a regular file
    bool is_settled;    // so old that any later write changes stat_hash
};

struct file_list {
    struct file *files;
    size_t count;
};

// Prints "path: " and the text of errno, and exits.
_Noreturn void fail_on_file(const char *path);

// Both pointers are valid until the next append. find_file returns NULL if `path` is not listed.
struct file *append_file(struct file_list *list, const char *path, enum role role);
struct file *find_file(const struct file_list *list, const char *path);

uint64_t get_stat_hash(const char *path);
void read_file_state(struct file *file);

// Compares contents, and reads them only if the stat_hash does not settle the question.
bool has_recorded_content(const struct file *file);

bool is_later(struct timespec time, struct timespec reference);

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif
