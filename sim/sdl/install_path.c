#include "install_path.h"

#include <SDL.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lib/report.h"

const char *resolve_install_path(const char *name)
{
    static char path[PATH_MAX];
    char *directory = SDL_GetBasePath();
    if (!directory || snprintf(path, sizeof path, "%s../%s", directory, name) >= (int)sizeof path)
        fail(NULL, 0, "cannot determine the executable's directory");
    SDL_free(directory);
    return path;
}

bool is_installed_executable(void)
{
    const char *root = resolve_install_path("");
    return strstr(root, "/lib/gatecade/sim/../") || strstr(root, "/lib/gatecade/sim-wave/../");
}

struct model *create_model_in_rom_directory(void)
{
    const char *rom_directory = resolve_install_path("roms");
    int saved_directory_fd = open(".", O_RDONLY);
    if (saved_directory_fd < 0)
        fail_with_errno(NULL, "open the working directory");
    if (chdir(rom_directory) != 0)
        fail(NULL, 0, "the ROMs are not in %s; `make roms GAME=%s` builds them", rom_directory,
             model_game_name);
    struct model *model = model_create();
    if (fchdir(saved_directory_fd) != 0)
        fail_with_errno(NULL, "restore the working directory");
    close(saved_directory_fd);
    return model;
}
