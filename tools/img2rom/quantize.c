// libimagequant computes a palette in 8-bit color. Rounding it to a coarse format merges some
// entries and displaces the rest, so it only seeds k-means over the format's own colors. An empty
// cluster is reseeded where it reduces the error most.
#include "quantize.h"

#include "histogram.h"
#include "lib/allocate.h"
#include "lib/report.h"
#include "palette.h"

#include <libimagequant.h>
#include <limits.h>
#include <stdlib.h>

enum { MAX_ITERATIONS = 12, LIQ_SPEED = 5 };

// A histogram bin, and its nearest palette entry.
struct sample {
    union pixel mean, rounded;
    int entry, distance;
};

struct kmeans {
    const struct color_format *format;
    struct histogram histogram;
    struct sample *samples;
    union pixel *colors;
    int count;
};

// Present if libimagequant was built with OpenMP.
extern void omp_set_num_threads(int count) __attribute__((weak));

static union pixel compute_mean(const uint64_t sums[CHANNELS], uint64_t count)
{
    union pixel mean;
    for (int channel = 0; channel < CHANNELS; channel++)
        mean.channel[channel] = (uint8_t)((sums[channel] + count / 2) / count);
    return mean;
}

static union pixel round_to_format(const struct color_format *format, union pixel color)
{
    return color_decode(format, color_encode(format, color));
}

static void seed_with_libimagequant(struct kmeans *kmeans)
{
    // Its threads would sum in a machine-dependent order.
    if (omp_set_num_threads)
        omp_set_num_threads(1);
    setenv("RAYON_NUM_THREADS", "1", true);

    liq_histogram_entry *entries = allocate_array(kmeans->histogram.count, sizeof *entries);
    for (int i = 0; i < kmeans->histogram.count; i++) {
        union pixel mean = kmeans->samples[i].mean;
        entries[i] = (liq_histogram_entry){ { mean.r, mean.g, mean.b, mean.a },
                                            kmeans->histogram.bins[i].count };
    }
    liq_attr *settings = liq_attr_create();
    liq_histogram *histogram = settings ? liq_histogram_create(settings) : NULL;
    liq_result *result = NULL;
    if (!histogram || liq_set_speed(settings, LIQ_SPEED) ||
        liq_set_max_colors(settings, kmeans->count < 2 ? 2 : kmeans->count) ||
        liq_histogram_add_colors(histogram, settings, entries, kmeans->histogram.count, 0) ||
        liq_histogram_quantize(histogram, settings, &result))
        fail(NULL, 0, "libimagequant could not choose a palette");

    const liq_palette *seeds = liq_get_palette(result);
    for (int i = 0; i < kmeans->count; i++) {
        liq_color color = seeds->entries[i % seeds->count];
        kmeans->colors[i] = round_to_format(
            kmeans->format, (union pixel){ { color.r, color.g, color.b, color.a } });
    }
    liq_result_destroy(result);
    liq_histogram_destroy(histogram);
    liq_attr_destroy(settings);
    free(entries);
}

// Assigns to `entry` every sample that is strictly nearer to it than to its current entry.
static void assign_nearer_samples(struct kmeans *kmeans, int entry)
{
    union pixel color = kmeans->colors[entry];
    struct sample *end = kmeans->samples + kmeans->histogram.count;
    for (struct sample *sample = kmeans->samples; sample < end; sample++) {
        int distance = get_squared_distance(sample->mean, color);
        if (distance < sample->distance) {
            sample->distance = distance;
            sample->entry = entry;
        }
    }
}

// Finds the color, not yet in the palette, of the sample whose error it would reduce most.
static bool find_largest_error(const struct kmeans *kmeans, union pixel *color)
{
    int64_t best_gain = -1;
    for (int i = 0; i < kmeans->histogram.count; i++) {
        const struct sample *sample = &kmeans->samples[i];
        int64_t gain = (int64_t)kmeans->histogram.bins[i].count *
                       (sample->distance - get_squared_distance(sample->mean, sample->rounded));
        if (gain <= best_gain)
            continue;
        bool is_in_palette = false;
        for (int entry = 0; entry < kmeans->count; entry++)
            is_in_palette |= kmeans->colors[entry].word == sample->rounded.word;
        if (!is_in_palette) {
            best_gain = gain;
            *color = sample->rounded;
        }
    }
    return best_gain >= 0;
}

// Assigns each sample to its nearest entry, and reseeds each entry without samples, such as the
// second of two equal entries.
static void assign_samples(struct kmeans *kmeans)
{
    for (int i = 0; i < kmeans->histogram.count; i++)
        kmeans->samples[i].distance = INT_MAX;
    for (int entry = 0; entry < kmeans->count; entry++)
        assign_nearer_samples(kmeans, entry);

    bool has_samples[MAX_COLORS] = { 0 };
    for (int i = 0; i < kmeans->histogram.count; i++)
        has_samples[kmeans->samples[i].entry] = true;
    for (int entry = 0; entry < kmeans->count; entry++)
        if (!has_samples[entry] && find_largest_error(kmeans, &kmeans->colors[entry]))
            assign_nearer_samples(kmeans, entry);
}

// Moves each entry to the format's color nearest the mean of its pixels. Returns whether any
// moved.
static bool move_to_centroids(struct kmeans *kmeans)
{
    uint64_t sums[MAX_COLORS][CHANNELS] = { 0 }, counts[MAX_COLORS] = { 0 };
    for (int i = 0; i < kmeans->histogram.count; i++) {
        const struct bin *bin = &kmeans->histogram.bins[i];
        int entry = kmeans->samples[i].entry;
        counts[entry] += bin->count;
        for (int channel = 0; channel < CHANNELS; channel++)
            sums[entry][channel] += bin->sums[channel];
    }
    bool has_moved = false;
    for (int entry = 0; entry < kmeans->count; entry++) {
        union pixel previous = kmeans->colors[entry];
        if (counts[entry])
            kmeans->colors[entry] =
                round_to_format(kmeans->format, compute_mean(sums[entry], counts[entry]));
        has_moved |= !counts[entry] || kmeans->colors[entry].word != previous.word;
    }
    return has_moved;
}

void quantize_colors(const struct sheets *sheets, const struct color_format *format,
                     union pixel *colors, int count)
{
    struct kmeans kmeans = { format, histogram_create(sheets, format), NULL, colors, count };
    kmeans.samples = allocate_array(kmeans.histogram.count, sizeof *kmeans.samples);
    for (int i = 0; i < kmeans.histogram.count; i++) {
        union pixel mean =
            compute_mean(kmeans.histogram.bins[i].sums, kmeans.histogram.bins[i].count);
        kmeans.samples[i] =
            (struct sample){ .mean = mean, .rounded = round_to_format(format, mean) };
    }
    seed_with_libimagequant(&kmeans);
    assign_samples(&kmeans);
    for (int iteration = 0; iteration < MAX_ITERATIONS && move_to_centroids(&kmeans); iteration++)
        assign_samples(&kmeans);
    free(kmeans.samples);
    free(kmeans.histogram.bins);
}
