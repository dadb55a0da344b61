#include "palette_file.h"

#include "lib/files.h"
#include "lib/parse.h"
#include "lib/report.h"
#include "lib/text_file.h"
#include "palette.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char DIGITS[] = "0123456789";
static const char SEPARATORS[] = " \t,;\"'";

static bool starts_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static void add_color(struct image *list, const struct text_file *text, union pixel color)
{
    if (list->width == MAX_COLORS)
        fail(text->path, text->line_number, "more than %d colors, too many for a palette",
             MAX_COLORS);
    list->pixels[list->width++] = color;
}

// "R G B name", in decimal; with alpha after blue after Aseprite's line "Channels: RGBA".
static void parse_gimp_palette(struct image *list, struct text_file *text)
{
    int channel_count = 3;
    for (char *line; (line = text_file_next_line(text));) {
        line = trim_whitespace(line);
        if (starts_with(line, "Channels:") &&
            starts_with(trim_whitespace(strchr(line, ':') + 1), "RGBA"))
            channel_count = CHANNELS;
        if (!*line || *line == '#' || starts_with(line, "Name:") || starts_with(line, "Columns:") ||
            starts_with(line, "Channels:"))
            continue;
        union pixel color = { .a = UINT8_MAX };
        for (int channel = 0; channel < channel_count; channel++) {
            const char *field = strtok(channel ? NULL : line, SEPARATORS);
            long sample;
            if (!field || !parse_unsigned(field, 0, UINT8_MAX, &sample))
                fail(text->path, text->line_number,
                     "expected %d numbers from 0 to 255, found '%.40s'", channel_count,
                     field ? field : "");
            color.channel[channel] = (uint8_t)sample;
        }
        add_color(list, text, color);
    }
}

// "#sunset" starts a comment; "#ff00zz" and "#fffffg" are mistyped colors.
static bool is_comment(const char *text)
{
    if (*text != '#')
        return starts_with(text, "//");
    size_t length = strcspn(++text, SEPARATORS), hex_digits = 0;
    for (size_t i = 0; i < length; i++)
        hex_digits += isxdigit((unsigned char)text[i]) != 0;
    return length == 0 || (strcspn(text, DIGITS) >= length && hex_digits + 1 < length);
}

// "255 128 100" would otherwise parse as three colors in short hex.
static bool is_decimal_triple(const char *line)
{
    int count = 0;
    for (; *(line += strspn(line, SEPARATORS)); line += strspn(line, DIGITS), count++)
        if (!isdigit((unsigned char)*line) || strspn(line, DIGITS) > 3 ||
            strtol(line, NULL, 10) > UINT8_MAX)
            return false;
    return count == 3;
}

static void parse_hex_line(struct image *list, const struct text_file *text, const char *line,
                           bool alpha_first)
{
    if (is_decimal_triple(line))
        fail(text->path, text->line_number,
             "'%.40s' looks decimal: write hex such as ff8000, or start the file with a line "
             "'GIMP Palette'",
             line);
    for (const char *token = line; *(token += strspn(token, SEPARATORS)) && !is_comment(token);) {
        const char *end = token + strcspn(token, SEPARATORS);
        const char *digits = token + (*token == '#' ? 1 : starts_with(token, "0x") ? 2 : 0);
        union pixel color;
        if (!color_parse(digits, end - digits, &color))
            fail(text->path, text->line_number,
                 "'%.*s' is not a color such as ff8000; a comment starts with // or '# '",
                 end - token < 40 ? (int)(end - token) : 40, token);
        if (end - digits == 8 && alpha_first)
            color = (union pixel){ { color.g, color.b, color.a, color.r } };
        else if (end - digits == 8 && *token != '#')
            fail(text->path, text->line_number,
                 "%.8s could have its alpha first or last: write RRGGBB or #RRGGBBAA", digits);
        add_color(list, text, color);
        token = end;
    }
}

struct image palette_file_read(const char *path, struct index_plane *indices)
{
    FILE *stream = open_input(path);
    if (is_image(stream))
        return image_read(stream, path, indices);

    struct image list = image_create(path, MAX_COLORS, 1, 1);
    list.width = 0;
    struct text_file text = text_file_load_stream(stream, path);
    bool is_paint_net = false;
    for (char *line; (line = text_file_next_line(&text));) {
        line = trim_whitespace(line);
        if (list.width == 0 && starts_with(line, "GIMP Palette"))
            parse_gimp_palette(&list, &text);
        else if (*line == ';')
            is_paint_net |= starts_with(trim_whitespace(line + 1), "paint.net");
        else
            parse_hex_line(&list, &text, line, is_paint_net);
    }
    text_file_free(&text);
    if (list.width == 0)
        fail(path, 0, "the file contains no color");
    return list;
}
