#include "output_conflicts.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "install_path.h"
#include "lib/report.h"

static void check_against_program_file(const struct output_file *file, const char *directory)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/%s", directory, model_game_name);
    if (path_contains_inode(resolve_install_path(name), &file->status))
        fail_with_status(EXIT_BAD_USAGE, "%s %s would destroy the simulator", file->option,
                         file->path);
}

void check_output_against_inputs(const struct output_file *file, const struct stat *script_status)
{
    // A terminal or a socket carries both directions independently.
    mode_t mode = file->status.st_mode;
    if (script_status && !S_ISCHR(mode) && !S_ISSOCK(mode) &&
        is_same_inode(&file->status, script_status))
        fail_with_status(EXIT_BAD_USAGE, "%s %s would destroy the script that --input reads",
                         file->option, file->path);
    if (file->is_created || !S_ISREG(mode))
        return;
    if (path_contains_inode(resolve_install_path("roms"), &file->status))
        fail_with_status(EXIT_BAD_USAGE, "%s %s would destroy a file of the ROM directory %s",
                         file->option, file->path, resolve_install_path("roms"));
    check_against_program_file(file, "sim");
    check_against_program_file(file, "sim-wave");
}

void check_output_against_output(const struct output_file *file, const struct output_file *other)
{
    // /dev/null and a terminal store nothing.
    bool is_shared = is_same_inode(&file->status, &other->status) && !S_ISCHR(file->status.st_mode);
    if (is_shared || (strcmp(file->path, "-") == 0 && strcmp(other->path, "-") == 0))
        fail_with_status(EXIT_BAD_USAGE, "%s %s and %s %s: two outputs cannot share a file",
                         other->option, other->path, file->option, file->path);
}

bool is_output_on_descriptor(const struct output_file *file, int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && is_same_inode(&status, &file->status);
}

void check_output_against_redirections(const struct output_file *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (!file->is_stream && is_output_on_descriptor(file, descriptor))
            fail_with_status(EXIT_BAD_USAGE,
                             "%s %s and standard %s: two outputs cannot share a file", file->option,
                             file->path, descriptor == STDOUT_FILENO ? "output" : "error");
}
