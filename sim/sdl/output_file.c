#include "output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "lib/report.h"

void output_file_fail(const struct output_file *file)
{
    fail_with_errno(strcmp(file->path, "-") == 0 ? "<stdout>" : file->path, "write");
}

// Opening /dev/fd/N again would truncate a file that the shell opened for appending.
static void claim_descriptor(struct output_file *file, int descriptor)
{
    int access_flags = fcntl(descriptor, F_GETFL);
    if (access_flags < 0 || (access_flags & O_ACCMODE) == O_RDONLY)
        fail_with_status(EXIT_BAD_USAGE, "%s %s: file descriptor %d is not open for writing",
                         file->option, file->path, descriptor);
    file->is_stream = true;
    file->stream_descriptor = dup(descriptor);
    if (file->stream_descriptor < 0 || fstat(descriptor, &file->status) != 0)
        output_file_fail(file);
}

void output_file_claim(struct output_file *file)
{
    int descriptor;
    file->descriptor = file->stream_descriptor = -1;
    if (!path_resolve(file->path, file->target_path, &descriptor))
        output_file_fail(file);
    if (descriptor >= 0) {
        claim_descriptor(file, descriptor);
        return;
    }
    // With an inode, two names of a new file compare equal, on a case-insensitive file system too.
    if (stat(file->path, &file->status) != 0) {
        descriptor = open(file->target_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        file->is_created = descriptor >= 0;
        if (file->is_created ? close(descriptor) != 0 : errno != EEXIST)
            output_file_fail(file);
    }
    if (stat(file->path, &file->status) != 0 || access(file->path, W_OK) != 0)
        output_file_fail(file);
    if (S_ISDIR(file->status.st_mode))
        fail(file->path, 0, "is a directory");
    file->is_stream = !S_ISREG(file->status.st_mode);
}

// In a private directory, because OUTPUT_BY_PATH would be a race in a shared one.
static void open_spool_file(struct output_file *file)
{
    const char *parent = getenv("TMPDIR");
    char directory[PATH_MAX - sizeof "/spool"];
    snprintf(directory, sizeof directory, "%s/gatecade-XXXXXX",
             parent && *parent ? parent : "/tmp");
    if (!mkdtemp(directory))
        fail_with_errno(directory, "create");
    snprintf(file->temporary_path, PATH_MAX, "%s/spool", directory);
    file->descriptor = open(file->temporary_path, O_WRONLY | O_CREAT, 0600);
    if (file->descriptor < 0)
        fail_with_errno(file->temporary_path, "create");
}

static void open_stream(struct output_file *file)
{
    if (file->stream_descriptor < 0)
        file->stream_descriptor = open(file->path, O_WRONLY | O_NOCTTY);
    if (file->stream_descriptor < 0)
        output_file_fail(file);
    if (file->flags & (OUTPUT_SEEKS | OUTPUT_BY_PATH))
        open_spool_file(file);
    else
        file->descriptor = file->stream_descriptor;
}

static void open_partial_file(struct output_file *file)
{
    char path[PATH_MAX];
    file->descriptor = path_create_numbered(file->target_path, "partial", path);
    if (file->descriptor < 0)
        fail_with_errno(file->path, "create a temporary file in its directory");
    memcpy(file->temporary_path, path, sizeof path);
    fchmod(file->descriptor, file->status.st_mode & 0777); // FAT has no modes, and may refuse
}

void output_file_open(struct output_file *file)
{
    if (file->is_stream) {
        open_stream(file);
        return;
    }
    int descriptor = open(file->target_path, O_WRONLY);
    if (descriptor < 0)
        output_file_fail(file);
    // A concurrent run holds this lock on a file that it writes directly, but may still be empty.
    bool is_locked = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    bool holds_data = is_locked || lseek(descriptor, 0, SEEK_END) != 0;
    bool overwrites = (file->flags & (OUTPUT_OVERWRITE | OUTPUT_BACKUP)) == OUTPUT_OVERWRITE;
    file->is_created &= !holds_data;
    if ((holds_data && !overwrites) || file->flags & OUTPUT_BY_PATH) {
        close(descriptor);
        open_partial_file(file);
    } else {
        file->descriptor = descriptor;
        file->needs_truncation = holds_data;
    }
}

static bool write_all(int descriptor, const char *bytes, size_t byte_count)
{
    for (size_t offset = 0; offset < byte_count;) {
        ssize_t written_count = write(descriptor, bytes + offset, byte_count - offset);
        if (written_count >= 0)
            offset += written_count;
        else if (errno != EINTR) // Ctrl-C must not cut a frame short
            return false;
    }
    return true;
}

bool output_file_try_write(struct output_file *file, const void *bytes, size_t byte_count)
{
    if (file->needs_truncation &&
        (ftruncate(file->descriptor, 0) != 0 || lseek(file->descriptor, 0, SEEK_SET) != 0))
        return false;
    file->needs_truncation = false;
    return write_all(file->descriptor, bytes, byte_count);
}

void output_file_write(struct output_file *file, const void *bytes, size_t byte_count)
{
    if (!output_file_try_write(file, bytes, byte_count))
        output_file_fail(file);
}

static bool copy_spool_file(const struct output_file *file)
{
    int source = open(file->temporary_path, O_RDONLY);
    if (source < 0)
        return false;
    char block[1 << 16];
    ssize_t byte_count;
    do
        byte_count = read(source, block, sizeof block);
    while (byte_count > 0 && write_all(file->stream_descriptor, block, byte_count));
    close(source);
    return byte_count == 0;
}

// Preserves errno.
static void remove_temporary_file(struct output_file *file)
{
    int saved_errno = errno;
    char hierarchy_path[PATH_MAX + sizeof ".hier"]; // an FST writer that was not closed leaves it
    snprintf(hierarchy_path, sizeof hierarchy_path, "%s.hier", file->temporary_path);
    if (file->flags & OUTPUT_BY_PATH)
        unlink(hierarchy_path);
    unlink(file->temporary_path);
    char *slash = strrchr(file->temporary_path, '/');
    if (file->is_stream && slash) {
        *slash = '\0';
        rmdir(file->temporary_path);
    }
    file->temporary_path[0] = '\0';
    errno = saved_errno;
}

void output_file_close(struct output_file *file)
{
    output_file_write(file, "", 0); // truncates, if no frame did
    int descriptor = file->descriptor;
    file->descriptor = -1;
    if (close(descriptor) != 0)
        output_file_fail(file);
    if (file->is_stream && file->temporary_path[0]) {
        bool is_copied = copy_spool_file(file);
        remove_temporary_file(file);
        if (!is_copied || close(file->stream_descriptor) != 0)
            output_file_fail(file);
    }
}

static bool has_data(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

// Renames the target, and stores its new path.
static void move_to_backup(const struct output_file *file, char backup_path[PATH_MAX])
{
    int descriptor = path_create_numbered(file->target_path, "backup", backup_path);
    if (descriptor < 0 || close(descriptor) != 0 || rename(file->target_path, backup_path) != 0) {
        const char *cause = strerror(errno);
        if (descriptor >= 0)
            unlink(backup_path);
        fail(file->path, 0, "cannot keep a backup: %s", cause);
    }
}

void output_file_commit(struct output_file *file)
{
    char backup_path[PATH_MAX] = "";
    if (file->temporary_path[0]) {
        if (file->flags & OUTPUT_BACKUP && access(file->target_path, F_OK) == 0 &&
            !path_has_same_contents(file->target_path, file->temporary_path)) {
            move_to_backup(file, backup_path);
            print_warning(NULL, 0, "the previous %s is now %s", file->path, backup_path);
        }
        if (rename(file->temporary_path, file->target_path) != 0)
            output_file_fail(file);
    }
    file->temporary_path[0] = '\0';
    file->is_created = false;
}

void output_file_abort(struct output_file *file, bool keeps_data)
{
    if (file->temporary_path[0]) {
        if (!keeps_data || !has_data(file->temporary_path)) {
            remove_temporary_file(file);
        } else if (file->is_stream) {
            copy_spool_file(file);
            remove_temporary_file(file);
        } else if (!file->is_created || rename(file->temporary_path, file->target_path) != 0) {
            print_warning(NULL, 0, "%s was not replaced; this run's partial %s output is %s",
                          file->path, file->option, file->temporary_path);
        }
    }
    if (file->is_created && !(keeps_data && has_data(file->target_path)))
        unlink(file->target_path);
}
