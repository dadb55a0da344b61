// A card image in memory. docs/cabinet.md describes the format, and rtl/peripherals/card_store.v
// reads it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BLOCK_BYTES = 512,
    FORMAT_VERSION = 1,
    MAX_ITEMS = 255, // of levels, and of images
    MAX_NAME_BYTES = 16,
    IMAGE_SIDE_PX = 64,
    MAX_CARD_BYTES = (1024 + 32 * MAX_ITEMS) * BLOCK_BYTES,
};

// Byte offsets in the header.
enum { VERSION_OFFSET = 8, LEVEL_COUNT_OFFSET = 9, IMAGE_COUNT_OFFSET = 10, NAME_OFFSET = 16 };
#define SIGNATURE "GATECADE"

enum record_type { HEADER, SCORE, LEVEL, IMAGE };

struct card {
    uint8_t bytes[MAX_CARD_BYTES];
    size_t size; // up to the end of the last record with a CRC
};

// The first byte of the record with this index, from 0.
uint8_t *card_get_record(struct card *card, enum record_type record_type, int index);

// Writes a record's CRC, and extends `size` to include the record.
void card_write_crc(struct card *card, enum record_type record_type, int index);

bool card_has_valid_crc(struct card *card, enum record_type record_type, int index);
