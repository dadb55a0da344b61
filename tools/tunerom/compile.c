#include "compile.h"

#include "lib/report.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLE_HZ = 24000, TICK_SAMPLES = 64, TICK_HZ = SAMPLE_HZ / TICK_SAMPLES };
enum { MAX_TUNE_DEPTH = 2048, MAX_WAVES = 8 };
enum {
    PITCH = 0x0000,
    SHAPE = 0x4000,
    SAMPLE_ADDRESS = 0x6000,
    PLAY = 0x8000,
    JUMP = 0xc000,
    FADE = 0xe000
};
enum { END = JUMP, JUMP_MUSIC = 1 << 12, JUMP_FOLLOW = 1 << 11 };
enum { PHASE_PER_CYCLE = 65536, SAMPLES_PER_CYCLE = 8, SAMPLE_ADDRESS_UNIT = 4 };
enum { MAX_LEVEL = 63, FADE_UNITS = 256, MAX_FADE = 4095, MAX_SLIDE = 127, MAX_PLAY_TICKS = 255 };

// An exponential glide is approximated by linear segments of at most SLIDE_TICKS and one octave.
// Where its slope exceeds MAX_SLIDE, segments last STEEP_TICKS and each reloads the pitch.
enum { SLIDE_TICKS = 48, STEEP_TICKS = 4 };

// A voice keeps playing while it fetches its next words; twice as many samples at double speed.
enum { OVERRUN_SAMPLES = 24 };

enum { UNKNOWN = -1 };

struct compiler {
    const struct score *score;
    struct sound_roms roms;
    const struct wave *waves[MAX_WAVES];
    long line;
    int pitch, shape, fade; // the words that the voice holds already, or UNKNOWN
};

// One note, in the voice's units. Times are ticks from its start.
struct note_timing {
    const struct note *note;
    long ticks, attack_ticks, decay_ticks;
    double peak_level;
};

static void emit_word(struct compiler *compiler, int word)
{
    if (compiler->roms.tunes.depth == MAX_TUNE_DEPTH)
        fail(compiler->score->path, compiler->line, "the tunes exceed the limit of %d words",
             MAX_TUNE_DEPTH);
    rom_append_word(&compiler->roms.tunes, (uint64_t)word);
}

static void emit_if_changed(struct compiler *compiler, int *current_word, int word)
{
    if (*current_word != word)
        emit_word(compiler, word);
    *current_word = word;
}

static long get_minimum(long first, long second)
{
    return first < second ? first : second;
}

static long convert_ms_to_ticks(double ms)
{
    return lround(ms * TICK_HZ / 1000);
}

static void emit_play(struct compiler *compiler, long level, long ticks)
{
    emit_word(compiler, PLAY | (int)(level << 8 | (-ticks & 0xff)));
}

static void emit_rest(struct compiler *compiler, long ticks)
{
    bool may_be_rising =
        compiler->fade == UNKNOWN || (compiler->fade != FADE && !(compiler->fade & 0x1000));
    if (ticks > 0 && may_be_rising)
        emit_if_changed(compiler, &compiler->fade, FADE);
    for (; ticks > 0; ticks -= MAX_PLAY_TICKS)
        emit_play(compiler, 0, get_minimum(ticks, MAX_PLAY_TICKS));
}

// Returns the wave's index in the ROM, and appends it on first use.
static int intern_wave(struct compiler *compiler, const struct wave *wave)
{
    for (int i = 0; i < MAX_WAVES; i++) {
        if (!compiler->waves[i]) {
            compiler->waves[i] = wave;
            wave_append(&compiler->roms.waves, wave);
        }
        if (compiler->waves[i] == wave)
            return i;
    }
    fail(compiler->score->path, compiler->line, "\"%.40s\" is one wave too many: at most %d fit",
         wave->name, MAX_WAVES);
}

static double compute_pitch(const struct note_timing *timing, long tick)
{
    const struct note *note = timing->note;
    double hz = note->instrument->source == SOURCE_SAMPLE
                    ? (double)note->instrument->sample.rate_hz / SAMPLES_PER_CYCLE
                    : note->pitch.from_hz * pow(note->pitch.to_hz / note->pitch.from_hz,
                                                (double)tick / timing->ticks);
    return hz * PHASE_PER_CYCLE / SAMPLE_HZ;
}

static double compute_pitch_slope(const struct note_timing *timing, long start, long end)
{
    return (compute_pitch(timing, end) - compute_pitch(timing, start)) / (end - start);
}

static double compute_level(const struct note_timing *timing, long tick)
{
    if (tick < timing->attack_ticks)
        return timing->peak_level * tick / timing->attack_ticks;
    if (timing->decay_ticks == 0)
        return timing->peak_level;
    double decayed = (double)(tick - timing->attack_ticks) / timing->decay_ticks;
    return timing->peak_level * fmax(0, 1 - decayed);
}

// The level increment per tick. An attack is rounded down, so that it never exceeds the peak.
static int compute_fade(const struct note_timing *timing, long tick)
{
    double scaled_peak = timing->peak_level * FADE_UNITS;
    if (tick < timing->attack_ticks)
        return (int)fmin(MAX_FADE, scaled_peak / timing->attack_ticks);
    return timing->decay_ticks ? -(int)fmin(MAX_FADE, round(scaled_peak / timing->decay_ticks)) : 0;
}

static long get_start_address(struct sample sample)
{
    return (sample.offset + SAMPLE_ADDRESS_UNIT - 1) / SAMPLE_ADDRESS_UNIT;
}

// The longest duration that does not read into the next sample.
static long count_sample_ticks(struct sample sample)
{
    long length =
        sample.offset + sample.length - get_start_address(sample) * SAMPLE_ADDRESS_UNIT - 2;
    long pitch = lround((double)sample.rate_hz / SAMPLES_PER_CYCLE * PHASE_PER_CYCLE / SAMPLE_HZ);
    return (length * (PHASE_PER_CYCLE / SAMPLES_PER_CYCLE) / pitch - OVERRUN_SAMPLES) /
           TICK_SAMPLES;
}

// Plays the ticks from `start` to `end` of a note, over which pitch and level are linear.
static void emit_segment(struct compiler *compiler, const struct note_timing *timing, long start,
                         long end)
{
    const struct instrument *instrument = timing->note->instrument;
    long slide = lround(fmax(-MAX_SLIDE, fmin(MAX_SLIDE, compute_pitch_slope(timing, start, end))));
    int wave = instrument->wave ? intern_wave(compiler, instrument->wave) : 0;

    emit_if_changed(compiler, &compiler->pitch, PITCH | (int)lround(compute_pitch(timing, start)));
    emit_if_changed(compiler, &compiler->fade, FADE | (compute_fade(timing, start) & 0x1fff));
    emit_if_changed(compiler, &compiler->shape,
                    SHAPE | (int)instrument->source << 11 | wave << 8 | (int)(slide & 0xff));
    if (instrument->source == SOURCE_SAMPLE && start == 0)
        emit_word(compiler, SAMPLE_ADDRESS | (int)get_start_address(instrument->sample));
    double level = compute_level(timing, start);
    emit_play(compiler, start < timing->attack_ticks ? (long)level : lround(level), end - start);
    if (slide != 0)
        compiler->pitch = UNKNOWN;
}

static long get_max_segment_ticks(const struct note_timing *timing)
{
    struct pitch pitch = timing->note->pitch;
    if (pitch.from_hz == pitch.to_hz)
        return MAX_PLAY_TICKS;
    double octaves = ceil(fabs(log2(pitch.to_hz / pitch.from_hz)));
    return (long)fmin(SLIDE_TICKS, ceil(timing->ticks / octaves));
}

// With `plays_to_end`, a sample is not cut off after `ticks`.
static void emit_note(struct compiler *compiler, const struct note *note, long ticks,
                      bool plays_to_end)
{
    const struct instrument *instrument = note->instrument;
    struct note_timing timing = { note, ticks, convert_ms_to_ticks(instrument->attack_ms),
                                  convert_ms_to_ticks(instrument->decay_ms),
                                  round(instrument->volume_percent * MAX_LEVEL / 100.0) };
    if (instrument->decay_ms > 0 && timing.decay_ticks == 0)
        timing.decay_ticks = 1;
    if (instrument->source == SOURCE_SAMPLE) {
        timing.ticks =
            get_minimum(count_sample_ticks(instrument->sample), plays_to_end ? LONG_MAX : ticks);
        if (timing.ticks < 1)
            fail(compiler->score->path, compiler->line,
                 "the sample of \"%.40s\" is too short to play", instrument->name);
    }

    long max_segment_ticks = get_max_segment_ticks(&timing);
    for (long start = 0, end; start < timing.ticks; start = end) {
        end = get_minimum(start + max_segment_ticks, timing.ticks);
        if (start < timing.attack_ticks)
            end = get_minimum(end, timing.attack_ticks);
        if (fabs(compute_pitch_slope(&timing, start, end)) > MAX_SLIDE)
            end = get_minimum(end, start + STEEP_TICKS);
        emit_segment(compiler, &timing, start, end);
    }
    emit_rest(compiler, ticks - timing.ticks);
}

// Returns the jump that enters the part.
static int emit_part(struct compiler *compiler, const struct cue *cue, const struct part *part)
{
    int entry = JUMP | (cue->is_music ? JUMP_MUSIC : 0) |
                (part->follows_game_pitch ? JUMP_FOLLOW : 0) | (int)compiler->roms.tunes.depth;
    // An integer number of ticks per step, so that independently looping parts never drift apart.
    long step_ticks = convert_ms_to_ticks(cue->step_ms);
    compiler->pitch = compiler->shape = compiler->fade = UNKNOWN;

    for (int i = 0; i < part->note_count; i++) {
        const struct note *note = &part->notes[i];
        compiler->line = note->line;
        if (note->instrument)
            emit_note(compiler, note, note->steps * step_ticks,
                      i == part->note_count - 1 && !cue->loops);
        else
            emit_rest(compiler, note->steps * step_ticks);
    }
    emit_word(compiler, cue->loops ? entry : END);
    return entry;
}

int count_cue_voices(const struct cue *cue)
{
    return cue->part_count ? cue->part_count : 1;
}

struct sound_roms compile_score(const struct score *score)
{
    struct compiler compiler = { .score = score, .roms = { rom_create(16, 0), rom_create(8, 0) } };

    // Word 0 is the jump target that ends a voice. The table of jumps to each part follows.
    emit_word(&compiler, END);
    for (int i = 0; i < score->cue_count; i++)
        for (int voice = 0; voice < count_cue_voices(&score->cues[i]); voice++)
            emit_word(&compiler, END);

    size_t address = 1;
    for (const struct cue *cue = score->cues; cue < score->cues + score->cue_count; cue++) {
        for (int i = 0; i < cue->part_count; i++) {
            int entry = emit_part(&compiler, cue, &cue->parts[i]);
            rom_set_field(&compiler.roms.tunes, address + i, 0, 16, (uint32_t)entry);
        }
        address += count_cue_voices(cue);
    }
    if (compiler.roms.waves.depth == 0) // a ROM cannot be empty
        intern_wave(&compiler, find_built_in_wave("sine"));
    return compiler.roms;
}
