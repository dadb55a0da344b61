#include "score.h"

#include "lib/parse.h"
#include "lib/report.h"
#include "tokenizer.h"

#include <math.h>
#include <string.h>

enum { MIN_HZ = 20, MAX_TONE_HZ = 5000, MAX_NOISE_HZ = 2900, MAX_MS = 10000, MIN_STEP_MS = 5 };

struct parser {
    struct score *score;
    const struct samples *samples;
    long line;
    char *remaining_text;                // of the line
    struct cue *cue;                     // the one being parsed, or NULL
    struct part *part;                   // likewise
    const struct instrument *instrument; // that plays the part's next note
};

#define FAIL(parser, ...) fail((parser)->score->path, (parser)->line, __VA_ARGS__)

static char *expect_token(struct parser *parser, const char *previous_token, const char *expected)
{
    char *token = next_token(&parser->remaining_text);
    if (!token)
        FAIL(parser, "\"%.40s\" must be followed by %s", previous_token, expected);
    return token;
}

static const char *parse_name(struct parser *parser, const char *keyword)
{
    const char *name = expect_token(parser, keyword, "a name");
    if (!is_identifier(name))
        FAIL(parser, "\"%.40s\" cannot be a name: use a letter, then letters, digits and _", name);
    return name;
}

static double parse_setting(struct parser *parser, const char *setting, const char *unit, int min,
                            int max)
{
    const char *token = expect_token(parser, setting, "a number");
    double number = 0;
    if (!parse_quantity(token, unit, &number) || number < min || number > max)
        FAIL(parser, "%s is \"%.40s\"; it must be %d to %d %s", setting, token, min, max, unit);
    return number;
}

// C4, or the glide C4>G4.
static bool parse_pitch(char *token, struct pitch *pitch)
{
    char *arrow = strchr(token, '>');
    if (arrow)
        *arrow = '\0';
    bool valid = parse_frequency(token, &pitch->from_hz) &&
                 parse_frequency(arrow ? arrow + 1 : token, &pitch->to_hz);
    if (arrow)
        *arrow = '>';
    return valid;
}

static void check_pitch(const struct parser *parser, enum source source, struct pitch pitch)
{
    int max_hz = source == SOURCE_NOISE ? MAX_NOISE_HZ : MAX_TONE_HZ;
    double low_hz = fmin(pitch.from_hz, pitch.to_hz), high_hz = fmax(pitch.from_hz, pitch.to_hz);
    if (source == SOURCE_SAMPLE)
        FAIL(parser, "a sample plays at its own pitch, and takes no note");
    if (low_hz < MIN_HZ || high_hz > max_hz)
        FAIL(parser, "a note of %.5g Hz; %s spans %d to %d Hz", low_hz < MIN_HZ ? low_hz : high_hz,
             source == SOURCE_NOISE ? "noise" : "a wave", MIN_HZ, max_hz);
}

static const struct wave *find_wave(const struct score *score, const char *name)
{
    for (int i = 0; i < score->wave_count; i++)
        if (equals_ignoring_case(name, score->waves[i].name))
            return &score->waves[i];
    return find_built_in_wave(name);
}

static const struct instrument *find_instrument(const struct score *score, const char *name)
{
    for (int i = 0; i < score->instrument_count; i++)
        if (equals_ignoring_case(name, score->instruments[i].name))
            return &score->instruments[i];
    return NULL;
}

static void parse_wave(struct parser *parser)
{
    struct score *score = parser->score;
    struct wave wave = { .name = parse_name(parser, "wave") };
    if (find_wave(score, wave.name) || equals_ignoring_case(wave.name, "noise") ||
        equals_ignoring_case(wave.name, "sample"))
        FAIL(parser, "the name \"%.40s\" is already in use", wave.name);

    double max_amplitude = 0;
    int count = 0;
    for (const char *token; (token = next_token(&parser->remaining_text)); count++) {
        double amplitude = 0;
        if (count == MAX_HARMONICS)
            FAIL(parser, "a wave has at most %d harmonics", MAX_HARMONICS);
        if (!parse_quantity(token + (*token == '-'), "%", &amplitude) || amplitude > 100)
            FAIL(parser, "a harmonic is \"%.40s\"; it must be -100 to 100", token);
        wave.harmonics[count] = *token == '-' ? -amplitude : amplitude;
        max_amplitude = fmax(max_amplitude, amplitude);
    }
    if (max_amplitude < 0.01)
        FAIL(parser, "the wave is silent: list its harmonics, such as 100 0 30");
    if (score->wave_count == MAX_NAMED_WAVES)
        FAIL(parser, "more than %d waves", MAX_NAMED_WAVES);
    score->waves[score->wave_count++] = wave;
}

static void parse_source(struct parser *parser, struct instrument *instrument)
{
    const char *token = expect_token(parser, instrument->name, "a wave, noise or sample=FILE");
    if (equals_ignoring_case(token, "noise")) {
        instrument->source = SOURCE_NOISE;
    } else if (equals_ignoring_case(token, "sample")) {
        instrument->source = SOURCE_SAMPLE;
        if (samples_find_prefix(parser->samples, &parser->remaining_text, &instrument->sample))
            return;
        const char *file = expect_token(parser, token, "the name of a file");
        if (!samples_find(parser->samples, file, &instrument->sample))
            FAIL(parser, "\"%.40s\" is not among the sounds that wav2rom converted (--samples)",
                 file);
    } else {
        instrument->wave = find_wave(parser->score, token);
        if (!instrument->wave)
            FAIL(parser,
                 "\"%.40s\" is not sine, triangle, square, pulse, saw, noise, sample, or a wave "
                 "from a line above",
                 token);
    }
}

static void parse_instrument(struct parser *parser)
{
    struct score *score = parser->score;
    struct instrument instrument = { .name = parse_name(parser, "instrument"),
                                     .volume_percent = 50 };
    double hz = 0;
    if (find_instrument(score, instrument.name) || equals_ignoring_case(instrument.name, "follow"))
        FAIL(parser, "the name \"%.40s\" is already in use", instrument.name);
    if (parse_frequency(instrument.name, &hz))
        FAIL(parser, "\"%s\" is a note, and cannot name an instrument", instrument.name);
    parse_source(parser, &instrument);

    for (const char *token; (token = next_token(&parser->remaining_text));) {
        if (equals_ignoring_case(token, "volume")) {
            instrument.volume_percent = lround(parse_setting(parser, token, "%", 0, 100));
        } else if (equals_ignoring_case(token, "attack")) {
            instrument.attack_ms = lround(parse_setting(parser, token, "ms", 0, MAX_MS));
        } else if (equals_ignoring_case(token, "decay")) {
            instrument.decay_ms = lround(parse_setting(parser, token, "ms", 0, MAX_MS));
        } else if (equals_ignoring_case(token, "note")) {
            char *note = expect_token(parser, token, "a note");
            if (!parse_pitch(note, &instrument.fixed_pitch))
                FAIL(parser, "\"%.40s\" is not a note, such as C4, F#5, 440Hz or C4>G4", note);
            check_pitch(parser, instrument.source, instrument.fixed_pitch);
        } else {
            FAIL(parser, "\"%.40s\" is not volume, attack, decay or note", token);
        }
    }
    if (score->instrument_count == MAX_INSTRUMENTS)
        FAIL(parser, "more than %d instruments", MAX_INSTRUMENTS);
    score->instruments[score->instrument_count++] = instrument;
}

static void parse_cue(struct parser *parser, const char *keyword)
{
    struct score *score = parser->score;
    struct cue cue = { .name = parse_name(parser, keyword),
                       .is_music = equals_ignoring_case(keyword, "music"),
                       .step_ms = 125,
                       .line = parser->line };
    for (int i = 0; i < score->cue_count; i++)
        if (equals_ignoring_case(cue.name, score->cues[i].name))
            FAIL(parser, "line %ld already has a cue \"%.40s\"", score->cues[i].line, cue.name);

    for (const char *token; (token = next_token(&parser->remaining_text));) {
        if (equals_ignoring_case(token, "step"))
            cue.step_ms = parse_setting(parser, token, "ms", MIN_STEP_MS, MAX_MS);
        else if (equals_ignoring_case(token, "tempo")) // four steps to a beat
            cue.step_ms = 60000 / (4 * parse_setting(parser, token, "bpm", 10, 1000));
        else if (equals_ignoring_case(token, "loop"))
            cue.loops = true;
        else
            FAIL(parser, "\"%.40s\" is not step, tempo or loop; notes go on a `part` line", token);
    }
    if (cue.loops && !cue.is_music)
        FAIL(parser, "an effect cannot loop, because it cannot be stopped: make it music");
    if (score->cue_count == MAX_CUES)
        FAIL(parser, "more than %d cues", MAX_CUES);
    parser->cue = &score->cues[score->cue_count++];
    *parser->cue = cue;
}

static void add_note(struct parser *parser, const struct instrument *instrument, struct pitch pitch)
{
    struct score *score = parser->score;
    if (score->note_count == MAX_NOTES)
        FAIL(parser, "more than %d notes", MAX_NOTES);
    score->notes[score->note_count++] = (struct note){ instrument, pitch, 1, parser->line };
    parser->part->note_count++;
}

static void parse_step(struct parser *parser, char *token)
{
    struct score *score = parser->score;
    struct note *last = parser->part->note_count ? &score->notes[score->note_count - 1] : NULL;
    const struct instrument *instrument = find_instrument(score, token);
    struct pitch pitch = { 0 };

    if (equals_ignoring_case(token, "-")) {
        if (!last)
            FAIL(parser, "\"-\" holds the note before it, and there is none");
        last->steps++;
    } else if (equals_ignoring_case(token, ".")) {
        if (last && !last->instrument)
            last->steps++;
        else
            add_note(parser, NULL, pitch);
    } else if (equals_ignoring_case(token, "follow")) {
        parser->part->follows_game_pitch = true;
    } else if (instrument &&
               (instrument->source == SOURCE_SAMPLE || instrument->fixed_pitch.from_hz > 0)) {
        add_note(parser, instrument, instrument->fixed_pitch);
    } else if (instrument) {
        parser->instrument = instrument;
    } else if (parse_pitch(token, &pitch)) {
        if (!parser->instrument)
            FAIL(parser, "name an instrument before the note %.40s", token);
        check_pitch(parser, parser->instrument->source, pitch);
        add_note(parser, parser->instrument, pitch);
    } else {
        FAIL(parser,
             "\"%.40s\" is not a note (C4, F#5, 440Hz, C4>G4), a hold (-), a rest (.) or an "
             "instrument from a line above",
             token);
    }
}

static void parse_steps(struct parser *parser)
{
    if (!parser->part)
        FAIL(parser, "a line that starts with | continues a `part`, and there is none");
    for (char *token; (token = next_token(&parser->remaining_text));)
        parse_step(parser, token);
}

static void parse_part(struct parser *parser)
{
    struct cue *cue = parser->cue;
    if (!cue)
        FAIL(parser, "a part belongs under an `effect` or `music` line");
    if (cue->part_count == MAX_PARTS)
        FAIL(parser, "a cue has at most %d parts", MAX_PARTS);
    parser->part = &cue->parts[cue->part_count++];
    *parser->part = (struct part){ .notes = parser->score->notes + parser->score->note_count,
                                   .line = parser->line };
    parser->instrument = NULL;
    parse_steps(parser);
}

static void parse_line(struct parser *parser)
{
    if (*parser->remaining_text == '|') {
        parse_steps(parser);
        return;
    }
    const char *keyword = next_token(&parser->remaining_text);
    if (!keyword)
        return;
    parser->part = NULL;
    if (equals_ignoring_case(keyword, "wave"))
        parse_wave(parser);
    else if (equals_ignoring_case(keyword, "instrument"))
        parse_instrument(parser);
    else if (equals_ignoring_case(keyword, "effect") || equals_ignoring_case(keyword, "music"))
        parse_cue(parser, keyword);
    else if (equals_ignoring_case(keyword, "part"))
        parse_part(parser);
    else
        FAIL(parser,
             "a line starts with wave, instrument, effect, music, part, | or # (a comment), "
             "not \"%.40s\"",
             keyword);
}

static void check_cue(const char *path, const struct cue *cue)
{
    if (!cue->is_music && cue->part_count == 0)
        fail(path, cue->line, "the effect \"%.40s\" has no part", cue->name);
    for (int i = 0; i < cue->part_count; i++)
        if (cue->parts[i].note_count == 0)
            fail(path, cue->parts[i].line, "the part has no notes");
}

void score_read(struct score *score, struct text_file *text, const struct samples *samples)
{
    struct parser parser = { .score = score, .samples = samples };
    score->path = text->path;
    for (char *line; (line = text_file_next_line(text));) {
        parser.line = text->line_number;
        parser.remaining_text = trim_whitespace(line);
        parse_line(&parser);
    }
    if (score->cue_count == 0)
        fail(score->path, 0, "the file has no `effect` or `music` line");
    for (int i = 0; i < score->cue_count; i++)
        check_cue(score->path, &score->cues[i]);
}
