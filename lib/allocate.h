// Heap allocation that calls fail() instead of returning NULL. The caller frees each result.
#pragma once

#include "report.h"

#include <stddef.h>

// Zero-filled, like calloc(). `count` may be 0.
void *allocate_array(size_t count, size_t element_size) __attribute__((returns_nonnull));

// Like realloc(): added elements are uninitialized.
void *reallocate_array(void *array, size_t count, size_t element_size)
    __attribute__((returns_nonnull));

// sprintf() into a new string.
char *format_string(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
