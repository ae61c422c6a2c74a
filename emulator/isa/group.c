/* Workgroups: how their wavefronts start (LLVM's AMDGPUUsage, "Initial Kernel Execution State"),
 * meet at the barrier, and end. */
#include "rows.h"

#include <stdlib.h>
#include <string.h>

/* Waves are large and launches are many, so ended ones are kept, up to a number. */
enum { MAX_SPARE_WAVES = 512 };
static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static Wave *spare_waves;
static unsigned spare_count;

static Wave *take_wave(void)
{
    pthread_mutex_lock(&spare_lock);
    Wave *wave = spare_waves;
    if (wave) {
        spare_waves = wave->next_free;
        spare_count--;
    }
    pthread_mutex_unlock(&spare_lock);
    return wave ? wave : allocate_aligned(sizeof *wave);
}

static void release_wave(Wave *wave)
{
    free(wave->watch);
    free(wave->scratch);
    pthread_mutex_lock(&spare_lock);
    bool kept = spare_count < MAX_SPARE_WAVES;
    if (kept) {
        wave->next_free = spare_waves;
        spare_waves = wave;
        spare_count++;
    }
    pthread_mutex_unlock(&spare_lock);
    if (!kept)
        free(wave);
}

VECTORISED static void fill_with_garbage(void *memory, size_t bytes)
{
    uint32_t *words = memory;
    for (size_t n = 0; n < bytes / 4; n++)
        words[n] = GARBAGE;
}

void grow_stack(Wave *wave, uint32_t bytes)
{
    /* An odd number of cache lines keeps the lanes out of each other's cache sets. */
    uint32_t size = MOST(bytes, wave->scratch_bytes + wave->scratch_bytes / 2);
    size = LEAST(((size + 63) & ~63U) | 64, wave->launch->stack_bytes);
    uint8_t *grown = allocate_aligned((size_t)size * wave->lanes);
    fill_with_garbage(grown, (size_t)size * wave->lanes);
    for (size_t lane = 0; wave->scratch && lane < wave->lanes; lane++)
        memcpy(grown + lane * size, wave->scratch + lane * wave->scratch_bytes,
               wave->scratch_bytes);
    free(wave->scratch);
    wave->scratch = grown;
    wave->scratch_bytes = size;
    wave->worker->stack_used = MOST(wave->worker->stack_used, size);
}

void set_mode(Wave *wave, uint32_t mode)
{
    /* RDNA 4 has dropped these two bits, and always clamps a NaN to 0. */
    if (wave->launch->target->generation == RDNA4)
        mode = (mode & ~MODE_IEEE) | MODE_DX10_CLAMP;
    wave->s[MODE] = mode;
    /* Usual is rounding to nearest, with denormals. */
    wave->unusual = ((mode & 0x33) != 0x30 ? UNUSUAL_SINGLE : 0) |
                    ((mode & 0xcc) != 0xc0 || mode & MODE_HALF_SATURATES ? UNUSUAL_DOUBLE : 0) |
                    (mode & MODE_INDEXING ? UNUSUAL_INDEXING : 0);
}

static uint32_t first_mode(uint32_t rsrc1)
{
    return (rsrc1 >> 12 & 0xff) | (rsrc1 >> 21 & 1 ? MODE_DX10_CLAMP : 0) |
           (rsrc1 >> 23 & 1 ? MODE_IEEE : 0) | (rsrc1 >> 26 & 1 ? MODE_HALF_SATURATES : 0);
}

static void set_user_registers(Wave *wave)
{
    const Dispatch *dispatch = wave->launch->dispatch;
    const KernelDescriptor *kernel = dispatch->kernel;
    /* A swizzled buffer at address 0 that adds the lane's number. */
    const uint32_t stack[4] = {0, 1U << 31, UINT32_MAX, 1 << 23};
    const uint64_t flat_scratch = 0;
    const struct {
        const void *value;
        unsigned registers;
    } inputs[] = {{stack, 4},
                  {&dispatch->packet, 2},
                  {&dispatch->queue, 2},
                  {&dispatch->arguments, 2},
                  {&dispatch->id, 2},
                  {&flat_scratch, 2},
                  {&dispatch->scratch_bytes, 1}};
    unsigned next = 0;
    for (unsigned n = 0; n < COUNT(inputs); n++) {
        if (kernel->properties >> n & 1) {
            memcpy(&wave->s[next], inputs[n].value, 4 * inputs[n].registers);
            next += inputs[n].registers;
        }
    }
    const uint32_t *arguments = (const uint32_t *)dispatch->arguments;
    for (unsigned n = 0; n < (kernel->kernarg_preload & 31U); n++)
        wave->s[next + n] = arguments[(kernel->kernarg_preload >> 7) + n];
}

static void set_system_registers(Wave *wave)
{
    const Group *group = wave->group;
    uint32_t rsrc2 = wave->launch->dispatch->kernel->rsrc2, next = rsrc2 >> 1 & 31;
    if (wave->launch->target->generation == RDNA4) {
        wave->s[TTMP + 7] = group->id[1] | group->id[2] << 16;
        wave->s[TTMP + 8] = wave->number << 25;
        wave->s[TTMP + 9] = group->id[0];
    }
    for (unsigned axis = 0; axis < 3; axis++)
        if (rsrc2 >> (7 + axis) & 1)
            wave->s[next++] = group->id[axis];
    if (rsrc2 >> 10 & 1)
        wave->s[next++] = (uint32_t)(wave->number == 0) << 31 | group->count;
    if (rsrc2 & 1 && wave->launch->target->generation == CDNA2)
        wave->s[next] = 0; /* the wave's offset in the stack's buffer */
}

/* v0 has ten bits for each axis that the kernel asks for. `id` runs on from wave to wave. */
static void set_thread_ids(Wave *wave, uint32_t id[3], unsigned lanes)
{
    const uint32_t *size = wave->group->size;
    uint32_t wanted = low_bits(10 * (1 + (wave->launch->dispatch->kernel->rsrc2 >> 11 & 3)));
    for (unsigned lane = 0; lane < lanes;) {
        unsigned run = LEAST(lanes - lane, size[0] - id[0]);
        uint32_t first = (id[0] | id[1] << 10 | id[2] << 20) & wanted;
        for (unsigned n = 0; n < run; n++)
            wave->v[0][lane + n] = first + n;
        lane += run;
        id[0] += run;
        for (unsigned axis = 0; axis < 2 && id[axis] == size[axis]; axis++) {
            id[axis] = 0;
            id[axis + 1]++;
        }
    }
}

static void start_wave(Wave *wave, Worker *worker, Group *group, unsigned number)
{
    const Launch *launch = worker->launch;
    const Dispatch *dispatch = launch->dispatch;
    memset(wave, 0, offsetof(Wave, v));
    wave->lanes = launch->lanes;
    wave->all_lanes = low_bits(launch->lanes);
    wave->resume = launch->entry;
    wave->group = group;
    wave->worker = worker;
    wave->launch = launch;
    wave->number = number;
    wave->lds = group->lds;
    wave->lds_bytes = dispatch->lds_bytes;
    if (worker->stack_used)
        grow_stack(wave, worker->stack_used);
    wave->barrier_round = UINT32_MAX;
    wave->next_watch = FIRST_WATCH;
    fill_with_garbage(wave->v, launch->vgprs * sizeof(Row));
    fill_with_garbage(wave->v[FIRST_AGPR], launch->agprs * sizeof(Row));
    fill_with_garbage(wave->s, EXEC * sizeof *wave->s);
    set_mode(wave, first_mode(dispatch->kernel->rsrc1));
    set_user_registers(wave);
    set_system_registers(wave);
}

Group *group_start(Worker *worker, uint64_t number)
{
    const Launch *launch = worker->launch;
    const Dispatch *dispatch = launch->dispatch;
    Group *group = allocate_zeroed(sizeof *group);
    group->number = number;
    unsigned threads = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        group->id[axis] = number % launch->groups[axis];
        number /= launch->groups[axis];
        uint32_t left = dispatch->grid[axis] - group->id[axis] * dispatch->group[axis];
        group->size[axis] = LEAST(dispatch->group[axis], left);
        threads *= group->size[axis];
    }
    group->count = group->live = (threads + launch->lanes - 1) / launch->lanes;
    group->lds = allocate_aligned(dispatch->lds_bytes + 3);
    fill_with_garbage(group->lds, dispatch->lds_bytes + 3);
    uint32_t id[3] = {0, 0, 0};
    for (unsigned n = 0; n < group->count; n++) {
        unsigned lanes = LEAST(threads - n * launch->lanes, launch->lanes);
        Wave *wave = group->waves[n] = take_wave();
        start_wave(wave, worker, group, n);
        set_thread_ids(wave, id, lanes);
        set_scalar_pair(wave, EXEC, low_bits(lanes));
    }
    return group;
}

void group_free(Group *group)
{
    for (unsigned n = 0; n < group->count; n++)
        release_wave(group->waves[n]);
    free(group->lds);
    free(group);
}

/* Waves that have ended are not waited for. */
static void open_barrier_if_full(Group *group)
{
    if (!group->arrived || group->arrived < group->live)
        return;
    group->arrived = 0;
    group->barrier_round++;
    for (unsigned n = 0; n < group->count; n++)
        if (group->waves[n]->state == WAVE_AT_BARRIER)
            group->waves[n]->state = WAVE_READY;
}

bool barrier_arrive(Wave *wave)
{
    Group *group = wave->group;
    bool first = group->arrived++ == 0;
    wave->barrier_round = group->barrier_round;
    open_barrier_if_full(group);
    return first;
}

void wave_end(Wave *wave)
{
    wave->state = WAVE_ENDED;
    wave->stuck = false;
    wave->group->live--;
    open_barrier_if_full(wave->group);
}
