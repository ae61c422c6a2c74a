#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MAX_THREADS = 256 };

typedef struct {
    void (*task)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Work;

static void *work_on(void *shared)
{
    Work *work = shared;

    for (size_t index = work->next++; index < work->count; index = work->next++)
        work->task(work->context, index);
    return NULL;
}

void parallel_for(int jobs, size_t count, void (*task)(void *context, size_t index), void *context)
{
    Work work = {.task = task, .context = context, .count = count};
    pthread_t threads[MAX_THREADS];
    int started = 0;

    /* The caller works too, so a thread that cannot start only costs time. */
    while (started + 1 < jobs && (size_t)started + 1 < count && started < MAX_THREADS &&
           pthread_create(&threads[started], NULL, work_on, &work) == 0)
        started++;
    work_on(&work);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

int count_processors(void)
{
    cpu_set_t allowed;

    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
