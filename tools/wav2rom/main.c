// wav2rom: converts audio files to a ROM of signed samples.
#include "common/rom_writer.h"
#include "common/tool_options.h"
#include "lib/directory.h"
#include "lib/files.h"
#include "lib/report.h"
#include "resample.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_RATE_HZ = 384000 };

static const char HELP[] =
    "Usage: wav2rom SOUND|DIRECTORY... [OPTION]...\n"
    "Turns WAV, FLAC, Ogg, MP3, AIFF and other sounds into one ROM of mono samples in two's\n"
    "complement, concatenated. --header gives each sound's offset and length.\n"
    "A DIRECTORY stands for its .wav files, in the order of their names.\n"
    "\n"
    "  --rate HZ            sample rate, up to 384000 (default: the first sound's)\n"
    "  --bits N             bits per sample, 2 to 32 (default: 8)\n" ROM_HELP "\n"
    "Example:\n"
    "  wav2rom jump.wav coin.flac --rate 8000 --bits 8 -o sounds.hex --header sounds.vh\n";

static void append_sound(struct rom *rom, struct sound *sound, long rate_hz)
{
    struct resampler *resampler = resampler_create(sound, rate_hz);
    double full_scale = ldexp(1, rom->width - 1), samples[BLOCK_SAMPLES];
    long clipped_count = 0;
    for (long count; (count = resampler_read(resampler, samples)) > 0;) {
        for (long i = 0; i < count; i++) {
            double level = round(samples[i] * full_scale);
            clipped_count += fabs(level) > full_scale;
            level = level < -full_scale ? -full_scale : level < full_scale ? level : full_scale - 1;
            rom_append_word(rom, (uint64_t)(int64_t)level);
        }
    }
    resampler_free(resampler);
    if (clipped_count)
        print_warning(sound->path, 0, "%ld samples exceed full scale, and are clipped",
                      clipped_count);
}

int main(int argc, char **argv)
{
    long rate_hz = 0, bits = 8;
    struct rom_writer writer = { 0 };
    const struct option_spec options[] = {
        { "rate", .number = &rate_hz, .min = 1, .max = MAX_RATE_HZ },
        { "bits", .number = &bits, .min = 2, .max = 32 },
        ROM_OPTIONS(writer),
        { 0 },
    };
    struct operands operands = parse_tool_options(argc, argv, "wav2rom", HELP, options);
    if (operands.count == 0)
        fail_usage("expected at least one sound");
    rom_writer_validate_options(&writer);
    struct path_list sounds = directory_expand_operands(operands, "wav");

    struct rom rom = rom_create((int)bits, 0);
    double seconds = 0;
    for (int i = 0; i < sounds.count; i++) {
        struct sound sound = sound_open(sounds.paths[i], seconds);
        if (!rate_hz)
            rate_hz = sound.info.samplerate;
        if (rate_hz > MAX_RATE_HZ)
            fail(sound.path, 0, "%ld Hz exceeds the limit of %d Hz: set --rate", rate_hz,
                 MAX_RATE_HZ);
        size_t offset = rom.depth;
        append_sound(&rom, &sound, rate_hz);
        header_add_file_constant(&writer, sound.path, "OFFSET", (long long)offset);
        header_add_file_constant(&writer, sound.path, "LENGTH", (long long)(rom.depth - offset));
        long name_hash = hash_non_ascii_file_name(sound.path);
        if (name_hash >= 0)
            header_add_file_constant(&writer, sound.path, "NAME_HASH", name_hash);
        seconds += (double)sound.frames_read / sound.info.samplerate;
        sound_close(&sound);
    }
    header_add_constant(&writer, "RATE_HZ", rate_hz);
    header_add_constant(&writer, "COUNT", sounds.count);
    rom_write(&writer, &rom);
    commit_outputs();

    print_summary(NULL, "%d sound%s, %.3f s at %ld Hz, %s", sounds.count,
                  sounds.count == 1 ? "" : "s", seconds, rate_hz, rom_describe(&writer, &rom));
    rom_free(&rom);
    path_list_free(&sounds);
    return EXIT_SUCCESS;
}
