#include "preview.h"
#include "common/image/image.h"
#include "ground.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_PX = 8, MAP_PX = (GRID_NODES - 1) * CELL_PX, GRASS_SQUARE_PX = 10 * CELL_PX };
enum { CURB_END_OFFSET = 80, SAND_END_OFFSET = 96 };
enum { STRIPE_LENGTH = 8 }; // in units of `along`

enum {
    RGB_LIGHT_GRASS = 0x55aa44,
    RGB_DARK_GRASS = 0x449944,
    RGB_SAND = 0xddcc88,
    RGB_RED = 0xdd3333,
    RGB_WHITE = 0xffffff,
    RGB_BLACK = 0x111122,
    RGB_ASPHALT = 0x555566,
};

// Interpolates one field bilinearly at the pixel (x, y), from its south-west node at `address` and
// that node's three neighbors. The arithmetic is modulo 2^bit_count, as in road_bilinear.v.
static double interpolate_field(const struct rom *ground, size_t address, int x, int y,
                                int lowest_bit, int bit_count)
{
    double fraction_x = (x % CELL_PX + 0.5) / CELL_PX, fraction_y = (y % CELL_PX + 0.5) / CELL_PX;
    double base = rom_get_field(ground, address, lowest_bit, bit_count), value = base;
    for (size_t row = 0; row < 2; row++)
        for (size_t column = 0; column < 2; column++) {
            double corner =
                rom_get_field(ground, address + row * GRID_NODES + column, lowest_bit, bit_count);
            value += remainder(corner - base, 1 << bit_count) *
                     (column ? fraction_x : 1 - fraction_x) * (row ? fraction_y : 1 - fraction_y);
        }
    return remainder(value, 1 << bit_count);
}

static uint32_t get_pixel_color(const struct rom *ground, size_t track_index, int x, int y)
{
    size_t address = (track_index * GRID_NODES + y / CELL_PX) * GRID_NODES + x / CELL_PX;
    uint32_t grass_color =
        (x / GRASS_SQUARE_PX + y / GRASS_SQUARE_PX) % 2 ? RGB_LIGHT_GRASS : RGB_DARK_GRASS;
    if (rom_get_field(ground, address, 0, NODE_BITS) == FAR_NODE)
        return grass_color;
    double offset = fabs(interpolate_field(ground, address, x, y, 0, OFFSET_BITS));
    if (offset >= CURB_END_OFFSET)
        return offset < SAND_END_OFFSET ? RGB_SAND : grass_color;
    double along = interpolate_field(ground, address, x, y, OFFSET_BITS, ALONG_BITS);
    int stripe_index = (int)floor(along / STRIPE_LENGTH);
    if (offset >= HALF_WIDTH_OFFSET)
        return stripe_index % 2 ? RGB_RED : RGB_WHITE;
    if (stripe_index == 0 && rom_get_field(ground, address, NEAR_FINISH_BIT, 1))
        return (x / 2 + y / 2) % 2 ? RGB_WHITE : RGB_BLACK;
    return RGB_ASPHALT;
}

void write_preview(const struct rom *ground, const char *path)
{
    long track_count = (long)(ground->depth / GRID_NODES / GRID_NODES);
    struct image image = image_create(path, track_count * MAP_PX, MAP_PX, 1);
    union pixel *pixel = image.pixels;
    for (int y = MAP_PX - 1; y >= 0; y--)
        for (int x = 0; x < image.width; x++) {
            uint32_t color = get_pixel_color(ground, (size_t)x / MAP_PX, x % MAP_PX, y);
            *pixel++ = (union pixel){ .channel = { (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                                                   (uint8_t)color, 255 } };
        }
    image_save(&image, path);
    free(image.pixels);
}
