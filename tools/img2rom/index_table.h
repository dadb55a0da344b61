// A hash table from a color, or a color's word, to its palette index.
#pragma once

#include <stdint.h>

enum { INDEX_TABLE_BITS = 12, INDEX_TABLE_SLOTS = 1 << INDEX_TABLE_BITS };

// All zeros is an empty table. It is sized for at most 256 keys.
struct index_table {
    struct index_slot {
        uint32_t key;
        uint32_t index_plus_1;
    } slots[INDEX_TABLE_SLOTS];
};

static inline uint32_t hash_word(uint32_t word, int bits)
{
    return word * 0x9e3779b1U >> (32 - bits);
}

// The slot that holds `key`, or the empty one where it belongs.
static inline uint32_t index_table_find_slot(const struct index_table *table, uint32_t key)
{
    uint32_t slot_index = hash_word(key, INDEX_TABLE_BITS);
    while (table->slots[slot_index].index_plus_1 && table->slots[slot_index].key != key)
        slot_index = (slot_index + 1) % INDEX_TABLE_SLOTS;
    return slot_index;
}

// -1 if the key is absent.
static inline int index_table_get(const struct index_table *table, uint32_t key)
{
    return (int)table->slots[index_table_find_slot(table, key)].index_plus_1 - 1;
}

// A key keeps the first index stored for it.
static inline void index_table_put(struct index_table *table, uint32_t key, int index)
{
    struct index_slot *slot = &table->slots[index_table_find_slot(table, key)];
    if (!slot->index_plus_1)
        *slot = (struct index_slot){ key, (uint32_t)index + 1 };
}
