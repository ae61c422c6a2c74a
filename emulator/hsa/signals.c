#include "hsa/signals.h"

#include "hsa/regions.h"

#include <pthread.h>
#include <stdlib.h>

/* Nanoseconds. A program may write a signal's value itself, and that announces nothing. */
enum { LONGEST_DOZE = 100000000, DOZE_ON_EXPOSED_SIGNAL = 1000000, DOZE_ON_HANDLER = 200000 };
enum { SIGNALS_IN_SLAB = 512 };

typedef struct Signal {
    amd_signal_t shared;
    uint64_t mailbox; /* a kernel writes here before it sends an interrupt */
    bool exposed;     /* the program has the address of the value */
    void (*ring)(void *);
    void *ring_argument;
    struct Signal *next_free;
} Signal;

typedef struct Handler {
    struct Handler *next;
    hsa_signal_t signal;
    hsa_signal_condition_t condition;
    hsa_signal_value_t other;
    hsa_amd_signal_handler call;
    void *argument;
} Handler;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Signal *free_signals;
static Handler *handlers, **handlers_end = &handlers;

void lock_signals(void)
{
    pthread_mutex_lock(&lock);
}

void unlock_signals(void)
{
    pthread_mutex_unlock(&lock);
}

void announce_signals(void)
{
    if (emulated.forked)
        return;
    /* Whoever saw the old value is dozing by the time that the lock can be had. */
    lock_signals();
    unlock_signals();
    pthread_cond_broadcast(&changed);
}

static void doze_for(uint64_t nanoseconds)
{
    uint64_t end = now() + nanoseconds;
    struct timespec deadline = {(time_t)(end / 1000000000), (long)(end % 1000000000)};

    pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &deadline);
}

void doze(void)
{
    doze_for(LONGEST_DOZE);
}

static Signal *whole(hsa_signal_t signal)
{
    return (Signal *)signal.handle;
}

static void add_slab(void)
{
    const size_t size = SIGNALS_IN_SLAB * sizeof(Signal);
    Signal *slab = map_private(size);

    for (size_t i = 0; i + 1 < SIGNALS_IN_SLAB; i++)
        slab[i].next_free = &slab[i + 1];
    free_signals = slab;
    add_layer_block(slab, size);
}

hsa_signal_t new_signal(hsa_signal_value_t value)
{
    lock_signals();
    if (!free_signals)
        add_slab();

    Signal *signal = free_signals;

    free_signals = signal->next_free;
    *signal = (Signal){.shared = {.kind = AMD_SIGNAL_KIND_USER,
                                  .value = value,
                                  .event_mailbox_ptr = (uint64_t)&signal->mailbox,
                                  .event_id = 1}};
    unlock_signals();
    return (hsa_signal_t){(uint64_t)signal};
}

hsa_signal_t new_doorbell(void (*ring)(void *), void *argument)
{
    hsa_signal_t signal = new_signal(0);

    whole(signal)->ring = ring;
    whole(signal)->ring_argument = argument;
    return signal;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                               const hsa_agent_t *consumers, hsa_signal_t *signal)
{
    (void)num_consumers, (void)consumers;
    *signal = new_signal(initial_value);
    return OK;
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                                   const hsa_agent_t *consumers, uint64_t attributes,
                                   hsa_signal_t *signal)
{
    (void)attributes;
    return hsa_signal_create(initial_value, num_consumers, consumers, signal);
}

/* A handler keeps its signal: HIP destroys some before their handlers have run. */
static bool has_handler(hsa_signal_t signal)
{
    for (const Handler *handler = handlers; handler; handler = handler->next)
        if (handler->signal.handle == signal.handle)
            return true;
    return false;
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal)
{
    if (!signal.handle)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    lock_signals();
    if (!has_handler(signal)) {
        whole(signal)->next_free = free_signals;
        free_signals = whole(signal);
    }
    unlock_signals();
    return OK;
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal,
                                          volatile hsa_signal_value_t **value_ptr)
{
    whole(signal)->exposed = true;
    *value_ptr = &signal_of(signal)->value;
    return OK;
}

/* In a forked process nothing is pending, so that HIP can shut down there. */
hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t signal)
{
    return emulated.forked ? 0 : LOAD(signal_of(signal)->value);
}

hsa_signal_value_t hsa_signal_load_scacquire(hsa_signal_t signal)
{
    return hsa_signal_load_relaxed(signal);
}

void hsa_signal_silent_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value)
{
    STORE(signal_of(signal)->value, value);
}

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value)
{
    STORE(signal_of(signal)->value, value);
    if (whole(signal)->ring)
        whole(signal)->ring(whole(signal)->ring_argument);
    else
        announce_signals();
}

void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value)
{
    hsa_signal_store_screlease(signal, value);
}

void hsa_signal_add_relaxed(hsa_signal_t signal, hsa_signal_value_t value)
{
    __atomic_add_fetch(&signal_of(signal)->value, value, __ATOMIC_SEQ_CST);
    announce_signals();
}

void hsa_signal_subtract_relaxed(hsa_signal_t signal, hsa_signal_value_t value)
{
    __atomic_sub_fetch(&signal_of(signal)->value, value, __ATOMIC_SEQ_CST);
    announce_signals();
}

void complete_signal(hsa_signal_t signal, uint64_t start)
{
    if (!signal.handle)
        return;
    signal_of(signal)->start_ts = start;
    signal_of(signal)->end_ts = now();
    hsa_signal_subtract_relaxed(signal, 1);
}

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t agent, hsa_signal_t signal,
                                                 hsa_amd_profiling_dispatch_time_t *time)
{
    (void)agent;
    time->start = signal_of(signal)->start_ts;
    time->end = signal_of(signal)->end_ts;
    return OK;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t signal,
                                                   hsa_amd_profiling_async_copy_time_t *time)
{
    time->start = signal_of(signal)->start_ts;
    time->end = signal_of(signal)->end_ts;
    return OK;
}

static bool holds(int64_t value, hsa_signal_condition_t condition, int64_t other)
{
    switch (condition) {
    case HSA_SIGNAL_CONDITION_EQ:
        return value == other;
    case HSA_SIGNAL_CONDITION_NE:
        return value != other;
    case HSA_SIGNAL_CONDITION_LT:
        return value < other;
    default:
        return value >= other;
    }
}

static int64_t wait_at_most(uint64_t timeout, hsa_signal_t signal, int64_t mask,
                            hsa_signal_condition_t condition, int64_t other)
{
    const uint64_t start = now();
    const uint64_t step = whole(signal)->exposed ? DOZE_ON_EXPOSED_SIGNAL : LONGEST_DOZE;
    int64_t value;

    lock_signals();
    for (;;) {
        uint64_t waited = now() - start;

        value = hsa_signal_load_relaxed(signal);
        if (holds(value & mask, condition, other) || waited >= timeout || emulated.forked)
            break;
        doze_for(timeout - waited < step ? timeout - waited : step);
    }
    unlock_signals();
    return value;
}

void await_signal(hsa_signal_t signal, int64_t mask, hsa_signal_condition_t condition,
                  int64_t other)
{
    wait_at_most(UINT64_MAX, signal, mask, condition, other);
}

/* A timeout is a hint, and HIP spins on short ones: that would take a core from the kernels. */
hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t compare_value,
                                             uint64_t timeout_hint,
                                             hsa_wait_state_t wait_state_hint)
{
    enum { SHORTEST_WAIT = 1000000 };

    (void)wait_state_hint;
    if (timeout_hint && timeout_hint < SHORTEST_WAIT)
        timeout_hint = SHORTEST_WAIT;
    return wait_at_most(timeout_hint, signal, -1, condition, compare_value);
}

static void append_handler(Handler *handler)
{
    handler->next = NULL;
    *handlers_end = handler;
    handlers_end = &handler->next;
}

/* Takes the oldest handler whose condition holds off the list. */
static Handler *take_due_handler(hsa_signal_value_t *value)
{
    for (Handler **link = &handlers; *link; link = &(*link)->next) {
        Handler *handler = *link;

        *value = hsa_signal_load_relaxed(handler->signal);
        if (holds(*value, handler->condition, handler->other)) {
            *link = handler->next;
            if (!*link)
                handlers_end = link;
            return handler;
        }
    }
    return NULL;
}

static bool is_calling_handler;
static _Thread_local bool is_handler_thread;

static void *run_handlers(void *unused)
{
    is_handler_thread = true;
    lock_signals();
    for (;;) {
        hsa_signal_value_t value;
        Handler *handler = take_due_handler(&value);

        if (!handler) {
            doze();
            continue;
        }
        is_calling_handler = true;
        unlock_signals();
        bool again = handler->call(value, handler->argument);
        lock_signals();
        is_calling_handler = false;
        if (again)
            append_handler(handler);
        else
            free(handler);
    }
    return unused;
}

static bool has_due_handler(void)
{
    for (const Handler *handler = handlers; handler; handler = handler->next)
        if (holds(hsa_signal_load_relaxed(handler->signal), handler->condition, handler->other))
            return true;
    return false;
}

/* The signals are locked. A program's own callback may never end, hence the limit. */
static void await_due_handlers(void)
{
    enum { PATIENCE = 2000000000 };
    const uint64_t end = now() + PATIENCE;

    if (emulated.forked || is_handler_thread)
        return;
    while ((is_calling_handler || has_due_handler()) && now() < end)
        doze_for(DOZE_ON_HANDLER);
}

void lock_signals_between_handlers(void)
{
    lock_signals();
    await_due_handlers();
    while (is_calling_handler && !is_handler_thread)
        doze_for(DOZE_ON_HANDLER);
}

/* HIP destroys its tables at the exit, even while a handler frees finished commands from them. */
static void let_handlers_finish(void)
{
    lock_signals();
    await_due_handlers();
    unlock_signals();
}

static void start_handlers(void)
{
    start_thread(run_handlers, NULL);
    atexit(let_handlers_finish);
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal, hsa_signal_condition_t cond,
                                          hsa_signal_value_t value, hsa_amd_signal_handler handler,
                                          void *arg)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Handler *entry = allocate(sizeof *entry);

    pthread_once(&once, start_handlers);
    *entry = (Handler){NULL, signal, cond, value, handler, arg};
    lock_signals();
    append_handler(entry);
    unlock_signals();
    announce_signals();
    return OK;
}
