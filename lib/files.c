#include "files.h"

#include "allocate.h"
#include "report.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 16, MAX_PIPED_MIB = 1024 };
enum { BUFFER_BYTES = 1 << 16 }; // a file system is fastest with large, aligned writes

struct output {
    const char *name; // for messages
    FILE *stream;
    char *final_path, *temporary_path; // a regular file is written as `temporary_path`, then
                                       // renamed to `final_path`
    bool only_if_changed;
    char *buffer;
};

static struct output outputs[MAX_OUTPUTS];
static volatile sig_atomic_t output_count;

static struct stat *inputs;
static size_t input_count;

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static FILE *copy_to_temporary_file(FILE *pipe, const char *path)
{
    FILE *copy = tmpfile();
    if (!copy)
        fail_with_errno(path, "make a temporary copy");
    char block[BUFSIZ];
    for (size_t byte_count, total_bytes = 0;
         (byte_count = fread(block, 1, sizeof block, pipe)) > 0;) {
        total_bytes += byte_count;
        if (total_bytes > (size_t)MAX_PIPED_MIB << 20)
            fail(path, 0, "more than %d MiB from a pipe", MAX_PIPED_MIB);
        if (fwrite(block, 1, byte_count, copy) != byte_count)
            fail_with_errno(path, "make a temporary copy");
    }
    if (ferror(pipe) || fseek(copy, 0, SEEK_SET) != 0)
        fail_with_errno(path, "read");
    fclose(pipe);
    return copy;
}

FILE *open_input(const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rb");
    struct stat status;
    if (!stream || fstat(fileno(stream), &status) != 0)
        fail_with_errno(path, "open");
    if (S_ISDIR(status.st_mode))
        fail(path, 0, "is a directory, not a file");
    if (!S_ISREG(status.st_mode))
        return copy_to_temporary_file(stream, path);
    inputs = reallocate_array(inputs, input_count + 1, sizeof *inputs);
    inputs[input_count++] = status;
    return stream;
}

static void remove_temporary_files(void)
{
    for (int i = 0; i < output_count; i++)
        if (outputs[i].temporary_path)
            unlink(outputs[i].temporary_path);
}

static void handle_signal(int signal_number)
{
    remove_temporary_files();
    raise(signal_number);
}

static void install_cleanup_handlers(void)
{
    atexit(remove_temporary_files);
    // A closed pipe and a file size limit then cause write errors.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const int signals[] = { SIGHUP, SIGINT, SIGTERM };
    struct sigaction action = { .sa_handler = handle_signal, .sa_flags = SA_RESETHAND };
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], SIG_IGN) != SIG_IGN)
            sigaction(signals[i], &action, NULL);
}

// The absolute path, with symbolic links resolved, of a file that need not exist yet.
static char *resolve_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *directory = format_string("%.*s.", (int)(name - path), path);
    char *resolved_directory = realpath(directory, NULL);
    if (!resolved_directory)
        fail_with_errno(path, "write");
    resolved = format_string("%s/%s", resolved_directory, name);
    free(directory);
    free(resolved_directory);
    return resolved;
}

// `existing` is the status of the file to be replaced, or NULL.
static void open_temporary_file(struct output *output, const struct stat *existing)
{
    for (size_t i = 0; existing && i < input_count; i++)
        if (is_same_file(existing, &inputs[i]))
            fail_usage("%s is an input, and would be overwritten", output->name);
    if (existing && access(output->name, W_OK) != 0)
        fail_with_errno(output->name, "write");
    output->final_path = resolve_path(output->name);
    for (const struct output *other = outputs; other < output; other++)
        if (other->final_path && strcmp(other->final_path, output->final_path) == 0)
            fail_usage("%s is named for two outputs", output->name);

    int directory_length = (int)(strrchr(output->final_path, '/') - output->final_path);
    output->temporary_path =
        format_string("%.*s/.%s-XXXXXX", directory_length, output->final_path, program_name);
    int descriptor = mkstemp(output->temporary_path);
    if (descriptor < 0)
        fail_with_errno(output->name, "write");
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor,
           existing ? existing->st_mode & 0777 : 0666 & ~mask); // FAT has no modes, and may refuse
    output->stream = fdopen(descriptor, "w+b");
}

FILE *open_output(const char *path)
{
    if (output_count == 0)
        install_cleanup_handlers();
    if (output_count == MAX_OUTPUTS)
        fail_usage("more than %d outputs", MAX_OUTPUTS);
    struct output *output = &outputs[output_count++];
    *output = (struct output){ .name = path };

    struct stat existing;
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        for (const struct output *other = outputs; other < output; other++)
            if (other->stream == stdout)
                fail_usage("two outputs would go to standard output");
        *output = (struct output){ .name = "standard output", .stream = stdout };
    } else if (stat(path, &existing) != 0) {
        open_temporary_file(output, NULL);
    } else if (S_ISREG(existing.st_mode)) {
        open_temporary_file(output, &existing);
    } else {
        output->stream = fopen(path, "wb"); // a device or a pipe must not be replaced
    }
    if (!output->stream)
        fail_with_errno(path, "write");
    if (output->temporary_path)
        setvbuf(output->stream, output->buffer = allocate_array(BUFFER_BYTES, 1), _IOFBF,
                BUFFER_BYTES);
    return output->stream;
}

FILE *open_output_if_changed(const char *path)
{
    FILE *stream = open_output(path);
    outputs[output_count - 1].only_if_changed = true;
    return stream;
}

void write_output(FILE *stream, const void *bytes, size_t byte_count)
{
    if (fwrite(bytes, 1, byte_count, stream) == byte_count)
        return;
    for (int i = 0; i < output_count; i++)
        if (outputs[i].stream == stream)
            fail_with_errno(outputs[i].name, "write");
}

static bool is_unchanged(const struct output *output)
{
    FILE *existing = fopen(output->final_path, "rb");
    if (!existing)
        return false;
    bool is_equal = fseek(output->stream, 0, SEEK_SET) == 0;
    for (int byte = 0; is_equal && byte != EOF;) {
        byte = getc(output->stream);
        is_equal = byte == getc(existing);
    }
    fclose(existing);
    return is_equal;
}

static void clear_temporary_path(struct output *output)
{
    char *temporary_path = output->temporary_path;
    output->temporary_path = NULL;
    free(temporary_path);
}

void commit_outputs(void)
{
    for (struct output *output = outputs; output < outputs + output_count; output++) {
        if (fflush(output->stream) != 0 || ferror(output->stream))
            fail_with_errno(output->name, "write");
        if (output->only_if_changed && output->temporary_path && is_unchanged(output)) {
            unlink(output->temporary_path);
            clear_temporary_path(output);
        }
        if (fclose(output->stream) != 0)
            fail_with_errno(output->name, "write");
        free(output->buffer);
    }
    for (struct output *output = outputs; output < outputs + output_count; output++) {
        if (output->temporary_path && rename(output->temporary_path, output->final_path) != 0)
            fail_with_errno(output->name, "write");
        clear_temporary_path(output);
    }
}
