// Reads UTF-8 text line by line, with or without a BOM, and with LF, CRLF or CR line endings. It
// never reads past a line ending, so it works on a pipe whose writer waits for a response.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { MAX_TEXT_MIB = 64 };

// Initialize with { .stream = ..., .path = ... }. The caller closes `stream`.
struct line_reader {
    FILE *stream;
    const char *path; // for messages
    long line_number; // of the last line read, from 1
    char *buffer;
    size_t capacity;
    bool follows_carriage_return;
};

// Returns the next line without its line ending; the caller may modify it until the next call.
// Returns NULL at the end of the stream, or if a signal interrupts the read. Fails on a read error,
// a NUL byte or a line longer than MAX_TEXT_MIB.
char *line_reader_read(struct line_reader *reader);

// line_reader_read() applies this to the first line only.
char *skip_byte_order_mark(char *line);

void line_reader_free(struct line_reader *reader);
