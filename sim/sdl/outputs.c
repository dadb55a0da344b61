#include "outputs.h"

#include <errno.h>
#include <signal.h>
#include <sndfile.h>
#include <stb_image_write.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/report.h"
#include "output_conflicts.h"
#include "recorder.h"
#include "sim/core/trace.h"

// A WAV header holds the file's size in 32 bits.
static const long long MAX_WAV_SAMPLES = (UINT32_MAX - 44LL) / 2;

// In the order of the commit: if any other output fails, the previous recording stays.
enum { WAVEFORM, SCREENSHOT, TRACE, VIDEO, WAV, RECORD, OUTPUT_COUNT };

static struct output_file files[OUTPUT_COUNT];
static struct recorder *recorder;
static SNDFILE *wav;
static long long wav_sample_count;
static atomic_bool has_started_frame;
static bool is_waveform_corrupt;

static bool is_write_error(int error)
{
    return error == ENOSPC || error == EDQUOT || error == EFBIG || error == EIO;
}

// The exit handler of fail(). It may run on a render thread.
static void abort_outputs(int exit_status)
{
    if (recorder)
        recorder_abort(recorder);
    if (files[WAVEFORM].path && has_started_frame && !is_waveform_corrupt) {
        errno = 0;
        model_close_all_waveforms();
        is_waveform_corrupt = is_write_error(errno);
    }
    for (int index = 0; index < OUTPUT_COUNT; index++) {
        bool is_unusable = index == SCREENSHOT || (index == WAVEFORM && is_waveform_corrupt);
        output_file_abort(&files[index], has_started_frame && !is_unusable);
    }
    fflush(stdout);     // the game's last $display
    _Exit(exit_status); // exit() would destroy objects that other threads still use
}

static bool is_recording_file(const char *path)
{
    char start[256] = "";
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    size_t length = fread(start, 1, sizeof start - 1, stream);
    fclose(stream);
    return length > 0 && has_recording_signature(start);
}

static void claim_output(int index, const char *option, const char *path, unsigned flags,
                         const struct stat *script_status)
{
    if (!path)
        return;
    struct output_file *file = &files[index];
    *file = (struct output_file){ .option = option, .path = path, .flags = flags };
    output_file_claim(file);
    check_output_against_inputs(file, script_status);
    check_output_against_redirections(file);
    for (const struct output_file *other = files; other < files + OUTPUT_COUNT; other++)
        if (other != file && other->path)
            check_output_against_output(file, other);
    // No inode shows that a recording is the source of a piped script.
    if (!file->is_stream && is_recording_file(file->target_path))
        file->flags |= OUTPUT_BACKUP;
}

void outputs_claim(const struct options *options, const struct stat *script_status)
{
    // A closed pipe and a file size limit become failed writes.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    set_exit_handler(abort_outputs);
    claim_output(RECORD, "--record", options->record_path, OUTPUT_BACKUP, script_status);
    claim_output(TRACE, "--trace", options->trace_path, OUTPUT_OVERWRITE, script_status);
    claim_output(VIDEO, "--video", options->video_path, 0, script_status);
    claim_output(SCREENSHOT, "--shot", options->screenshot_path, 0, script_status);
    claim_output(WAV, "--wav", options->wav_path, OUTPUT_SEEKS, script_status);
    claim_output(WAVEFORM, "--wave", options->waveform_path, OUTPUT_BY_PATH, script_status);

    // A game's $display would corrupt any format but the trace's lines.
    for (int index = 0; index < OUTPUT_COUNT; index++)
        if (index != TRACE && files[index].path && !S_ISCHR(files[index].status.st_mode) &&
            is_output_on_descriptor(&files[index], STDOUT_FILENO))
            dup2(STDERR_FILENO, STDOUT_FILENO);
}

// False if that output is not requested.
static bool open_output(int index)
{
    if (files[index].path)
        output_file_open(&files[index]);
    return files[index].path != NULL;
}

const char *outputs_open_waveform(void)
{
    return open_output(WAVEFORM) ? files[WAVEFORM].temporary_path : NULL;
}

static void open_wav(void)
{
    SF_INFO format = { .samplerate = SAMPLE_HZ,
                       .channels = 1,
                       .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
    wav = sf_open_fd(files[WAV].descriptor, SFM_WRITE, &format, SF_FALSE);
    if (!wav)
        fail(files[WAV].path, 0, "%s", sf_strerror(NULL));
    sf_command(wav, SFC_SET_UPDATE_HEADER_AUTO, NULL, SF_TRUE); // valid even if the run fails
}

// A script that opens several FIFOs depends on this order.
void outputs_open(const struct game_identity *identity)
{
    open_output(TRACE);
    open_output(VIDEO);
    if (open_output(RECORD))
        recorder = recorder_create(&files[RECORD], identity);
    if (open_output(WAV))
        open_wav();
}

void outputs_add_controls(const struct controls *controls)
{
    has_started_frame = true;
    if (recorder)
        recorder_add_frame(recorder, controls);
}

// The result is valid until the next call.
static const uint8_t *convert_to_rgb888(const struct frame *frame)
{
    static uint8_t bytes[MAX_WIDTH * MAX_HEIGHT * 3];
    uint8_t *next = bytes;
    for (int i = 0, count = frame->mode->width * frame->mode->height; i < count; i++) {
        unsigned rgb = frame->pixels[i];
        *next++ = (rgb >> 8) * 0x11;
        *next++ = (rgb >> 4 & 15) * 0x11;
        *next++ = (rgb & 15) * 0x11;
    }
    return bytes;
}

static void write_ppm(const struct frame *frame)
{
    const struct video_mode *mode = frame->mode;
    char header[32];
    int length = snprintf(header, sizeof header, "P6\n%d %d\n255\n", mode->width, mode->height);
    output_file_write(&files[VIDEO], header, length);
    output_file_write(&files[VIDEO], convert_to_rgb888(frame),
                      (size_t)mode->width * mode->height * 3);
}

static void write_samples(const struct audio_block *audio)
{
    wav_sample_count += audio->sample_count;
    if (wav_sample_count > MAX_WAV_SAMPLES)
        fail(files[WAV].path, 0, "a WAV file holds at most %lld samples", MAX_WAV_SAMPLES);
    if (sf_write_short(wav, audio->samples, audio->sample_count) != audio->sample_count)
        fail(files[WAV].path, 0, "%s", sf_strerror(wav));
}

static void append_to_trace(const struct frame *frame)
{
    char *line;
    size_t length;
    FILE *buffer = open_memstream(&line, &length);
    if (buffer)
        write_trace_line(buffer, frame);
    if (!buffer || fclose(buffer) != 0)
        fail(NULL, 0, "out of memory");
    fflush(stdout); // a frame's $display lines precede its trace line
    output_file_write(&files[TRACE], line, length);
    free(line);
}

void outputs_add_frame(const struct frame *frame)
{
    if (wav)
        write_samples(&frame->audio);
    // The trace line comes first: its `crc` tells a reader of both whether a PPM image follows.
    if (files[TRACE].path)
        append_to_trace(frame);
    if (files[VIDEO].path && frame->is_rendered)
        write_ppm(frame);
}

static void write_png_bytes(void *file, void *bytes, int byte_count)
{
    output_file_write(file, bytes, byte_count);
}

void outputs_write_screenshot(const struct frame *frame)
{
    open_output(SCREENSHOT);
    if (!stbi_write_png_to_func(write_png_bytes, &files[SCREENSHOT], frame->mode->width,
                                frame->mode->height, 3, convert_to_rgb888(frame), 0))
        fail(NULL, 0, "out of memory");
}

void outputs_check_waveform_errno(void)
{
    if (!files[WAVEFORM].path || !is_write_error(errno))
        return;
    is_waveform_corrupt = true;
    output_file_fail(&files[WAVEFORM]);
}

void outputs_commit(void)
{
    if (recorder)
        recorder_close(recorder);
    recorder = NULL;
    int wav_error = wav ? sf_close(wav) : 0;
    if (wav_error)
        fail(files[WAV].path, 0, "%s", sf_error_number(wav_error));
    for (int index = 0; index < OUTPUT_COUNT; index++)
        if (files[index].path)
            output_file_close(&files[index]);
    for (int index = 0; index < OUTPUT_COUNT; index++)
        if (files[index].path)
            output_file_commit(&files[index]);
}
