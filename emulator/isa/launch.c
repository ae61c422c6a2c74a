/* Runs a dispatch. Each thread takes workgroups from a common count and gives their wavefronts
 * turns. It holds one group at a time, and more, up to what the GPU has room for, only while
 * those that it holds do not end: they may be waiting for a later one. */
#include "code.h"
#include "rows.h"

#include <fenv.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TURN = 4096,                /* instructions */
    WORTH_MORE_THREADS = 20000, /* instructions */
    PATIENCE = 1 << 22,         /* instructions without the end of a group, before more are taken */
    GROUPS_WITH_SEED = 4,
    QUICK_RETRIES = 200, /* idle rounds before a thread starts to nap */
    NAP = 1000000,       /* nanoseconds */
    /* How long stuck waves are given for help from outside, by what they read. */
    SECONDS_FOR_DEVICE_MEMORY = 3,
    SECONDS_FOR_HOST_MEMORY = 20
};

MachineSettings machine_settings;
static atomic_uint_least64_t memory_epoch;
/* Threads of any launch that have a wave that is not stuck, and how often one has ceased to. */
static atomic_uint busy_workers, changes_of_work;

void machine_start(const MachineSettings *settings)
{
    cpu_set_t cores;
    machine_settings = *settings;
    /* On one thread, a seed gives the same order each time. */
    if (!settings->threads)
        machine_settings.threads =
            settings->seed || sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
}

void machine_memory_changed(void)
{
    memory_epoch++;
}

/* SplitMix64. */
static uint64_t random_below(Worker *worker, uint64_t bound)
{
    uint64_t bits = worker->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (bits ^ bits >> 31) % bound;
}

bool step(Wave *wave)
{
    Instruction *instruction = wave->resume;
    if (instruction->run == decode_and_run)
        decode(instruction);
    if (machine_settings.trace)
        fprintf(stderr, "%llu.%u %016llx %s\n", (unsigned long long)wave->group->number,
                wave->number, (unsigned long long)active_lanes(wave), instruction->text);
    wave->worker->counts[instruction->unit]++;
    wave->executed++;
    Instruction *next = instruction->run(wave, instruction);
    if (next)
        wave->resume = next;
    return next;
}

static void run_freely(Wave *wave, unsigned budget)
{
    Instruction *instruction = wave->resume;
    unsigned left = budget;
    for (; instruction && left; left--)
        instruction = __atomic_load_n(&instruction->run, __ATOMIC_ACQUIRE)(wave, instruction);
    if (instruction)
        wave->resume = instruction;
    wave->executed += budget - left;
}

static void take_turn(Worker *worker, Wave *wave)
{
    unsigned budget = TURN;
    if (machine_settings.seed)
        budget = 1 + random_below(worker, UINT64_C(2) << random_below(worker, 10));
    uint64_t before = wave->executed;
    bool was_dozing = wave->dozing;
    wave->dozing = false;
    if (wave->watched || was_dozing || wave->executed >= wave->next_watch)
        run_watched(wave, budget);
    else if (machine_settings.stats || machine_settings.trace)
        while (budget-- > 0 && step(wave))
            ;
    else
        run_freely(wave, budget);
    worker->executed += wave->executed - before;
}

/* What a round of turns has shown. */
typedef struct {
    bool progressed, worked; /* a wave is not known to be stuck; nor did it sleep */
    Wave *stuck;             /* of those, the one whose help could come from farthest */
} Round;

static void run_group(Worker *worker, Group *group, Round *round)
{
    unsigned first = machine_settings.seed ? random_below(worker, group->count) : 0;
    for (unsigned n = 0; n < group->count; n++) {
        Wave *wave = group->waves[first + n - (first + n < group->count ? 0 : group->count)];
        if (wave->state != WAVE_READY)
            continue;
        /* With a seed, some waves fall far behind. */
        if (!machine_settings.seed || wave->stuck || random_below(worker, 4) <= wave->pace)
            take_turn(worker, wave);
        round->progressed |= !wave->stuck;
        round->worked |= !wave->stuck && !wave->dozing;
        if (wave->stuck && (!round->stuck || wave->polling > round->stuck->polling))
            round->stuck = wave;
    }
}

/* Returns false if there is no group left, or no room for one. */
static bool admit_group(Worker *worker)
{
    Launch *launch = worker->launch;
    if (launch->started >= launch->total)
        return false;
    uint64_t number = launch->resident++ < launch->capacity ? launch->started++ : launch->total;
    if (number >= launch->total) {
        launch->resident--;
        return false;
    }
    Group *group = group_start(worker, number);
    for (unsigned n = 0; machine_settings.seed && n < group->count; n++)
        group->waves[n]->pace = random_below(worker, 4);
    group->next = worker->groups;
    worker->groups = group;
    worker->held++;
    return true;
}

static void retire_group(Worker *worker, Group **link)
{
    Group *group = *link;
    *link = group->next;
    group_free(group);
    worker->held--;
    worker->launch->resident--;
    worker->executed_at_change = worker->executed;
}

static Round run_round(Worker *worker)
{
    Round round = {0};
    if (worker->memory_epoch != memory_epoch) {
        worker->memory_epoch = memory_epoch;
        memset(worker->regions, 0, sizeof worker->regions);
    }
    for (Group **link = &worker->groups; *link;) {
        run_group(worker, *link, &round);
        if ((*link)->live)
            link = &(*link)->next;
        else
            retire_group(worker, link);
    }
    return round;
}

static void set_busy(Worker *worker, bool busy)
{
    if (worker->busy == busy)
        return;
    worker->busy = busy;
    changes_of_work++;
    busy_workers += busy ? 1 : -1;
    worker->launch->busy_workers += busy ? 1 : -1;
}

static void report_hang(Wave *wave, unsigned seconds)
{
    const Launch *launch = wave->launch;
    char reason[160] = "";
    if (launch->started < launch->total)
        snprintf(reason, sizeof reason, "; %llu blocks cannot start until others end",
                 (unsigned long long)(launch->total - launch->started));
    else if (active_lanes(wave) != wave->all_lanes)
        snprintf(reason, sizeof reason, "; its inactive lanes cannot run until the loop ends");
    if (wave->polling == POLLS_NOTHING)
        halt(wave, wave->resume, -1, RUN_HUNG, "a hang: a wavefront can never leave its loop%s",
             reason);
    halt(wave, wave->resume, -1, RUN_HUNG,
         "a hang: a wavefront waits in a loop for memory that nothing has changed in %u s%s",
         seconds, reason);
}

/* Time counts only while all threads are stuck, and little of a long gap does, so that a slow or
 * suspended machine is not taken for a hang. */
static void wait_for_help(Worker *worker, Wave *stuck)
{
    if (worker->idle_rounds < QUICK_RETRIES) {
        worker->waited = 0;
        sched_yield();
        return;
    }
    unsigned seconds = machine_settings.hang_seconds;
    if (!seconds)
        seconds =
            stuck->polling == POLLS_HOST ? SECONDS_FOR_HOST_MEMORY : SECONDS_FOR_DEVICE_MEMORY;
    uint64_t now = clock_at(1000), limit = seconds * UINT64_C(1000000000);
    worker->waited += LEAST(now - worker->last_nap, 100 * NAP);
    worker->last_nap = now;
    if (busy_workers || worker->changes_seen != changes_of_work) {
        worker->changes_seen = changes_of_work;
        worker->waited = 0;
    }
    if (worker->waited >
        (stuck->polling == POLLS_NOTHING && !stuck->grid_round ? 200 * NAP : limit))
        report_hang(stuck, seconds);
    nanosleep(&(struct timespec){.tv_nsec = NAP}, NULL);
}

/* Idle waves more likely wait for the host, or for another thread, than for a later group. */
static bool needs_more_groups(const Worker *worker, const Round *round)
{
    bool waits_for_others = worker->launch->busy_workers > worker->busy ||
                            (round->stuck && round->stuck->polling == POLLS_HOST);
    return worker->idle_rounds > (waits_for_others ? QUICK_RETRIES + 50 : 4) ||
           worker->executed - worker->executed_at_change > PATIENCE;
}

static void *run_worker(void *context);

/* Signals are the program's own, so new threads block them. */
static void call_helpers(Worker *first)
{
    Launch *launch = first->launch;
    uint64_t left = launch->total - LEAST(launch->started, launch->total);
    unsigned wanted = LEAST(machine_settings.threads - 1, left);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    launch->helpers = allocate_zeroed(wanted * sizeof *launch->helpers);
    while (launch->helper_count < wanted) {
        Worker *helper = &launch->helpers[launch->helper_count];
        *helper = (Worker){.launch = launch, .random = random_below(first, UINT64_MAX)};
        if (pthread_create(&helper->thread, NULL, run_worker, helper) != 0)
            break;
        launch->helper_count++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void work(Worker *worker)
{
    Launch *launch = worker->launch;
    unsigned least = machine_settings.seed ? GROUPS_WITH_SEED : 1;
    while (!launch->failed) {
        while (worker->held < least && admit_group(worker))
            ;
        if (!worker->held)
            return;
        Round round = run_round(worker);
        if (!launch->helpers && worker->executed > WORTH_MORE_THREADS)
            call_helpers(worker);
        bool grew = false;
        worker->idle_rounds = round.worked ? 0 : worker->idle_rounds + 1;
        if (needs_more_groups(worker, &round)) {
            for (unsigned more = worker->held; more > 0 && admit_group(worker); more--)
                grew = true;
            worker->executed_at_change = worker->executed;
        }
        set_busy(worker, round.progressed || grew || !round.stuck);
        if (worker->busy)
            worker->waited = 0;
        else
            wait_for_help(worker, round.stuck);
    }
}

static void *run_worker(void *context)
{
    Worker *worker = context;
    /* A program built with -ffast-math has switched denormals off. */
    fesetenv(FE_DFL_ENV);
    set_busy(worker, true);
    if (!setjmp(worker->escape))
        work(worker);
    while (worker->groups)
        retire_group(worker, &worker->groups);
    set_busy(worker, false);
    return NULL;
}

static void count_registers(Launch *launch)
{
    const KernelDescriptor *kernel = launch->dispatch->kernel;
    bool is_cdna = launch->target->generation <= CDNA3;
    launch->lanes = !is_cdna && kernel->properties >> 10 & 1 ? 32 : 64;
    unsigned all = ((kernel->rsrc1 & 63) + 1) * (is_cdna || launch->lanes == 32 ? 8 : 4);
    unsigned before_agprs = is_cdna ? ((kernel->rsrc3 & 63) + 1) * 4 : FIRST_AGPR;
    launch->vgprs = LEAST(all, before_agprs);
    launch->agprs = is_cdna ? LEAST(all - launch->vgprs, FIRST_AGPR) : 0;
}

/* By wave slots and LDS. Registers can only make it less. */
static uint64_t resident_groups(const Launch *launch, unsigned threads)
{
    const Target *target = launch->target;
    unsigned waves = (threads + launch->lanes - 1) / launch->lanes;
    unsigned in_unit = target->waves_per_unit / waves;
    if (launch->dispatch->lds_bytes)
        in_unit = LEAST(in_unit, target->lds_bytes / launch->dispatch->lds_bytes);
    return (uint64_t)MOST(in_unit, 1) * target->compute_units;
}

/* Returns what is wrong with the dispatch, or NULL. */
static const char *plan(Launch *launch)
{
    const Dispatch *dispatch = launch->dispatch;
    const KernelDescriptor *kernel = dispatch->kernel;
    /* The 256 bytes before a kernel with preloaded arguments are for firmware that cannot. */
    uint64_t entry =
        (uint64_t)kernel + kernel->entry_offset + (kernel->kernarg_preload & 127 ? 256 : 0);
    launch->entry = instruction_at(NULL, entry);
    if (!launch->entry)
        return "a launch of a kernel that is not loaded";
    launch->target = launch->entry->code->target;
    uint64_t threads = (uint64_t)dispatch->group[0] * dispatch->group[1] * dispatch->group[2];
    if (threads == 0 || threads > 32 * MAX_WAVES_IN_GROUP)
        return "a launch with an impossible number of threads in a block";
    if (dispatch->lds_bytes > launch->target->lds_bytes)
        return "a launch with more shared memory (LDS) than the GPU has";
    count_registers(launch);

    launch->stack_bytes = (dispatch->scratch_bytes + 3) & ~3U;
    launch->total = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        launch->groups[axis] = (dispatch->grid[axis] + UINT64_C(0) + dispatch->group[axis] - 1) /
                               dispatch->group[axis];
        launch->total *= launch->groups[axis];
    }
    launch->capacity = dispatch->cooperative ? launch->total : resident_groups(launch, threads);
    return NULL;
}

void machine_run(const Dispatch *dispatch, Outcome *outcome)
{
    Launch launch = {.dispatch = dispatch, .outcome = outcome};
    const char *fault = plan(&launch);
    outcome->status = fault ? RUN_FAULTED : RUN_DONE;
    snprintf(outcome->message, sizeof outcome->message, "%s%s", fault ? fault : "",
             fault ? "\n" : "");
    if (fault)
        return;
    fenv_t environment;
    fegetenv(&environment);
    Worker first = {.launch = &launch,
                    .random = machine_settings.seed * 0x2545f4914f6cdd1d + dispatch->id};
    run_worker(&first);
    for (unsigned n = 0; n < launch.helper_count; n++) {
        pthread_join(launch.helpers[n].thread, NULL);
        for (unsigned unit = 0; unit < UNITS; unit++)
            first.counts[unit] += launch.helpers[n].counts[unit];
    }
    free(launch.helpers);
    fesetenv(&environment);
    if (machine_settings.stats)
        stats_add(&launch, first.counts);
}
