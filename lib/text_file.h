// A whole text file in memory, for parsers that keep pointers into earlier lines. It accepts what
// line_reader.h accepts, up to MAX_TEXT_MIB.
#pragma once

#include "line_reader.h"

struct text_file {
    const char *path;
    long line_number; // of the last line returned, from 1: pass it to fail()
    long line_count;
    char *buffer; // the lines, each NUL-terminated
    char *next_line;
};

// Fails on a file that is not text or exceeds the limit.
struct text_file text_file_load(const char *path);

// The same from an open_input() stream, which it closes.
struct text_file text_file_load_stream(FILE *stream, const char *path);

// Returns the next line without its line ending, or NULL after the last. The caller may modify it;
// it is valid until text_file_free().
char *text_file_next_line(struct text_file *file);

void text_file_free(struct text_file *file);
