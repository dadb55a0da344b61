#include "keyboard_layout.h"

#include <stdbool.h>

SDL_Keycode get_latin_keycode(SDL_Keysym key)
{
    bool is_letter_position = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    if (!is_letter_position || (key.sym >= SDLK_a && key.sym <= SDLK_z))
        return key.sym;
    SDL_Keycode us_letter = SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    return SDL_GetScancodeFromKey(us_letter) == SDL_SCANCODE_UNKNOWN ? us_letter : key.sym;
}
