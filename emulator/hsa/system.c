/* Starting and stopping, and what is asked of the system as a whole. */
#include "hsa/system.h"

#include "hsa/memory.h"
#include "hsa/regions.h"
#include "hsa/signals.h"

#include <hsa/hsa_ven_amd_loader.h>

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

System emulated;
static bool prints_stats;

uint64_t now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000ull + time.tv_nsec;
}

void say(const char *kind, const char *text)
{
    size_t length = strlen(text);

    dprintf(STDERR_FILENO, "cu2hip run: %s: %s%s", kind, text,
            length && text[length - 1] == '\n' ? "" : "\n");
}

static void print_stats(void)
{
    if (prints_stats && !emulated.forked)
        machine_print_stats(stderr);
}

void stop(RunStatus status, const char *pattern, ...)
{
    static pthread_mutex_t only_once = PTHREAD_MUTEX_INITIALIZER;
    char text[sizeof(Outcome)];
    va_list arguments;

    pthread_mutex_lock(&only_once);
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    /* What the program has printed so far helps to place the fault. */
    if (ftrylockfile(stdout) == 0)
        fflush(stdout);
    say("error", text);
    print_stats();
    _exit(status);
}

void refuse_if_forked(void)
{
    if (emulated.forked)
        stop(RUN_FAULTED, "this process uses the GPU, but was forked after HIP had started in its "
                          "parent; fork before the first HIP call, or exec");
}

void start_thread(void *(*body)(void *), void *argument)
{
    sigset_t blocked, before;
    pthread_t thread;

    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int error = pthread_create(&thread, NULL, body, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        stop(RUN_UNMODELLED, "cannot start a thread: %s", strerror(error));
    pthread_detach(thread);
}

static void *or_stop(void *memory)
{
    if (!memory || memory == MAP_FAILED)
        stop(RUN_UNMODELLED, "the emulator is out of memory");
    return memory;
}

void *allocate(size_t size)
{
    return or_stop(calloc(1, size));
}

void *map_private(size_t size)
{
    return or_stop(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

void *grow(void *items, size_t count, size_t item_size)
{
    bool may_be_full = (count & (count - 1)) == 0;

    return may_be_full ? or_stop(realloc(items, (count ? 2 * count : 1) * item_size)) : items;
}

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);

    return text ? strtoull(text, NULL, 10) : 0;
}

/* No other thread may hold a lock at the moment of a fork. */
static void before_fork(void)
{
    lock_signals_between_handlers();
    lock_regions();
}

static void after_fork(void)
{
    unlock_regions();
    unlock_signals();
}

static void after_fork_in_child(void)
{
    emulated.forked = true;
    after_fork();
}

static void start(void)
{
    uint64_t devices = setting(RUN_DEVICES);

    emulated.target = choose_target(getenv(RUN_ARCH));
    emulated.gpu_count = devices >= 1 && devices <= MOST_DEVICES ? devices : 1;
    emulated.seed = setting(RUN_SEED);
    emulated.zeroed = setting(RUN_ZEROED);
    prints_stats = setting(RUN_STATS);
    machine_start(&(MachineSettings){
        .find_region = find_region,
        .interrupt = announce_signals,
        .seed = emulated.seed,
        .threads = setting(RUN_THREADS),
        .hang_seconds = setting(RUN_PATIENCE),
        .stats = prints_stats,
        .trace = setting(RUN_TRACE),
    });
    start_memory();
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
    atexit(print_stats);
}

hsa_status_t hsa_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, start);
    return OK;
}

hsa_status_t hsa_status_string(hsa_status_t status, const char **status_string)
{
    switch (status) {
    case OK:
        *status_string = "HSA_STATUS_SUCCESS";
        break;
    case HSA_STATUS_ERROR_EXCEPTION:
        *status_string = "HSA_STATUS_ERROR_EXCEPTION: a kernel trapped";
        break;
    case HSA_STATUS_ERROR_OUT_OF_RESOURCES:
        *status_string = "HSA_STATUS_ERROR_OUT_OF_RESOURCES";
        break;
    default:
        *status_string = "HSA_STATUS_ERROR";
    }
    return OK;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void *value)
{
    switch (attribute) {
    case HSA_SYSTEM_INFO_VERSION_MAJOR:
    case HSA_SYSTEM_INFO_VERSION_MINOR:
        return ANSWER(uint16_t, 1);
    case HSA_SYSTEM_INFO_TIMESTAMP:
        return ANSWER(uint64_t, now());
    case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY:
        return ANSWER(uint64_t, 1000000000);
    case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
    case HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED:
        return ANSWER(bool, true);
    /* XNACK is off, as it is by default: a kernel cannot reach pageable memory. */
    case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT:
    case HSA_AMD_SYSTEM_INFO_XNACK_ENABLED:
    case HSA_AMD_SYSTEM_INFO_DMABUF_SUPPORTED:
        return ANSWER(bool, false);
    default:
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

static hsa_status_t query_host_address(const void *device_address, const void **host_address)
{
    *host_address = device_address;
    return OK;
}

hsa_status_t hsa_system_get_major_extension_table(uint16_t extension, uint16_t version_major,
                                                  size_t table_length, void *table)
{
    hsa_ven_amd_loader_1_00_pfn_t *loader = table;

    if (extension != HSA_EXTENSION_AMD_LOADER || version_major != 1)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    memset(table, 0, table_length);
    loader->hsa_ven_amd_loader_query_host_address = query_host_address;
    return OK;
}

hsa_status_t hsa_system_extension_supported(uint16_t extension, uint16_t version_major,
                                            uint16_t version_minor, bool *result)
{
    *result = extension == HSA_EXTENSION_IMAGES && version_major == 1 && version_minor == 0;
    return OK;
}
