// Error, warning and summary messages. Each goes to standard error, prefixed with `program_name`.
// In a message, invisible characters are escaped as <U+00A0>, and invalid UTF-8 bytes as \xe9.
// The fail functions are thread-safe: the first caller reports and exits, and the others block.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define NORETURN __attribute__((noreturn)) // _Noreturn is not C++

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

extern const char *program_name; // set it first in main()
extern bool is_quiet;            // suppresses print_summary()

// Prints "program: path:line: message" and exits with EXIT_BAD_INPUT. Omits a NULL `path` and a
// `line` of 0.
NORETURN void fail(const char *path, long line, const char *format, ...) PRINTF_LIKE(3);

// fail() with "cannot <operation>: <strerror(errno)>".
NORETURN void fail_with_errno(const char *path, const char *operation);

// Prints the message and a reference to --help, and exits with EXIT_BAD_USAGE.
NORETURN void fail_usage(const char *format, ...) PRINTF_LIKE(1);

// Prints "program: message" and exits with `status`. Escapes nothing, so the message may have
// several lines.
NORETURN void fail_with_status(int status, const char *format, ...) PRINTF_LIKE(2);

// The fail functions call `handler` in place of exit(), after the message, on the failing thread.
// A multithreaded program cleans up there and calls _Exit(status). If it returns, exit() follows.
void set_exit_handler(void (*handler)(int status));

// Reports data that was lost or altered, in the format of fail(). Ignores `is_quiet`.
void print_warning(const char *path, long line, const char *format, ...) PRINTF_LIKE(3);

// Describes an output in one line, unless `is_quiet`.
void print_summary(const char *path, const char *format, ...) PRINTF_LIKE(2);
