// Finds a board's serial port by its name, which udev derives from the USB device's strings.
#pragma once

// The one file in `directory` that matches a board's first <board>_PORT_NAMES pattern or, if none
// does, one of the later patterns. Fatal if there is none, or several.
const char *find_board_port(const char *directory);
