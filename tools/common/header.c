#include "header.h"

#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"
#include "rom_writer.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

struct header_constant {
    char *name;
    long long value;
    const char *path; // of the input that it describes, or NULL
};

static char *make_identifier(char *text)
{
    for (char *c = text; *c; c++)
        *c = isalnum((unsigned char)*c) ? (char)toupper((unsigned char)*c) : '_';
    return text;
}

static char *copy_file_stem(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : (int)strlen(name);
    return format_string("%.*s", length, name);
}

char *make_file_identifier(const char *path)
{
    return make_identifier(copy_file_stem(path));
}

// FNV-1a over each non-ASCII code point (or invalid byte) in upper case, and its offset.
long hash_non_ascii_file_name(const char *path)
{
    char *stem = copy_file_stem(path);
    locale_t utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t saved_locale = uselocale(utf8_locale);
    const uint32_t FNV_OFFSET_BASIS = 2166136261U, FNV_PRIME = 16777619U;
    uint32_t hash = FNV_OFFSET_BASIS;
    bool is_ascii = true;
    for (const char *next = stem; *next;) {
        wchar_t character;
        long byte_count = (long)mbrtowc(&character, next, strlen(next), &(mbstate_t){ 0 });
        if (*next & 0x80) {
            uint32_t code_point = byte_count > 0 ? towupper(character) : (unsigned char)*next;
            hash = ((hash ^ code_point) * FNV_PRIME ^ (uint32_t)(next - stem)) * FNV_PRIME;
            is_ascii = false;
        }
        next += byte_count > 0 ? byte_count : 1;
    }
    uselocale(saved_locale);
    if (utf8_locale)
        freelocale(utf8_locale);
    free(stem);
    return is_ascii ? -1 : (long)(hash & INT32_MAX);
}

static void add_constant(struct rom_writer *writer, const char *name, long long value,
                         const char *path)
{
    if (!writer->header_path)
        return;
    char *identifier = make_identifier(format_string("%s", name));
    for (size_t i = 0; i < writer->constant_count; i++) {
        const struct header_constant *other = &writer->constants[i];
        if (strcmp(other->name, identifier) != 0)
            continue;
        if (path && other->path)
            fail(writer->header_path, 0,
                 "\"%s\" and \"%s\" would both be %s here: rename one, so that they differ in an "
                 "ASCII letter or digit",
                 other->path, path, identifier);
        fail(writer->header_path, 0, "two inputs would both be %s here: rename one", identifier);
    }
    writer->constants =
        reallocate_array(writer->constants, writer->constant_count + 1, sizeof *writer->constants);
    writer->constants[writer->constant_count++] =
        (struct header_constant){ identifier, value, path };
}

void header_add_constant(struct rom_writer *writer, const char *name, long long value)
{
    add_constant(writer, name, value, NULL);
}

void header_add_file_constant(struct rom_writer *writer, const char *path, const char *name,
                              long long value)
{
    char *stem = make_file_identifier(path), *full_name = format_string("%s_%s", stem, name);
    add_constant(writer, full_name, value, path);
    free(full_name);
    free(stem);
}

void header_write(struct rom_writer *writer, int width, size_t depth)
{
    char *stem = make_file_identifier(writer->header_path);
    char *prefix = format_string("%s%s", isdigit((unsigned char)*stem) ? "ROM_" : "", stem);
    FILE *stream = open_output_if_changed(writer->header_path);
    fprintf(stream, "// Written by %s. Include it inside a module.\n", program_name);
    fputs("/* verilator lint_save */\n/* verilator lint_off UNUSED */\n", stream);
    fprintf(stream, "localparam %s_WIDTH = %d;\n", prefix, width);
    fprintf(stream, "localparam %s_DEPTH = %zu;\n", prefix, depth);
    fprintf(stream, "localparam %s_ADDR_BITS = %d;\n", prefix, count_index_bits(depth));
    for (size_t i = 0; i < writer->constant_count; i++) {
        const struct header_constant *constant = &writer->constants[i];
        // An unsized decimal literal is a signed 32-bit value.
        fprintf(stream, "localparam %s_%s = %s%lld;\n", prefix, constant->name,
                constant->value > INT32_MAX ? "'d" : "", constant->value);
        free(constant->name);
    }
    fputs("/* verilator lint_restore */\n", stream);
    free(writer->constants);
    writer->constants = NULL;
    writer->constant_count = 0;
    free(prefix);
    free(stem);
}
