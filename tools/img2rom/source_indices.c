#include "source_indices.h"

#include "lib/allocate.h"
#include "lib/report.h"
#include "palette_file.h"

#include <stdlib.h>

// Why a file's indices are not kept. Both fields are NULL if they are.
struct mismatch {
    const char *path;
    char *cause; // to be freed
};

static bool report_mismatch(struct mismatch mismatch)
{
    if (!mismatch.cause)
        return false;
    print_warning(mismatch.path, 0, "%s; renumbered in order of appearance, as with --renumber",
                  mismatch.cause);
    free(mismatch.cause);
    return true;
}

// Gives every transparent entry the value 0, so that equal entries have equal words.
static void normalize_table(struct color_table *table, const struct options *options)
{
    for (int i = 0; i < MAX_COLORS; i++)
        if (table->colors[i].a < options->format.min_alpha)
            table->colors[i].word = 0;
}

static char *describe_missing_indices(const struct index_plane *indices, bool is_resampled)
{
    return format_string("%s", !indices->table.entry_count
                                   ? "has no indices, unlike another input image"
                               : is_resampled ? "--resize blends its palette entries"
                                              : "its frames do not share one palette");
}

// Merges the images' tables. Only entries that pixels use can conflict.
static struct mismatch merge_tables(struct color_table *merged, const struct options *options,
                                    const struct sheets *sheets)
{
    *merged = color_table_parse(NULL, 0, 0);
    for (const struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count;
         sheet++) {
        if (!sheet->indices.image.pixels)
            return (struct mismatch){ sheet->path, describe_missing_indices(&sheet->indices,
                                                                            sheet->is_resampled) };
        struct color_table table = sheet->indices.table;
        normalize_table(&table, options);
        for (; merged->entry_count < table.entry_count; merged->entry_count++)
            merged->colors[merged->entry_count] = table.colors[merged->entry_count];
        for (int i = 0; i < MAX_COLORS; i++)
            if (table.is_used[i] && !color_table_use_entry(merged, i, table.colors[i]))
                return (struct mismatch){
                    sheet->path, format_string("index %d has another color in an earlier image", i)
                };
    }
    return (struct mismatch){ 0 };
}

static struct mismatch check_index_range(const struct color_table *table, int bpp, const char *path)
{
    for (int i = MAX_COLORS - 1; i >= 1 << bpp; i--)
        if (table->is_used[i] && table->colors[i].a)
            return (struct mismatch){ path,
                                      format_string("index %d does not fit --bpp %d", i, bpp) };
    return (struct mismatch){ 0 };
}

// Whether --transparent INDEX names an entry that opaque pixels use.
static bool has_reserved_opaque_entry(const struct color_table *table,
                                      const struct options *options)
{
    int index = options->transparent_index;
    return options->has_index_option && table->is_used[index] && table->colors[index].a;
}

// Where an entry goes that cannot keep its index.
struct relocation {
    bool of_opaque_entry;      // the one at --transparent INDEX, so that it stays opaque
    bool of_transparent_entry; // if the palette has none within its range
    int spare_index;           // set by copy_table()
};

// Fills the palette, or leaves it unchanged if the table does not fit `bpp`. --transparent INDEX
// merges all transparent entries; without it, each keeps its index.
static struct mismatch copy_table(struct palette *palette, const struct options *options,
                                  const struct color_table *table, int bpp, const char *path,
                                  struct relocation *relocation)
{
    struct mismatch mismatch = check_index_range(table, bpp, path);
    if (mismatch.cause)
        return mismatch;
    int spare_index = color_table_find_transparent(table, 1 << bpp);
    if (spare_index == NO_INDEX &&
        (relocation->of_opaque_entry || relocation->of_transparent_entry)) {
        spare_index = color_table_find_unused(table, 1 << bpp);
        if (spare_index == NO_INDEX)
            return (struct mismatch){
                path, format_string("--bpp %d leaves no index for transparent pixels", bpp)
            };
        if (relocation->of_transparent_entry)
            print_warning(path, 0, "transparent index %d does not fit --bpp %d, and becomes %d",
                          color_table_find_transparent(table, MAX_COLORS), bpp, spare_index);
    }
    relocation->spare_index = spare_index;

    palette->bpp = bpp;
    for (int i = 0; i < table->entry_count && i < 1 << bpp; i++) {
        palette->colors[i] = table->colors[i];
        palette->is_transparent[i] = !table->colors[i].a && !options->has_index_option;
    }
    if (relocation->of_opaque_entry) {
        int index = options->transparent_index;
        union pixel color = palette->colors[spare_index] = table->colors[index];
        palette->colors[index].word = 0;
        print_warning(path, 0,
                      "opaque index %d (%02x%02x%02x) becomes %d, as --transparent %d reserves it",
                      index, color.r, color.g, color.b, spare_index, index);
    } else if (!options->has_index_option && spare_index != NO_INDEX) {
        palette->transparent = spare_index;
        palette->colors[spare_index].word = 0;
        palette->is_transparent[spare_index] = true;
    }
    return mismatch;
}

static void warn_about_transparent_indices(const struct sheet *sheet, const struct palette *palette,
                                           const struct options *options)
{
    const struct color_table *table = &sheet->indices.table;
    for (int i = 0; i < MAX_COLORS; i++) {
        if (!table->is_used[i] || table->colors[i].a >= options->format.min_alpha ||
            i == palette->transparent || sheet->output_indices[i] != i)
            continue;
        print_warning(sheet->path, 0,
                      "index %d is transparent as well as index %d; --transparent %d merges them",
                      i, palette->transparent, palette->transparent);
        return;
    }
}

// Maps each entry that the palette has at the same index, and each transparent one.
static void map_equal_entries(struct sheet *sheet, const struct palette *palette,
                              const struct options *options)
{
    for (int i = 0; i < MAX_COLORS; i++) {
        union pixel color = sheet->indices.table.colors[i];
        if (color.a < options->format.min_alpha)
            sheet->output_indices[i] = palette->is_transparent[i] ? i : palette->transparent;
        else if (is_opaque_entry(palette, i) && palette->colors[i].word == color.word)
            sheet->output_indices[i] = i;
    }
    warn_about_transparent_indices(sheet, palette, options);
}

bool keep_source_indices(struct palette *palette, const struct options *options,
                         struct sheets *sheets)
{
    bool has_table = false;
    for (int i = 0; i < sheets->count; i++)
        has_table |= sheets->items[i].indices.table.entry_count > 0;
    struct color_table table;
    if (!has_table || report_mismatch(merge_tables(&table, options, sheets)))
        return false;
    struct relocation relocation = {
        .of_opaque_entry = has_reserved_opaque_entry(&table, options),
        .of_transparent_entry = !options->has_index_option && sheets->has_transparency,
    };
    if (report_mismatch(
            copy_table(palette, options, &table, options->bpp, sheets->items->path, &relocation)))
        return false;

    if (palette->transparent != NO_INDEX)
        palette->colors[palette->transparent].word = 0;
    for (struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count; sheet++) {
        if (relocation.of_opaque_entry)
            sheet->output_indices[options->transparent_index] = relocation.spare_index;
        map_equal_entries(sheet, palette, options);
    }
    return true;
}

// Encoders pad a table with black. A single unused black entry at the end is not padding.
static int count_unpadded_entries(const struct color_table *table)
{
    const union pixel black = { .a = UINT8_MAX };
    int count = table->entry_count;
    while (count > 0 && !table->is_used[count - 1] && table->colors[count - 1].word == black.word)
        count--;
    return count + 1 == table->entry_count ? table->entry_count : count;
}

bool copy_palette_table(struct palette *palette, const struct options *options,
                        const struct sheets *sheets, struct index_plane *file_indices)
{
    struct color_table *table = &file_indices->table;
    normalize_table(table, options);
    int entry_count = count_unpadded_entries(table);
    if (options->has_index_option && options->transparent_index >= entry_count)
        entry_count = options->transparent_index + 1;
    int bpp = options->bpp ? options->bpp : get_smallest_bpp(entry_count);
    if (!file_indices->image.pixels)
        return !report_mismatch((struct mismatch){ options->palette_path,
                                                   describe_missing_indices(file_indices, false) });
    struct relocation relocation = {
        .of_opaque_entry =
            !is_color_list(&file_indices->image) && has_reserved_opaque_entry(table, options),
        .of_transparent_entry = !options->has_index_option && sheets->has_transparency &&
                                color_table_find_transparent(table, MAX_COLORS) != NO_INDEX,
    };
    return !report_mismatch(
        copy_table(palette, options, table, bpp, options->palette_path, &relocation));
}

// The images' transparent index, if the palette has all their opaque entries in the same order.
static int find_shared_transparent_index(const struct palette *palette,
                                         const struct options *options, const struct sheets *sheets)
{
    struct color_table table;
    struct mismatch mismatch = merge_tables(&table, options, sheets);
    bool is_equal = !mismatch.cause;
    free(mismatch.cause);
    for (int i = 0; is_equal && i < MAX_COLORS; i++)
        if (table.is_used[i] && table.colors[i].a)
            is_equal = table.colors[i].word == palette->colors[i].word;
    return is_equal ? color_table_find_transparent(&table, 1 << palette->bpp) : NO_INDEX;
}

void match_source_indices(struct palette *palette, const struct options *options,
                          struct sheets *sheets)
{
    if (sheets->has_transparency && !options->has_index_option &&
        !palette->is_transparent[palette->transparent]) {
        int index = find_shared_transparent_index(palette, options, sheets);
        if (index != NO_INDEX)
            palette->transparent = index;
    }
    for (struct sheet *sheet = sheets->items; sheet < sheets->items + sheets->count; sheet++)
        if (sheet->indices.image.pixels)
            map_equal_entries(sheet, palette, options);
}
