#include "warp.h"

#include <math.h>

static union pixel get_clamped_pixel(const struct image *image, int x, int y)
{
    x = x < 0 ? 0 : x < image->width ? x : image->width - 1;
    y = y < 0 ? 0 : y < image->height ? y : image->height - 1;
    return image->pixels[(size_t)y * image->width + x];
}

// Bilinear, weighted by alpha so that the color of a transparent pixel does not bleed.
static union pixel interpolate_bilinear(const struct image *image, struct point position)
{
    int left = (int)floor(position.x), top = (int)floor(position.y);
    double sums[3] = { 0 }, alpha = 0;
    for (int y = top; y <= top + 1; y++) {
        for (int x = left; x <= left + 1; x++) {
            union pixel pixel = get_clamped_pixel(image, x, y);
            double weight = (1 - fabs(position.x - x)) * (1 - fabs(position.y - y)) * pixel.a;
            alpha += weight;
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += weight * pixel.channel[channel];
        }
    }
    union pixel result = { .a = (uint8_t)lround(alpha) };
    for (int channel = 0; result.a && channel < 3; channel++)
        result.channel[channel] = (uint8_t)lround(sums[channel] / alpha);
    return result;
}

void warp_image(const struct image *source, struct image *destination, const struct matrix *h,
                bool nearest)
{
    struct matrix inverse = matrix_invert(h);
    union pixel *pixel = destination->pixels;
    for (int v = 0; v < destination->height; v++) {
        for (int u = 0; u < destination->width; u++, pixel++) {
            struct point target = { u, v }, position = matrix_project(&inverse, target);
            double x = floor(position.x + 0.5), y = floor(position.y + 0.5);
            if (matrix_is_visible(&inverse, target) && x >= 0 && x < source->width && y >= 0 &&
                y < source->height)
                *pixel = nearest ? get_clamped_pixel(source, (int)x, (int)y)
                                 : interpolate_bilinear(source, position);
            else
                pixel->word = 0;
        }
    }
}
