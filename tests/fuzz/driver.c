// Runs a parser under libFuzzer. Whenever it opens the file $FUZZED, it reads the fuzzer's input.
//
// Our parsers exit on bad input. The linker's --wrap turns that into a longjmp() to the driver,
// which validates the error message and releases the parser's memory and streams.
#include "fuzz.h"

#include <locale.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wctype.h>

enum { MAX_RESOURCES = 1 << 12, MAX_MESSAGE = 500 };

struct resource_list {
    void *items[MAX_RESOURCES];
    int count;
};

static struct resource_list blocks, streams;
static const char *fuzzed_path;
static char substitute_path[32];
static jmp_buf exit_target;
static bool is_parsing;

static void *track_resource(struct resource_list *list, void *resource)
{
    if (list->count == MAX_RESOURCES)
        abort();
    if (is_parsing && resource)
        list->items[list->count++] = resource;
    return resource;
}

static void *untrack_resource(struct resource_list *list, void *resource)
{
    for (int i = list->count; i-- > 0;)
        if (list->items[i] == resource)
            list->items[i] = list->items[--list->count];
    return resource;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
FILE *__real_fopen(const char *path, const char *mode);
int __real_fclose(FILE *stream);
_Noreturn void __real_exit(int status);

void *__wrap_malloc(size_t size)
{
    return track_resource(&blocks, __real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return track_resource(&blocks, __real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    return track_resource(&blocks, __real_realloc(untrack_resource(&blocks, block), size));
}

void __wrap_free(void *block)
{
    __real_free(untrack_resource(&blocks, block));
}

FILE *__wrap_fopen(const char *path, const char *mode)
{
    return track_resource(
        &streams,
        __real_fopen(is_parsing && !strcmp(path, fuzzed_path) ? substitute_path : path, mode));
}

FILE *__wrap_open_input(const char *path)
{
    return fopen(path, "rb");
}

int __wrap_fclose(FILE *stream)
{
    return __real_fclose(untrack_resource(&streams, stream));
}

_Noreturn void __wrap_exit(int status)
{
    if (is_parsing)
        longjmp(exit_target, 1);
    __real_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)

// An error message must name a file, and consist of short lines of printable characters.
static bool is_valid_message(char *message)
{
    if (!strstr(message, "assets/"))
        return false;
    for (char *line = strtok(message, "\n"); line; line = strtok(NULL, "\n")) {
        wchar_t characters[MAX_MESSAGE];
        size_t count = mbstowcs(characters, line, MAX_MESSAGE);
        if (count >= MAX_MESSAGE || !strstr(line, ": "))
            return false;
        while (count--)
            if (iswcntrl(characters[count]))
                return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static FILE *input;
    if (!input) {
        input = tmpfile();
        snprintf(substitute_path, sizeof substitute_path, "/dev/fd/%d", fileno(input));
        fuzzed_path = getenv("FUZZED");
        setlocale(LC_CTYPE, "C.UTF-8");
    }
    if (pwrite(fileno(input), bytes, size, 0) < 0 || ftruncate(fileno(input), (off_t)size) != 0)
        abort();

    static char message[8 * MAX_MESSAGE];
    FILE *saved_stderr = stderr;
    stderr = fmemopen(message, sizeof message, "w");
    is_parsing = true;
    volatile bool is_rejected = true;
    if (!setjmp(exit_target)) {
        parse_fuzzed_file(fuzzed_path);
        is_rejected = false;
    }
    while (blocks.count)
        __wrap_free(blocks.items[blocks.count - 1]);
    while (streams.count)
        __wrap_fclose(streams.items[streams.count - 1]);
    is_parsing = false;
    fclose(stderr);
    stderr = saved_stderr;

    if (is_rejected && !is_valid_message(message)) {
        fprintf(stderr, "Invalid error message: %s\n", message);
        abort();
    }
    return 0;
}
