#include "hsa/copies.h"

#include "hsa/signals.h"

#include <pthread.h>
#include <stdlib.h>

enum { ENGINES = HSA_AMD_SDMA_ENGINE_0 | HSA_AMD_SDMA_ENGINE_1 };

typedef struct Job {
    struct Job *next;
    Copy copy;
    hsa_signal_t done;
    uint32_t count; /* of the signals that have not been seen at 0 yet */
    hsa_signal_t after[];
} Job;

/* Under the signals' lock. */
static Job *jobs, **jobs_end = &jobs;

static bool is_ready(Job *job)
{
    while (job->count && hsa_signal_load_relaxed(job->after[job->count - 1]) == 0)
        job->count--;
    return job->count == 0;
}

static Job *take_ready_job(void)
{
    for (Job **link = &jobs; *link; link = &(*link)->next) {
        Job *job = *link;

        if (is_ready(job)) {
            *link = job->next;
            if (!*link)
                jobs_end = link;
            return job;
        }
    }
    return NULL;
}

static char *row(const hsa_pitched_ptr_t *memory, size_t y, size_t z)
{
    return (char *)memory->base + z * memory->slice + y * memory->pitch;
}

static void *run_engine(void *unused)
{
    for (;;) {
        Job *job;

        lock_signals();
        while (!(job = take_ready_job()))
            doze();
        unlock_signals();

        const uint64_t start = now();
        const Copy *copy = &job->copy;

        for (size_t z = 0; z < copy->depth; z++)
            for (size_t y = 0; y < copy->height; y++)
                memmove(row(&copy->to, y, z), row(&copy->from, y, z), copy->width);
        complete_signal(job->done, start);
        free(job);
    }
    return unused;
}

static void start_engine(void)
{
    start_thread(run_engine, NULL);
}

hsa_status_t queue_copy(Copy copy, uint32_t count, const hsa_signal_t *after, hsa_signal_t done)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Job *job = allocate(sizeof *job + count * sizeof *after);

    refuse_if_forked();
    pthread_once(&once, start_engine);
    *job = (Job){.copy = copy, .done = done, .count = count};
    for (uint32_t i = 0; i < count; i++)
        job->after[i] = after[i];
    lock_signals();
    *jobs_end = job;
    jobs_end = &job->next;
    unlock_signals();
    announce_signals();
    return OK;
}

hsa_status_t hsa_memory_copy(void *dst, const void *src, size_t size)
{
    memmove(dst, src, size);
    return OK;
}

hsa_status_t hsa_amd_memory_async_copy(void *dst, hsa_agent_t dst_agent, const void *src,
                                       hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
                                       const hsa_signal_t *dep_signals,
                                       hsa_signal_t completion_signal)
{
    Copy copy = {{.base = dst}, {.base = (void *)src}, size, 1, 1};

    (void)dst_agent, (void)src_agent;
    return queue_copy(copy, num_dep_signals, dep_signals, completion_signal);
}

hsa_status_t
hsa_amd_memory_async_copy_on_engine(void *dst, hsa_agent_t dst_agent, const void *src,
                                    hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
                                    const hsa_signal_t *dep_signals, hsa_signal_t completion_signal,
                                    hsa_amd_sdma_engine_id_t engine_id, bool force_copy_on_sdma)
{
    (void)engine_id, (void)force_copy_on_sdma;
    return hsa_amd_memory_async_copy(dst, dst_agent, src, src_agent, size, num_dep_signals,
                                     dep_signals, completion_signal);
}

static hsa_pitched_ptr_t moved(const hsa_pitched_ptr_t *memory, const hsa_dim3_t *offset)
{
    return (hsa_pitched_ptr_t){row(memory, offset->y, offset->z) + offset->x, memory->pitch,
                               memory->slice};
}

hsa_status_t
hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t *dst, const hsa_dim3_t *dst_offset,
                               const hsa_pitched_ptr_t *src, const hsa_dim3_t *src_offset,
                               const hsa_dim3_t *range, hsa_agent_t copy_agent,
                               hsa_amd_copy_direction_t dir, uint32_t num_dep_signals,
                               const hsa_signal_t *dep_signals, hsa_signal_t completion_signal)
{
    Copy copy = {moved(dst, dst_offset), moved(src, src_offset), range->x, range->y, range->z};

    (void)copy_agent, (void)dir;
    return queue_copy(copy, num_dep_signals, dep_signals, completion_signal);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t dst_agent, hsa_agent_t src_agent,
                                               uint32_t *engine_ids_mask)
{
    (void)dst_agent, (void)src_agent;
    *engine_ids_mask = ENGINES;
    return OK;
}

hsa_status_t hsa_amd_memory_get_preferred_copy_engine(hsa_agent_t dst_agent, hsa_agent_t src_agent,
                                                      uint32_t *recommended_ids_mask)
{
    return hsa_amd_memory_copy_engine_status(dst_agent, src_agent, recommended_ids_mask);
}
