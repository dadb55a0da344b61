// cardimage: the image of a cabinet's SD card.
#include "card.h"
#include "common/image/image.h"
#include "common/tool_options.h"
#include "img2rom/resize.h"
#include "levelrom/level.h"
#include "lib/directory.h"
#include "lib/files.h"
#include "lib/report.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: cardimage --game NAME [FILE]... [--directory DIRECTORY] -o CARD.img\n"
    "       cardimage --check CARD\n"
    "Makes an SD card image from up to 255 levels and 255 images, in the order given.\n"
    "A FILE.bin is a level of at most 512 bytes. Any other is an image, 64 pixels wide and 64\n"
    "high, or several one below the other.\n"
    "\n"
    "  --game NAME          the game that the card is for; no other will use it\n"
    "  --directory DIRECTORY\n"
    "                       add its files too, in the order of their names: each .txt as a level\n"
    "                       of Bricks, and each image scaled to 64x64\n"
    "  --high N             the high score to start with, up to 9999\n"
    "  -o, --output FILE    the card image\n"
    "  --check CARD         list the contents of a card image or device, and verify its CRCs\n"
    "  -q, --quiet          print no summary\n"
    "  -h, --help, --version\n"
    "\n"
    "Example:\n"
    "  cardimage --game bricks pond.bin gnome.png -o card.img\n";

static struct card card;

// Counts one more level or image in the header, and returns its index.
static int add_item(int count_offset, const char *item_name, const char *path)
{
    if (card.bytes[count_offset] == MAX_ITEMS)
        fail(path, 0, "a card holds at most %d %s", MAX_ITEMS, item_name);
    return card.bytes[count_offset]++;
}

static void add_level(const char *path)
{
    int index = add_item(LEVEL_COUNT_OFFSET, "levels", path);
    FILE *file = open_input(path);
    size_t size = fread(card_get_record(&card, LEVEL, index), 1, BLOCK_BYTES + 1, file);
    if (ferror(file))
        fail_with_errno(path, "read");
    if (size == 0 || size > BLOCK_BYTES)
        fail(path, 0, "is %s, and a level has 1 to %d bytes", size ? "too long" : "empty",
             BLOCK_BYTES);
    fclose(file);
    card_write_crc(&card, LEVEL, index);
}

// Composites over black.
static int premultiply_to_4_bits(int channel, int alpha)
{
    return (channel * alpha * 15 + 255 * 255 / 2) / (255 * 255);
}

static struct image load_unscaled_image(const char *path)
{
    struct image image = image_load(path);
    if (image.width != IMAGE_SIDE_PX || image.height % IMAGE_SIDE_PX != 0)
        fail(path, 0, "is %dx%d, not 64x64; `img2rom --resize 64x64 --preview` scales an image",
             image.width, image.height);
    return image;
}

// Alpha becomes 0 or 255, as in a ROM.
static struct image load_scaled_image(const char *path)
{
    struct image image = image_load(path);
    resize_image(&image, (struct size){ IMAGE_SIDE_PX, IMAGE_SIDE_PX }, path);
    for (size_t i = 0, pixel_count = image_count_pixels(&image); i < pixel_count; i++)
        image.pixels[i].a = image.pixels[i].a >= MIN_OPAQUE_ALPHA ? UINT8_MAX : 0;
    return image;
}

// Frees `image`.
static void add_images(struct image image, const char *path)
{
    const union pixel *pixel = image.pixels, *end = pixel + image_count_pixels(&image);
    while (pixel < end) {
        int index = add_item(IMAGE_COUNT_OFFSET, "images", path);
        uint8_t *next = card_get_record(&card, IMAGE, index);
        for (int i = 0; i < IMAGE_SIDE_PX * IMAGE_SIDE_PX; i++, pixel++) {
            *next++ = premultiply_to_4_bits(pixel->r, pixel->a);
            *next++ = premultiply_to_4_bits(pixel->g, pixel->a) << 4 |
                      premultiply_to_4_bits(pixel->b, pixel->a);
        }
        card_write_crc(&card, IMAGE, index);
    }
    free(image.pixels);
}

static void add_text_level(const char *path)
{
    int index = add_item(LEVEL_COUNT_OFFSET, "levels", path);
    struct level level = level_read(path);
    memcpy(card_get_record(&card, LEVEL, index), level.cells, sizeof level.cells);
    card_write_crc(&card, LEVEL, index);
}

// True also for an image that is damaged or in an unsupported format: loading it then fails.
static bool is_image_file(const char *path)
{
    static const char *const EXTENSIONS[] = { "png",  "jpg",  "jpeg", "gif", "bmp",  "tga", "webp",
                                              "heic", "heif", "avif", "tif", "tiff", "svg", NULL };
    FILE *stream = open_input(path);
    bool has_signature = is_image(stream);
    fclose(stream);
    return has_signature || find_name(get_extension(path), EXTENSIONS) >= 0;
}

static void add_directory(const char *directory)
{
    struct path_list files = directory_list_files(directory, NULL);
    for (int i = 0; i < files.count; i++) {
        const char *path = files.paths[i];
        if (has_extension(path, "txt"))
            add_text_level(path);
        else if (is_image_file(path))
            add_images(load_scaled_image(path), path);
        else
            print_warning(path, 0, "ignored: neither a .txt level nor an image");
    }
    path_list_free(&files);
}

static void add_scores(long high_score)
{
    for (int copy = 0; copy < 2; copy++) {
        uint8_t *bcd = card_get_record(&card, SCORE, copy);
        bcd[0] = high_score / 1000 << 4 | high_score / 100 % 10;
        bcd[1] = high_score / 10 % 10 << 4 | high_score % 10;
        card_write_crc(&card, SCORE, copy);
    }
}

static void make_card(const char *game, long high_score, struct operands files,
                      const char *directory, const char *path)
{
    size_t length = strspn(game, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || length > MAX_NAME_BYTES || game[length])
        fail_usage("--game takes the name of a game's directory, in lower case, not '%s'", game);
    memcpy(card.bytes, SIGNATURE, VERSION_OFFSET);
    card.bytes[VERSION_OFFSET] = FORMAT_VERSION;
    memcpy(card.bytes + NAME_OFFSET, game, length);

    for (int i = 0; i < files.count; i++) {
        const char *file = files.values[i];
        if (has_extension(file, "txt"))
            fail(file, 0, "a level has to be compiled first; `make card` does that");
        if (has_extension(file, "bin"))
            add_level(file);
        else
            add_images(load_unscaled_image(file), file);
    }
    if (directory)
        add_directory(directory);
    add_scores(high_score);
    card_write_crc(&card, HEADER, 0);

    write_output(open_output(path), card.bytes, card.size);
    commit_outputs();
    print_summary(path, "for %s; levels: %d, images: %d", game, card.bytes[LEVEL_COUNT_OFFSET],
                  card.bytes[IMAGE_COUNT_OFFSET]);
}

static void check_items(const char *path, enum record_type record_type, int count,
                        const char *item_name)
{
    for (int index = 0; index < count; index++)
        if (!card_has_valid_crc(&card, record_type, index))
            fail(path, 0, "%s %d is damaged", item_name, index + 1);
}

// An interrupted save corrupts one copy, which is not an error.
static int read_high_score(const char *path)
{
    int best = -1;
    for (int copy = 0; copy < 2; copy++) {
        const uint8_t *bcd = card_get_record(&card, SCORE, copy);
        if (card_has_valid_crc(&card, SCORE, copy) && (bcd[0] << 8 | bcd[1]) > best)
            best = bcd[0] << 8 | bcd[1];
    }
    if (best < 0)
        fail(path, 0, "both copies of the high score are damaged");
    return best;
}

static void check_card(const char *path)
{
    FILE *file = open_input(path);
    card.size = fread(card.bytes, 1, sizeof card.bytes, file);
    if (ferror(file))
        fail_with_errno(path, "read");
    fclose(file);

    if (memcmp(card.bytes, SIGNATURE, VERSION_OFFSET) != 0)
        fail(path, 0, "does not begin with " SIGNATURE "; the image goes on the whole device");
    if (!card_has_valid_crc(&card, HEADER, 0))
        fail(path, 0, "the header is damaged");
    if (card.bytes[VERSION_OFFSET] != FORMAT_VERSION)
        fail(path, 0, "has format version %d, which needs a later release",
             card.bytes[VERSION_OFFSET]);
    printf("game: %.*s\nlevels: %d\npictures: %d\nhigh score: %x\n", MAX_NAME_BYTES,
           (const char *)card.bytes + NAME_OFFSET, card.bytes[LEVEL_COUNT_OFFSET],
           card.bytes[IMAGE_COUNT_OFFSET], read_high_score(path));
    check_items(path, LEVEL, card.bytes[LEVEL_COUNT_OFFSET], "level");
    check_items(path, IMAGE, card.bytes[IMAGE_COUNT_OFFSET], "picture");
}

int main(int argc, char **argv)
{
    const char *game = NULL, *output = NULL, *check_path = NULL, *directory = NULL;
    long high_score = 0;
    const struct option_spec options[] = {
        { "game", .text = &game },
        { "high", .number = &high_score, .min = 0, .max = 9999 },
        { "directory", .text = &directory },
        { "output", 'o', .text = &output },
        { "check", .text = &check_path },
        { 0 },
    };
    struct operands files = parse_tool_options(argc, argv, "cardimage", HELP, options);
    if (check_path && (game || output || high_score || directory || files.count))
        fail_usage("--check takes one card and nothing else");
    if (check_path)
        check_card(check_path);
    else if (game && output)
        make_card(game, high_score, files, directory, output);
    else
        fail_usage("--game and --output are required");
    return EXIT_SUCCESS;
}
