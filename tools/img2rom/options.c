#include "options.h"

#include "common/tool_options.h"
#include "lib/report.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: img2rom IMAGE... [OPTION]...\n"
    "Turns PNG, JPEG, BMP, TGA or GIF images into a ROM: one word per pixel, row by row.\n"
    "Several images are concatenated, and share one palette and one set of tiles.\n"
    "\n"
    "Color:\n"
    "  --color NAME         rgb444 (default), rgb332, rgb565, rgb888, rgba8888, gray4, gray8\n"
    "                       or mono; red is the highest field\n"
    "  --bpp 1|2|4|8        write palette indices; --color is then the palette's format.\n"
    "                       An indexed PNG, BMP or GIF keeps its indices if they fit\n"
    "  --renumber           number its colors in order of appearance instead; the default\n"
    "                       if IMG2ROM_RENUMBER=1, as in the rules of a gatecade game\n"
    "  --keep-indices       override that variable\n"
    "  --palette FILE       fix its colors and order: an image, a GIMP .gpl or hex colors\n"
    "  --palette-out FILE   write its 2^bpp entries: a ROM, or a swatch if FILE is a .png\n"
    "  --transparent INDEX  keep this index for pixels with alpha under 128 (default: 0, and\n"
    "                       only if there are any)\n"
    "  --transparent RRGGBB their color key (default: ff00ff; gray: 000000)\n"
    "  --mask               one bit per pixel, 1 where it is opaque\n"
    "  --dither             diffuse the rounding error (Floyd-Steinberg)\n"
    "Layout:\n"
    "  --first-frame        read only the first frame of an animated GIF or PNG\n"
    "  --size WxH           reject an image of any other size\n"
    "  --resize WxH         scale it first\n"
    "  --frames WxH         slice a sprite sheet into consecutive frames\n"
    "  --tiles WxH          write only the distinct tiles...\n"
    "  --map-out FILE       ...and here, the tile index of each map cell\n"
    "  --flips              reuse mirrored tiles: two more map bits, mirror x then mirror y\n"
    "  --map-bits N         bits of a tile index (default: the minimum)\n"
    "  --pack N             N pixels per word, the first in the low bits\n"
    "  --bank N             pad each image to a multiple of N words\n"
    "  --preview FILE.png   what the hardware will show, decoded from the ROM\n" ROM_HELP "\n"
    "Examples:\n"
    "  img2rom photo.jpg --resize 320x240 --dither -o photo.coe\n"
    "  img2rom ship.png --bpp 4 --frames 16x16 -o ship.hex --palette-out ship_colors.hex\n"
    "One color table for several sheets, 16 entries each:\n"
    "  img2rom ship.png --bpp 4 --transparent 0 -o ship.hex --palette-out ship_colors.png\n"
    "  img2rom rock.png --bpp 2 --transparent 0 -o rock.hex --palette-out rock_colors.png\n"
    "  img2rom ship_colors.png rock_colors.png --bank 16 -o colors.hex\n";

static void parse_transparent(struct options *options, const char *text)
{
    options->key =
        options->format.is_gray ? (union pixel){ .a = 255 } : (union pixel){ { 255, 0, 255, 255 } };
    if (!text)
        return;
    const char *digits = text + (*text == '#');
    long index;
    if (strlen(digits) == 6 && color_parse(digits, 6, &options->key)) {
        options->has_key_option = true;
    } else if (parse_unsigned(text, 0, UINT8_MAX, &index)) {
        options->transparent_index = (int)index;
        options->has_index_option = true;
    } else {
        fail_usage("--transparent takes an index from 0 to 255 or a color RRGGBB, not '%s'", text);
    }
}

static void fail_usage_if(bool condition, const char *message)
{
    if (condition)
        fail_usage("%s", message);
}

static void parse_numbering(struct options *options, bool keeps_indices)
{
    fail_usage_if(options->renumber && keeps_indices,
                  "--renumber and --keep-indices exclude each other");
    fail_usage_if((options->renumber || keeps_indices) && !options->is_indexed,
                  "--renumber and --keep-indices need --bpp or --palette");
    const char *variable = getenv("IMG2ROM_RENUMBER");
    if (!keeps_indices && variable && strcmp(variable, "1") == 0)
        options->renumber = true;
}

static void validate_options(const struct options *options, bool has_color_option)
{
    bool is_indexed = options->is_indexed, is_tiled = options->tile.width;
    fail_usage_if(options->images.count == 0, "expected at least one image");
    fail_usage_if(options->mask && (is_indexed || has_color_option || options->dither),
                  "--mask has no colors: drop --color, --bpp, --palette and --dither");
    fail_usage_if(options->palette_output_path && !is_indexed, "--palette-out needs --bpp");
    fail_usage_if(options->has_index_option && !is_indexed,
                  "--transparent INDEX needs --bpp; a color is RRGGBB");
    fail_usage_if(is_tiled && !options->map_output_path, "--tiles needs --map-out");
    fail_usage_if(!is_tiled && (options->map_output_path || options->flips || options->map_bits),
                  "--map-out, --flips and --map-bits need --tiles");
    fail_usage_if(is_tiled && options->bank,
                  "--bank cannot be combined with --tiles, which the images share");
    fail_usage_if(options->preview_path && strcmp(options->preview_path, "-") != 0 &&
                      !has_extension(options->preview_path, "png"),
                  "--preview writes a PNG: end its name in .png");
    if (options->bpp && options->transparent_index >> options->bpp)
        fail_usage("--transparent %d is beyond the %d entries of --bpp %d",
                   options->transparent_index, 1 << options->bpp, options->bpp);
    rom_writer_validate_options(&options->writer);
}

void parse_command_line(struct options *options, int argc, char **argv)
{
    const char *color = NULL, *bpp = NULL, *transparent = NULL;
    bool keeps_indices = false;
    options->pack = 1;
    const struct option_spec specs[] = {
        { "color", .text = &color },
        { "bpp", .text = &bpp },
        { "palette", .text = &options->palette_path },
        { "palette-out", .text = &options->palette_output_path },
        { "renumber", .flag = &options->renumber },
        { "keep-indices", .flag = &keeps_indices },
        { "first-frame", .flag = &options->first_frame },
        { "transparent", .text = &transparent },
        { "mask", .flag = &options->mask },
        { "dither", .flag = &options->dither },
        { "size", .size = &options->size },
        { "resize", .size = &options->resize },
        { "frames", .size = &options->frame },
        { "tiles", .size = &options->tile },
        { "map-out", .text = &options->map_output_path },
        { "flips", .flag = &options->flips },
        { "map-bits", .number = &options->map_bits, .min = 1, .max = LIMB_BITS - 2 },
        { "pack", .number = &options->pack, .min = 1, .max = MAX_WORD_BITS },
        { "bank", .number = &options->bank, .min = 1, .max = MAX_PIXELS },
        { "preview", .text = &options->preview_path },
        ROM_OPTIONS(options->writer),
        { 0 },
    };
    options->images = parse_tool_options(argc, argv, "img2rom", HELP, specs);
    color_format_init(&options->format, color ? color : "rgb444");
    if (bpp)
        options->bpp =
            1 << parse_option_choice("--bpp", bpp, (const char *[]){ "1", "2", "4", "8", NULL });
    options->is_indexed = options->bpp || options->palette_path;
    parse_numbering(options, keeps_indices);
    parse_transparent(options, transparent);
    // A format with alpha needs no key.
    options->key_word =
        options->format.bits[ALPHA] ? 0 : color_encode(&options->format, options->key);
    options->transparent = options->is_indexed || options->mask
                               ? (uint32_t)options->transparent_index
                               : options->key_word;
    validate_options(options, color);
}
