#include "riff.h"

#include "lib/report.h"
#include "truncation_check.h"

#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, MAX_MPEG_RATE_HZ = 48000 };
enum { WAVE_FORMAT_MPEG = 0x50, WAVE_FORMAT_MPEGLAYER3 = 0x55 };

struct chunk {
    off_t offset, size; // of its contents, as declared; `offset` is 0 if there is no such chunk
};

static uint32_t decode_le32(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static struct chunk find_chunk(int descriptor, const char *id)
{
    uint8_t header[FILE_HEADER_BYTES];
    if (pread(descriptor, header, FILE_HEADER_BYTES, 0) != FILE_HEADER_BYTES ||
        memcmp(header, "RIFF", 4) != 0 || memcmp(header + 8, "WAVE", 4) != 0)
        return (struct chunk){ 0 };
    off_t offset = FILE_HEADER_BYTES;
    while (pread(descriptor, header, CHUNK_HEADER_BYTES, offset) == CHUNK_HEADER_BYTES &&
           header[0] != '\0') {
        struct chunk chunk = { offset + CHUNK_HEADER_BYTES, decode_le32(header + 4) };
        if (memcmp(header, id, 4) == 0)
            return chunk;
        offset = chunk.offset + chunk.size + chunk.size % 2;
    }
    return (struct chunk){ 0 };
}

// Returns a temporary file with the contents of `chunk`.
static FILE *copy_chunk(const struct sound *sound, struct chunk chunk)
{
    FILE *copy = tmpfile();
    char block[BUFSIZ];
    off_t copied_bytes = 0;
    for (ssize_t count = 1; copy && count > 0; copied_bytes += count) {
        off_t remaining_bytes = chunk.size - copied_bytes;
        count =
            pread(fileno(sound->stream), block, remaining_bytes < BUFSIZ ? remaining_bytes : BUFSIZ,
                  chunk.offset + copied_bytes);
        if (count < 0)
            fail_with_errno(sound->path, "read");
        fwrite(block, 1, (size_t)count, copy);
    }
    if (!copy || fflush(copy) != 0 || ferror(copy))
        fail_with_errno(sound->path, "make a temporary copy");
    check_byte_count(sound, copied_bytes, chunk.size);
    return copy;
}

bool riff_unwrap_mpeg(struct sound *sound)
{
    int descriptor = fileno(sound->stream);
    struct chunk format = find_chunk(descriptor, "fmt ");
    uint8_t fields[8];
    if (!format.offset || pread(descriptor, fields, sizeof fields, format.offset) != sizeof fields)
        return false;
    uint32_t tag = decode_le32(fields) & 0xffff, channel_count = decode_le32(fields) >> 16;
    uint32_t rate_hz = decode_le32(fields + 4);
    if (tag != WAVE_FORMAT_MPEG && tag != WAVE_FORMAT_MPEGLAYER3)
        return false;
    if (channel_count < 1 || channel_count > 2 || rate_hz < 1 || rate_hz > MAX_MPEG_RATE_HZ)
        fail(sound->path, 0, "the file is damaged: MPEG audio cannot have %u channels at %u Hz",
             channel_count, rate_hz);
    struct chunk data = find_chunk(descriptor, "data");
    if (!data.offset)
        fail(sound->path, 0, "the file is truncated: it has no data chunk");

    FILE *payload = copy_chunk(sound, data);
    fclose(sound->stream);
    sound->stream = payload;
    sound->info = (SF_INFO){ .samplerate = (int)rate_hz,
                             .channels = (int)channel_count,
                             .format = SF_FORMAT_MPEG };
    return true;
}
