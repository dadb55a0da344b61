// Makes the letter keys of the legend reachable under every keyboard layout.
#pragma once

#include <SDL.h>

// The keycode that `key` has in the current layout, so a Latin layout's labels hold. A letter that
// the layout lacks, as a Cyrillic one lacks them all, is at its position on a US keyboard.
SDL_Keycode get_latin_keycode(SDL_Keysym key);
