#include "color_table.h"

#include <string.h>

struct color_table color_table_parse(const uint8_t *bytes, int entry_count, int entry_size)
{
    struct color_table table = { .entry_count = entry_count };
    for (int i = 0; i < MAX_COLORS; i++) {
        table.colors[i].a = UINT8_MAX;
        if (i < entry_count)
            memcpy(table.colors[i].channel, bytes + (size_t)i * entry_size, 3);
    }
    return table;
}

bool color_table_use_entry(struct color_table *table, int index, union pixel color)
{
    if (table->is_used[index])
        return table->colors[index].word == color.word;
    table->is_used[index] = true;
    table->colors[index] = color;
    if (index >= table->entry_count)
        table->entry_count = index + 1;
    return true;
}

int color_table_find_unused(const struct color_table *table, int limit)
{
    for (int i = limit - 1; i >= 0; i--)
        if (!table->is_used[i])
            return i;
    return NO_INDEX;
}

int color_table_find_transparent(const struct color_table *table, int limit)
{
    int unused_index = NO_INDEX;
    for (int i = 0; i < limit; i++) {
        if (table->colors[i].a)
            continue;
        if (table->is_used[i])
            return i;
        if (unused_index == NO_INDEX)
            unused_index = i;
    }
    return unused_index;
}
