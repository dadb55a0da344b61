// A ROM's --header: its sizes, as Verilog localparams.
#pragma once

#include <stddef.h>

struct rom_writer;

// Adds a constant to the --header, beside WIDTH, DEPTH and ADDR_BITS: in bird.vh, "FRAMES" becomes
// `localparam BIRD_FRAMES`. Any text may be a name; it is made into an identifier.
void header_add_constant(struct rom_writer *writer, const char *name, long long value);

// The same for one of several inputs: "OFFSET" for art/wing.png becomes BIRD_WING_OFFSET.
// `path` must stay valid until header_write(). Fails if two paths give the same identifier.
void header_add_file_constant(struct rom_writer *writer, const char *path, const char *name,
                              long long value);

// For rom_write().
void header_write(struct rom_writer *writer, int width, size_t depth);

// A file's name without directory and extension, as an upper-case identifier; to be freed.
char *make_file_identifier(const char *path);

// That identifier has _ for every non-ASCII byte. This 31-bit hash of the non-ASCII characters
// distinguishes such names, ignoring letter case. Returns -1 for an ASCII name.
long hash_non_ascii_file_name(const char *path);
