// The baseline for img2rom: decodes an image to RGBA, and does nothing with it.
#include <stb/stb_image.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int width, height;
    return argc == 2 && stbi_load(argv[1], &width, &height, NULL, STBI_rgb_alpha) ? EXIT_SUCCESS
                                                                                  : EXIT_FAILURE;
}
