#include "text_file.h"

#include "allocate.h"
#include "files.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

struct text_file text_file_load(const char *path)
{
    return text_file_load_stream(open_input(path), path);
}

struct text_file text_file_load_stream(FILE *stream, const char *path)
{
    long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0)
        fail_with_errno(path, "read");
    if (size > (long)MAX_TEXT_MIB << 20)
        fail(path, 0, "%ld bytes; the limit for text is %d MiB", size, MAX_TEXT_MIB);

    char *buffer = allocate_array((size_t)size + 1, 1);
    struct line_reader reader = { .stream = stream, .path = path };
    size_t offset = 0;
    for (const char *line; (line = line_reader_read(&reader));) {
        size_t length = strlen(line);
        if (offset + length > (size_t)size)
            fail(path, 0, "the file grew beyond %ld bytes while it was being read", size);
        memcpy(buffer + offset, line, length + 1);
        offset += length + 1;
    }
    line_reader_free(&reader);
    fclose(stream);
    return (struct text_file){
        .path = path, .line_count = reader.line_number, .buffer = buffer, .next_line = buffer
    };
}

char *text_file_next_line(struct text_file *file)
{
    if (file->line_number == file->line_count)
        return NULL;
    char *line = file->next_line;
    file->next_line += strlen(line) + 1;
    file->line_number++;
    return line;
}

void text_file_free(struct text_file *file)
{
    free(file->buffer);
    file->buffer = file->next_line = NULL;
}
