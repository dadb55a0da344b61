// The controls as rtl/input/pad_link.v receives them. docs/pad.md has the protocol.
#pragma once

#include <stdint.h>

#include "sim/core/controls.h"

enum { MESSAGE_BYTES = 3, PACKET_MESSAGES = 9 };

struct packet {
    uint8_t bytes[PACKET_MESSAGES * MESSAGE_BYTES];
};

struct packet encode_packet(const struct controls *controls);
