#include "rom_writer.h"

#include "lib/files.h"
#include "lib/options.h"
#include "lib/report.h"
#include "rom_format.h"

#include <strings.h>

// In the order of enum rom_format.
static const char *const FORMAT_NAMES[] = {
    "hex", "memb", "coe", "mif", "mi", "ihex", "bin", NULL
};

// Extensions whose readers expect a format that no tool writes a ROM in.
// clang-format off
static const char *const UNSUPPORTED_EXTENSIONS[] = {
    // Memory images and bitstreams
    "mcs", "hexout", "h86", "srec", "s19", "s28", "s37", "mot", "exo", "ahx", "tek", "elf", "uf2",
    "dfu", "raw", "bit", "rbt", "rbf", "sof", "pof", "jic", "jed", "svf", "fs",
    // Source code
    "v", "vh", "sv", "svh", "vhd", "vhdl", "c", "h", "cc", "cpp", "hpp", "ino", "s", "asm", "inc",
    "py", "rs", "js", "tcl",
    // Images, palettes and audio
    "png", "apng", "gif", "bmp", "jpg", "jpeg", "tga", "tif", "tiff", "webp", "svg", "ico", "pcx",
    "pbm", "pgm", "ppm", "pnm", "xbm", "xpm", "gpl", "pal", "act", "ase", "aseprite",
    "wav", "aif", "aiff", "au", "flac", "ogg", "opus", "mp3", "pcm",
    // Structured data and archives
    "csv", "tsv", "json", "xml", "yaml", "yml", "tmx", "xls", "xlsx", "npy", "mat", "pdf", "zip",
    "gz", NULL
};
// clang-format on

// The format that the extension of `path` names, else `fallback`. Exits on an unsupported one.
static enum rom_format get_extension_format(const char *path, enum rom_format fallback)
{
    const char *extension = path ? get_extension(path) : "";
    if (find_name(extension, UNSUPPORTED_EXTENSIONS) >= 0)
        fail_usage("%s: cannot write a ROM as .%s; the formats are " ROM_FORMAT_LIST
                   " (.mem and .txt are hex)",
                   path, extension);
    if (strcasecmp(extension, "ihx") == 0)
        return ROM_IHEX;
    int index = find_name(extension, FORMAT_NAMES);
    return index < 0 ? fallback : (enum rom_format)index;
}

static enum rom_format get_format(const struct rom_writer *writer)
{
    return writer->format
               ? (enum rom_format)parse_option_choice("--format", writer->format, FORMAT_NAMES)
               : get_extension_format(writer->path, ROM_HEX);
}

static int get_radix(const struct rom_writer *writer)
{
    static const char *const names[] = { "2", "10", "16", NULL };
    static const int radices[] = { 2, 10, 16 };
    return writer->radix ? radices[parse_option_choice("--radix", writer->radix, names)] : 16;
}

static size_t get_padded_depth(const struct rom_writer *writer, const struct rom *rom)
{
    return writer->depth ? (size_t)writer->depth : rom->depth;
}

void rom_writer_validate_options(const struct rom_writer *writer)
{
    enum rom_format format = get_format(writer);
    int radix = get_radix(writer);
    bool is_compatible = format == ROM_COE || format == ROM_MIF ||
                         (format == ROM_HEX && radix == 16) || (format == ROM_MEMB && radix == 2) ||
                         (format == ROM_MI && radix != 10) || (format == ROM_IHEX && radix == 16);
    if (writer->radix && !is_compatible)
        fail_usage("--radix %d does not apply to the format %s; coe and mif take 2, 10 or 16, and "
                   "mi 2 or 16",
                   radix, FORMAT_NAMES[format]);
}

void rom_write(struct rom_writer *writer, const struct rom *rom)
{
    size_t depth = get_padded_depth(writer, rom);
    if (depth < rom->depth)
        fail(writer->path, 0, "%zu words do not fit in --depth %zu", rom->depth, depth);
    if (depth == 0)
        fail(writer->path, 0, "the ROM would be empty");
    if (writer->header_path)
        header_write(writer, rom->width, depth);
    rom_print(open_output(writer->path), rom, depth, get_format(writer), get_radix(writer));
}

void rom_write_secondary(const struct rom_writer *writer, const char *path, const struct rom *rom)
{
    enum rom_format fallback = get_format(writer);
    if (!writer->format && (fallback == ROM_MI || fallback == ROM_IHEX))
        fallback = ROM_HEX;
    enum rom_format format = get_extension_format(path, fallback);
    rom_print(open_output(path), rom, rom->depth, format, get_radix(writer));
}

const char *rom_describe(const struct rom_writer *writer, const struct rom *rom)
{
    static char text[160];
    size_t depth = get_padded_depth(writer, rom);
    snprintf(text, sizeof text, "%zu word%s of %d = %llu bits, block RAMs: %zu iCE40, %zu ECP5",
             depth, depth == 1 ? "" : "s", rom->width, (unsigned long long)depth * rom->width,
             count_ice40_blocks(rom->width, depth), count_ecp5_blocks(rom->width, depth));
    return text;
}
