// APNG, which libpng does not read. Each frame's fdAT chunks are rewritten as a PNG in memory.
#pragma once

#include "animation.h"
#include "png_decoder.h"

struct byte_buffer {
    uint8_t *bytes;
    size_t size, capacity, read_offset;
};

// Initialize `file` and `reader`; the rest is zero.
struct apng {
    const struct input_file *file;
    struct png_codec reader;    // of the whole file
    struct animation animation; // has no pixels unless there is an acTL chunk
    bool is_after_default_image;
    uint32_t sequence_number; // expected in the next fcTL or fdAT chunk

    // The frame of the last fcTL chunk, until it is drawn.
    bool has_pending_frame;
    struct size frame_size;
    struct frame_control frame_control;
    struct byte_buffer frame_data; // its zlib stream
};

// Parses acTL, fcTL and fdAT, and ignores other chunks. Fails on an inconsistent animation.
void apng_parse_chunk(struct apng *apng, const png_unknown_chunk *chunk);

// Takes ownership of the decoded IDAT image, which is a frame only if an fcTL chunk precedes it.
void apng_add_default_image(struct apng *apng, struct image *image, struct index_plane *indices);

// Call after IEND. Returns all frames.
struct image apng_finish(struct apng *apng, struct index_plane *indices);
