// make's SHELL: `runner -c RECIPE` runs the recipe unless the record of its last run still holds.
// See docs/build.md. Without arguments it prints the checksum of its own source.
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "dependencies.h"

// Yosys, nextpnr, IceStorm and Verilator exit with 0 after a failed write. The margin covers the
// space that a parallel job may free between that write and this check.
enum { MIN_FREE_MIB = 16 };

static struct recipe recipe;
static struct record previous, current;

// Make's own rule, for a target outside the build directories. A phony target has no slash.
static bool is_current_by_mtime(void)
{
    struct stat target, prerequisite;
    if (!strchr(recipe.target, '/') || stat(recipe.target, &target) != 0)
        return false;
    for (char **path = recipe.prerequisites; *path; path++)
        if (stat(*path, &prerequisite) != 0 || is_later(prerequisite.st_mtim, target.st_mtim))
            return false;
    return true;
}

// The file or circumstance for which the recipe has to run, or NULL.
static const char *find_change(void)
{
    if (recipe.is_forced)
        return "make -B";
    if (!previous.command_hash)
        return "no record";
    if (previous.command_hash != current.command_hash)
        return "the command, a program or the list of inputs";
    if (access(recipe.target, F_OK) != 0)
        return recipe.target;
    for (char **path = recipe.prerequisites; *path; path++)
        if (access(*path, F_OK) != 0) // such as a phony target
            return *path;
    for (size_t index = 0; index < previous.list.count; index++)
        if (!has_recorded_content(&previous.list.files[index]))
            return previous.list.files[index].path;
    return NULL;
}

// Outputs that the recipe still names stay: the same ROM in another format shares its header.
static void remove_obsolete_outputs(void)
{
    for (size_t index = 0; index < previous.list.count; index++) {
        const struct file *file = &previous.list.files[index];
        if (file->role == ROLE_OUTPUT && is_in_build_directory(&recipe, file->path) &&
            !find_file(&current.list, file->path)) {
            unlink(file->path);
            set_secondary_output(file->path, false);
        }
    }
}

static void mark_secondary_outputs(void)
{
    for (size_t index = 0; index < current.list.count; index++) {
        const struct file *file = &current.list.files[index];
        if (file->role == ROLE_OUTPUT && is_in_build_directory(&recipe, file->path) &&
            strcmp(file->path, recipe.target) != 0)
            set_secondary_output(file->path, true);
    }
}

static bool check_free_space(void)
{
    char directory[PATH_MAX];
    snprintf(directory, sizeof directory, "%s", recipe.target);
    *strrchr(directory, '/') = '\0';
    struct statvfs space;
    if (statvfs(directory, &space) != 0 || space.f_blocks == 0 ||
        (uint64_t)space.f_bavail * space.f_frsize >= (uint64_t)MIN_FREE_MIB << 20)
        return true;
    fprintf(stderr, "%s: not built: the disk is full (the build needs %d MiB to stay free)\n",
            recipe.target, MIN_FREE_MIB);
    return false;
}

static int build_target(void)
{
    char partial_path[PATH_MAX], depfile_path[PATH_MAX];
    snprintf(partial_path, sizeof partial_path, "%s.partial", recipe.target);
    snprintf(depfile_path, sizeof depfile_path, "%s.depfile", recipe.target);
    list_named_files(&current.list, &recipe);
    remove_obsolete_outputs();
    if (!is_secondary_output(recipe.target)) // its own recipe may be only `touch $@`
        unlink(recipe.target);
    unlink(partial_path);
    unlink(depfile_path);

    const struct timespec start_time = begin_record();
    for (size_t index = 0; index < current.list.count; index++)
        read_file_state(&current.list.files[index]);

    int status = run_recipe(&recipe);
    if (!check_free_space())
        status = EXIT_FAILURE;
    if (status == 0) {
        list_depfile(&current.list, depfile_path, start_time);
        unlink(depfile_path);
        if (rename(partial_path, recipe.target) != 0 && errno != ENOENT)
            fail_on_file(recipe.target);
        resolve_roles(&current.list, &previous.list, &recipe);
        mark_secondary_outputs();
        if (commit_record(&current))
            return 0;
        fprintf(stderr, "%s: not built: cannot write its record in %s: %s\n", recipe.target,
                recipe.record_directory, strerror(errno));
        status = EXIT_FAILURE;
    }
    unlink(recipe.target);
    unlink(partial_path);
    unlink(depfile_path);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return puts(SOURCE_CHECKSUM) == EOF;
    read_recipe(&recipe, argv[2]);
    if (!is_in_build_directory(&recipe, recipe.target))
        return !recipe.is_forced && is_current_by_mtime() ? 0 : run_recipe(&recipe);

    lock_record(recipe.record_directory, recipe.target);
    read_record(&previous);
    list_prerequisites(&current, &recipe);
    const char *change = find_change();
    if (!change)
        return 0;
    if (recipe.is_verbose)
        fprintf(stderr, "Building %s because of: %s\n", recipe.target, change);
    return build_target();
}
