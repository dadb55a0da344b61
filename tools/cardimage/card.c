#include "card.h"

#include <string.h>
#include <zlib.h>

enum { CRC_BYTES = 4 };

// In blocks. The two scores lie far apart, since a failed write can corrupt neighboring blocks.
static const struct {
    size_t first_block, stride_blocks, length;
} layout[] = {
    [HEADER] = { 0, 0, 1 },
    [SCORE] = { 64, 64, 1 },
    [LEVEL] = { 512, 2, 2 },
    [IMAGE] = { 1024, 32, 17 },
};

uint8_t *card_get_record(struct card *card, enum record_type record_type, int index)
{
    return card->bytes +
           (layout[record_type].first_block + layout[record_type].stride_blocks * index) *
               BLOCK_BYTES;
}

// Computes a record's CRC-32 into `sum`, and returns the address of the record's CRC field.
static uint8_t *compute_crc(struct card *card, enum record_type record_type, int index,
                            uint8_t sum[CRC_BYTES])
{
    uint8_t *record = card_get_record(card, record_type, index);
    size_t covered_bytes = layout[record_type].length * BLOCK_BYTES - CRC_BYTES;
    unsigned long crc = crc32(0, record, (unsigned)covered_bytes);
    for (int i = 0; i < CRC_BYTES; i++)
        sum[i] = (uint8_t)(crc >> 8 * i);
    return record + covered_bytes;
}

void card_write_crc(struct card *card, enum record_type record_type, int index)
{
    uint8_t sum[CRC_BYTES], *crc_field = compute_crc(card, record_type, index, sum);
    memcpy(crc_field, sum, CRC_BYTES);
    size_t end = (size_t)(crc_field - card->bytes) + CRC_BYTES;
    if (end > card->size)
        card->size = end;
}

bool card_has_valid_crc(struct card *card, enum record_type record_type, int index)
{
    uint8_t sum[CRC_BYTES], *crc_field = compute_crc(card, record_type, index, sum);
    return memcmp(crc_field, sum, CRC_BYTES) == 0;
}
