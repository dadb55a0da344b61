#include "report.h"

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

enum { MAX_MESSAGE_BYTES = 8192 };

const char *program_name = "gatecade";
bool is_quiet;

static void (*exit_handler)(int status) = exit;

// Control characters, and Unicode's special spaces and format characters.
static bool is_invisible(wchar_t character)
{
    return iswcntrl(character) || character == 0xa0 || character == 0xad || character == 0xfeff ||
           (character >= 0x2000 && character <= 0x200f) ||
           (character >= 0x2028 && character <= 0x202f) ||
           (character >= 0x205f && character <= 0x206f);
}

// Messages quote input, whose invalid character may be one that a terminal hides or interprets.
static void print_escaped(const char *text)
{
    size_t ascii_length = 0;
    while (text[ascii_length] >= ' ' && text[ascii_length] <= '~')
        ascii_length++;
    fwrite(text, 1, ascii_length, stderr);
    text += ascii_length;
    if (!*text)
        return;

    locale_t utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t saved_locale = uselocale(utf8_locale);
    for (long byte_count; *text; text += byte_count > 0 ? byte_count : 1) {
        wchar_t character;
        byte_count = (long)mbrtowc(&character, text, strlen(text), &(mbstate_t){ 0 });
        if (byte_count < 0)
            fprintf(stderr, "\\x%02x", (unsigned char)*text);
        else if (is_invisible(character))
            fprintf(stderr, "<U+%04X>", (unsigned)character);
        else
            fwrite(text, 1, byte_count, stderr);
    }
    uselocale(saved_locale);
    if (utf8_locale)
        freelocale(utf8_locale);
}

static void print_message(const char *path, long line, const char *format, va_list arguments)
{
    fprintf(stderr, "%s: ", program_name);
    if (path && line)
        fprintf(stderr, "%s:%ld: ", path, line);
    else if (path)
        fprintf(stderr, "%s: ", path);
    char message[MAX_MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, arguments);
    print_escaped(message);
    fputc('\n', stderr);
}

// Returns on the first thread that fails. Any other thread blocks until the process exits.
static void acquire_failure_lock(void)
{
    static atomic_flag is_locked = ATOMIC_FLAG_INIT;
    static _Thread_local bool is_owner;
    while (!is_owner && atomic_flag_test_and_set(&is_locked))
        pause();
    is_owner = true;
}

static NORETURN void exit_program(int status)
{
    exit_handler(status);
    exit(status);
}

void set_exit_handler(void (*handler)(int status))
{
    exit_handler = handler;
}

void fail(const char *path, long line, const char *format, ...)
{
    acquire_failure_lock();
    va_list arguments;
    va_start(arguments, format);
    print_message(path, line, format, arguments);
    va_end(arguments);
    exit_program(EXIT_BAD_INPUT);
}

void fail_with_errno(const char *path, const char *operation)
{
    fail(path, 0, "cannot %s: %s", operation, strerror(errno));
}

void fail_usage(const char *format, ...)
{
    acquire_failure_lock();
    va_list arguments;
    va_start(arguments, format);
    print_message(NULL, 0, format, arguments);
    va_end(arguments);
    fprintf(stderr, "See '%s --help'.\n", program_name);
    exit_program(EXIT_BAD_USAGE);
}

void fail_with_status(int status, const char *format, ...)
{
    acquire_failure_lock();
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit_program(status);
}

void print_warning(const char *path, long line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(path, line, format, arguments);
    va_end(arguments);
}

void print_summary(const char *path, const char *format, ...)
{
    if (is_quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_message(path, 0, format, arguments);
    va_end(arguments);
}
