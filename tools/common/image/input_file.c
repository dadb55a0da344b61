#include "input_file.h"

void read_file_bytes(const struct input_file *file, void *bytes, size_t count)
{
    if (fread(bytes, 1, count, file->stream) != count)
        fail_truncated(file);
}

long get_file_size(const struct input_file *file)
{
    fseek(file->stream, 0, SEEK_END);
    long size = ftell(file->stream);
    fseek(file->stream, 0, SEEK_SET);
    return size;
}

void fail_truncated(const struct input_file *file)
{
    fail(file->path, 0, "the %s file is truncated", file->format_name);
}

void fail_damaged(const struct input_file *file, const char *cause)
{
    fail(file->path, 0, "the %s file is damaged (%s)", file->format_name, cause);
}
