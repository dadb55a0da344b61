#include "line_reader.h"

#include "allocate.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { INITIAL_CAPACITY = 256 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static void store_byte(struct line_reader *reader, size_t offset, int byte)
{
    if (offset == reader->capacity) {
        if (offset >= (size_t)MAX_TEXT_MIB << 20)
            fail(reader->path, reader->line_number, "the line exceeds %d MiB", MAX_TEXT_MIB);
        reader->capacity = offset ? 2 * offset : INITIAL_CAPACITY;
        reader->buffer = reallocate_array(reader->buffer, reader->capacity, 1);
    }
    reader->buffer[offset] = (char)byte;
}

char *line_reader_read(struct line_reader *reader)
{
    FILE *stream = reader->stream;
    int byte = getc_unlocked(stream);
    if (byte == '\n' && reader->follows_carriage_return)
        byte = getc_unlocked(stream);
    bool has_line = byte != EOF;
    reader->line_number += has_line;

    size_t length = 0;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(stream)) {
        if (byte == '\0')
            fail(reader->path, reader->line_number,
                 "binary or UTF-16 data, not plain text: save it as UTF-8 text");
        store_byte(reader, length++, byte);
    }
    reader->follows_carriage_return = byte == '\r';
    if (ferror(stream) && errno != EINTR)
        fail_with_errno(reader->path, "read");
    if (!has_line || ferror(stream))
        return NULL;
    store_byte(reader, length, '\0');

    return reader->line_number == 1 ? skip_byte_order_mark(reader->buffer) : reader->buffer;
}

char *skip_byte_order_mark(char *line)
{
    size_t mark_length = strlen(BYTE_ORDER_MARK);
    return line + (strncmp(line, BYTE_ORDER_MARK, mark_length) == 0 ? mark_length : 0);
}

void line_reader_free(struct line_reader *reader)
{
    free(reader->buffer);
    reader->buffer = NULL;
    reader->capacity = 0;
}
