#include "packet.h"

enum { MAX_FIELDS = 8, END_OF_FIELDS = -1 };

// The fields of each word, most significant first, indexed by address. The mouse position precedes
// the mouse buttons, so that a click never applies to a stale position.
static const int word_fields[PACKET_MESSAGES][MAX_FIELDS + 1] = {
    { CONTROL_resolution, CONTROL_developer, CONTROL_view, CONTROL_mute, CONTROL_difficulty,
      END_OF_FIELDS },
    { CONTROL_mouse_x, END_OF_FIELDS },
    { CONTROL_mouse_y, END_OF_FIELDS },
    { CONTROL_up, CONTROL_down, CONTROL_left, CONTROL_right, CONTROL_a, CONTROL_b, CONTROL_start,
      CONTROL_restart, END_OF_FIELDS },
    { CONTROL_mouse_left, CONTROL_mouse_right, CONTROL_mouse_middle, END_OF_FIELDS },
    { CONTROL_wheel, END_OF_FIELDS },
    { CONTROL_tilt, END_OF_FIELDS },
    { CONTROL_gas, END_OF_FIELDS },
    { CONTROL_brake, END_OF_FIELDS },
};

static void encode_message(uint8_t *bytes, int address, int value)
{
    int middle = address << 3 | value >> 7, last = value & 0x7f;
    int rotated = middle << 1 | middle >> 6;
    bytes[0] = (uint8_t)(0x80 | ~(last ^ rotated));
    bytes[1] = (uint8_t)middle;
    bytes[2] = (uint8_t)last;
}

struct packet encode_packet(const struct controls *controls)
{
    struct packet packet;
    for (int address = 0; address < PACKET_MESSAGES; address++) {
        int value = 0;
        for (const int *field = word_fields[address]; *field != END_OF_FIELDS; field++)
            value = value * (control_ranges[*field].max + 1) + controls->value[*field];
        encode_message(&packet.bytes[address * MESSAGE_BYTES], address,
                       value < 0 ? value + 256 : value);
    }
    return packet;
}
