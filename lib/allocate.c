#include "allocate.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void *check_allocation(void *pointer)
{
    if (!pointer)
        fail(NULL, 0, "out of memory");
    return pointer;
}

void *allocate_array(size_t count, size_t element_size)
{
    return check_allocation(calloc(count ? count : 1, element_size));
}

void *reallocate_array(void *array, size_t count, size_t element_size)
{
    bool overflows = count > SIZE_MAX / element_size;
    return check_allocation(overflows ? NULL : realloc(array, (count ? count : 1) * element_size));
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *string = allocate_array(size, 1);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}
