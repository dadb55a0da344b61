// tunerom: a game's music and effects, from text to the ROMs that rtl/audio plays.
#include "common/rom_writer.h"
#include "common/tool_options.h"
#include "compile.h"
#include "lib/allocate.h"
#include "lib/files.h"
#include "lib/report.h"

#include <stdlib.h>

static const char HELP[] =
    "Usage: tunerom SOUNDS.txt [options]\n"
    "Compiles music and effects into the tune ROM of gatecade's sound engine. For example:\n"
    "\n"
    "  instrument bell sine volume=60 decay=300\n"
    "  effect coin step=70\n"
    "    part bell B5 E6 - - -\n"
    "\n"
    "docs/sound.md describes the whole format. At most 16 cues, 8 waves and 2048 words.\n"
    "\n"
    "  --waves              write the wave ROM that goes with it instead\n"
    "  --samples FILE.vh    the --header that wav2rom wrote for the recorded sounds\n"
    "\n" ROM_HELP;

static void add_cue_constants(struct rom_writer *writer, const struct score *score)
{
    long long music_mask = 0, part_counts[2] = { 0 }; // 4 bits per cue
    for (int i = 0; i < score->cue_count; i++) {
        const struct cue *cue = &score->cues[i];
        music_mask |= (long long)cue->is_music << i;
        part_counts[i / 8] |= (long long)count_cue_voices(cue) << 4 * (i % 8);

        char *name = format_string("CUE_%s", cue->name);
        header_add_constant(writer, name, i);
        free(name);
    }
    header_add_constant(writer, "CUES", score->cue_count);
    header_add_constant(writer, "MUSIC", music_mask);
    header_add_constant(writer, "PARTS_LOW", part_counts[0]);
    header_add_constant(writer, "PARTS_HIGH", part_counts[1]);
}

int main(int argc, char **argv)
{
    struct rom_writer writer = { 0 };
    const char *samples_path = NULL;
    bool waves = false;
    struct operands operands =
        parse_tool_options(argc, argv, "tunerom", HELP,
                           (struct option_spec[]){ { "waves", .flag = &waves },
                                                   { "samples", .text = &samples_path },
                                                   ROM_OPTIONS(writer),
                                                   { 0 } });
    if (operands.count != 1)
        fail_usage("expected one sounds file");
    rom_writer_validate_options(&writer);

    static struct score score;
    struct samples samples = samples_open(samples_path);
    struct text_file text = text_file_load(operands.values[0]);
    score_read(&score, &text, &samples);
    struct sound_roms roms = compile_score(&score);

    add_cue_constants(&writer, &score);
    header_add_constant(&writer, "WAVE_DEPTH", (long long)roms.waves.depth);
    header_add_constant(&writer, "SAMPLE_DEPTH", samples.depth);
    const struct rom *rom = waves ? &roms.waves : &roms.tunes;
    rom_write(&writer, rom);
    commit_outputs();
    print_summary(operands.values[0], "%d cues, %s: %s", score.cue_count, waves ? "waves" : "tunes",
                  rom_describe(&writer, rom));

    rom_free(&roms.tunes);
    rom_free(&roms.waves);
    text_file_free(&text);
    samples_close(&samples);
    return 0;
}
