#include "pipeline.h"

#include <SDL.h>
#include <stdlib.h>

#include "install_path.h"
#include "lib/allocate.h"

enum { ENTRIES_PER_THREAD = 2 };

// An entry of the ring buffer of pending frames.
struct entry {
    struct frame frame;
    SDL_atomic_t remaining_threads; // that have yet to run this frame
    SDL_sem *finished;
};

struct render_thread {
    struct pipeline *pipeline;
    struct machine *machine;
    SDL_Thread *thread;
    SDL_sem *submitted; // posted once for each frame, and once more to stop
};

struct pipeline {
    struct machine *caller_machine; // NULL if render threads exist and no audio is requested
    struct render_thread render_threads[MAX_RENDER_THREADS];
    int thread_count;
    unsigned result_mask;
    struct entry entries[ENTRIES_PER_THREAD * MAX_RENDER_THREADS];
    int entry_count;
    long long submitted_count, received_count;
    bool is_stopping;
};

static struct entry *get_entry(struct pipeline *pipeline, long long frame_number)
{
    return &pipeline->entries[frame_number % pipeline->entry_count];
}

static int run_render_thread(void *argument)
{
    struct render_thread *thread = argument;
    struct pipeline *pipeline = thread->pipeline;
    for (long long frame_number = 1; SDL_SemWait(thread->submitted) == 0 && !pipeline->is_stopping;
         frame_number++) {
        struct entry *entry = get_entry(pipeline, frame_number);
        if (thread == &pipeline->render_threads[frame_number % pipeline->thread_count])
            frame_simulate(&entry->frame, thread->machine, pipeline->result_mask & ~FRAME_AUDIO);
        else
            machine_run_frame(thread->machine, &entry->frame.controls, NULL, NULL);
        if (SDL_AtomicDecRef(&entry->remaining_threads))
            SDL_SemPost(entry->finished);
    }
    return 0;
}

static void *check_thread_object(void *thread_or_semaphore)
{
    if (!thread_or_semaphore)
        fail(NULL, 0, "cannot start a thread: %s; try --threads 1", SDL_GetError());
    return thread_or_semaphore;
}

struct pipeline *pipeline_create(const struct pipeline_options *options)
{
    struct pipeline *pipeline = allocate_array(1, sizeof *pipeline);
    const int thread_count = machine_needs_every_frame() ? 0 : options->render_thread_count;
    pipeline->thread_count = thread_count;
    pipeline->result_mask = options->result_mask;
    pipeline->entry_count = thread_count ? ENTRIES_PER_THREAD * thread_count : 1;
    for (int i = 0; i < pipeline->entry_count; i++) {
        pipeline->entries[i].frame.pixels = allocate_array(PIXEL_BUFFER_WORDS, sizeof(uint16_t));
        pipeline->entries[i].finished = check_thread_object(SDL_CreateSemaphore(0));
    }
    if (thread_count == 0 || options->result_mask & FRAME_AUDIO)
        pipeline->caller_machine =
            machine_create(create_model_in_rom_directory(), &options->machine);
    for (int i = 0; i < thread_count; i++) {
        struct render_thread *thread = &pipeline->render_threads[i];
        thread->pipeline = pipeline;
        thread->machine = machine_create(create_model_in_rom_directory(), &options->machine);
        thread->submitted = check_thread_object(SDL_CreateSemaphore(0));
        thread->thread = check_thread_object(SDL_CreateThread(run_render_thread, "render", thread));
    }
    return pipeline;
}

void pipeline_destroy(struct pipeline *pipeline)
{
    while (pipeline_count_pending(pipeline))
        pipeline_receive_frame(pipeline, NO_TIMEOUT);
    pipeline->is_stopping = true;
    for (int i = 0; i < pipeline->thread_count; i++) {
        struct render_thread *thread = &pipeline->render_threads[i];
        SDL_SemPost(thread->submitted);
        SDL_WaitThread(thread->thread, NULL);
        SDL_DestroySemaphore(thread->submitted);
        machine_destroy(thread->machine);
    }
    if (pipeline->caller_machine)
        machine_destroy(pipeline->caller_machine);
    for (int i = 0; i < pipeline->entry_count; i++) {
        SDL_DestroySemaphore(pipeline->entries[i].finished);
        free(pipeline->entries[i].frame.pixels);
    }
    free(pipeline);
}

int pipeline_count_pending(const struct pipeline *pipeline)
{
    return (int)(pipeline->submitted_count - pipeline->received_count);
}

bool pipeline_is_full(const struct pipeline *pipeline)
{
    return pipeline_count_pending(pipeline) == pipeline->entry_count;
}

bool pipeline_is_busy(const struct pipeline *pipeline)
{
    return pipeline_count_pending(pipeline) >= pipeline->thread_count;
}

const struct frame *pipeline_submit_frame(struct pipeline *pipeline,
                                          const struct controls *controls)
{
    struct entry *entry = get_entry(pipeline, ++pipeline->submitted_count);
    struct frame *frame = &entry->frame;
    frame_set_input(frame, pipeline->submitted_count, controls);
    if (pipeline->thread_count == 0) {
        frame_simulate(frame, pipeline->caller_machine, pipeline->result_mask);
        SDL_SemPost(entry->finished);
        return frame;
    }
    SDL_AtomicSet(&entry->remaining_threads, pipeline->thread_count);
    for (int i = 0; i < pipeline->thread_count; i++)
        SDL_SemPost(pipeline->render_threads[i].submitted);
    if (pipeline->result_mask & FRAME_AUDIO)
        machine_run_frame(pipeline->caller_machine, controls, NULL, &frame->audio);
    return frame;
}

const struct frame *pipeline_receive_frame(struct pipeline *pipeline, int timeout_ms)
{
    struct entry *entry = get_entry(pipeline, pipeline->received_count + 1);
    if (SDL_SemWaitTimeout(entry->finished,
                           timeout_ms == NO_TIMEOUT ? SDL_MUTEX_MAXWAIT : (Uint32)timeout_ms))
        return NULL;
    pipeline->received_count++;
    return &entry->frame;
}

const struct frame *pipeline_render_last_frame(struct pipeline *pipeline)
{
    if (pipeline->received_count == 0)
        return NULL;
    struct frame *frame = &get_entry(pipeline, pipeline->received_count)->frame;
    struct machine *machine =
        pipeline->caller_machine ? pipeline->caller_machine : pipeline->render_threads[0].machine;
    if (!frame->is_rendered)
        machine_render_last_frame(machine, frame->pixels);
    frame->is_rendered = true;
    return frame;
}
