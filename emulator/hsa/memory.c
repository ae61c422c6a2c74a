#include "hsa/memory.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* A pool's handle is its agent's times POOL_ROLES, plus its role. */
typedef enum { FINE, COARSE, KERNEL_ARGUMENTS, UNCACHED, LDS, POOL_ROLES } PoolRole;

/* An allocation is followed by at least this much that belongs to none. */
enum { GAP = 64 << 10 };
/* The device library's malloc counts on its slabs being aligned so, as AMD's driver has them. */
enum { HUGE_PAGE = 2 << 20 };
/* Pages cost memory once they are touched, so the middle of a larger allocation stays zero. */
enum { GARBAGE_AT_START = 64 << 20, GARBAGE_AT_END = 1 << 20 };

Heap heap;
static uint64_t next_offset;
static uint64_t used[FIRST_GPU_AGENT + MOST_DEVICES];

const BoardMemory *board_memory(void)
{
    static const BoardMemory boards[] = {
        [CDNA2] = {64, 4096, 1600},
        [CDNA3] = {192, 8192, 1300},
        [RDNA3] = {24, 384, 1249},
        [RDNA4] = {16, 256, 1258},
    };

    return &boards[emulated.target->generation];
}

/* A GPU has its product's memory, or the machine's if that is less. */
static uint64_t total_memory(hsa_agent_t agent)
{
    uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    uint64_t board = board_memory()->gibibytes << 30;

    return is_gpu(agent) && board < machine ? board : machine;
}

uint64_t available_memory(hsa_agent_t agent)
{
    uint64_t total = total_memory(agent), taken = LOAD(used[agent.handle]);

    return taken < total ? total - taken : 0;
}

bool charge_memory(hsa_agent_t agent, uint64_t size)
{
    if (size > available_memory(agent))
        return false;
    __atomic_add_fetch(&used[agent.handle], round_up(size, PAGE), __ATOMIC_SEQ_CST);
    return true;
}

void refund_memory(hsa_agent_t agent, uint64_t size)
{
    __atomic_sub_fetch(&used[agent.handle], round_up(size, PAGE), __ATOMIC_SEQ_CST);
}

static uint64_t within_limit(uint64_t size, int resource, unsigned share)
{
    struct rlimit limit;

    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur / share < size)
        return limit.rlim_cur / share / PAGE * PAGE;
    return size;
}

void start_memory(void)
{
    void *start = MAP_FAILED;

    heap.size = within_limit(within_limit(1ull << 40, RLIMIT_AS, 4), RLIMIT_FSIZE, 1);
    heap.file = memfd_create("cu2hip-heap", MFD_CLOEXEC);
    if (heap.file >= 0 && ftruncate(heap.file, (off_t)heap.size) == 0)
        start = mmap(NULL, heap.size, PROT_READ | PROT_WRITE, MAP_SHARED, heap.file, 0);
    if (start == MAP_FAILED)
        stop(RUN_UNMODELLED, "cannot map the emulated GPU's memory: %s", strerror(errno));
    madvise(start, heap.size, MADV_DONTDUMP);
    heap.start = (uint64_t)start;
    next_offset = GAP;
}

/* Goes round the heap, so that a freed address stays unused for as long as can be. 0 if there is
 * no room. */
static uint64_t find_room(uint64_t size)
{
    for (int laps = 0; laps < 2;) {
        uint64_t start = round_up(heap.start + next_offset, size < HUGE_PAGE ? PAGE : HUGE_PAGE);
        const Block *next = block_from(start - GAP);

        if (start + size + GAP > heap.start + heap.size) {
            next_offset = GAP;
            laps++;
        } else if (next && next->start < start + size + GAP) {
            next_offset = next->start + next->size + GAP - heap.start;
        } else {
            next_offset = start + size + GAP - heap.start;
            return start;
        }
    }
    return 0;
}

void *allocate_on(hsa_agent_t owner, MemoryKind kind, size_t size)
{
    GpuSet users = gpus_among(&owner, 1);

    refuse_if_forked();
    if (!charge_memory(owner, size))
        return NULL;
    lock_regions();

    uint64_t start = find_room(size);

    if (start)
        add_block((Block){start, size, FROM_POOL, kind, owner, users, users, NULL});
    else
        refund_memory(owner, size);
    unlock_regions();
    return (void *)start;
}

static void fill_pages(uint64_t *words, size_t size)
{
    uint64_t state = (emulated.seed + 1) * 0xD1B54A32D192ED03;

    madvise(words, size, MADV_POPULATE_WRITE);
    for (size_t i = 0; i < size / sizeof *words; i++) {
        state += 0x9E3779B97F4A7C15;
        words[i] = (state ^ state >> 29) | 0x0101010101010101; /* no byte is zero */
    }
}

void fill_with_garbage(void *start, size_t size)
{
    if (emulated.zeroed)
        return;
    size = round_up(size, PAGE);
    if (size > GARBAGE_AT_START + GARBAGE_AT_END) {
        fill_pages((void *)((char *)start + size - GARBAGE_AT_END), GARBAGE_AT_END);
        size = GARBAGE_AT_START;
    }
    fill_pages(start, size);
}

hsa_agent_t pool_owner(hsa_amd_memory_pool_t pool)
{
    return (hsa_agent_t){pool.handle / POOL_ROLES};
}

static PoolRole pool_role(hsa_amd_memory_pool_t pool)
{
    return (PoolRole)(pool.handle % POOL_ROLES);
}

MemoryKind pool_kind(hsa_amd_memory_pool_t pool)
{
    if (is_gpu(pool_owner(pool)))
        return pool_role(pool) == COARSE ? MEMORY_DEVICE : MEMORY_DEVICE_FINE;
    return pool_role(pool) == COARSE ? MEMORY_HOST : MEMORY_HOST_FINE;
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t agent, hsa_status_t (*callback)(hsa_amd_memory_pool_t, void *), void *data)
{
    hsa_status_t status = OK;

    for (PoolRole role = FINE; role < POOL_ROLES && status == OK; role++)
        if (role != (is_gpu(agent) ? KERNEL_ARGUMENTS : LDS))
            status = callback((hsa_amd_memory_pool_t){agent.handle * POOL_ROLES + role}, data);
    return status;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t memory_pool,
                                          hsa_amd_memory_pool_info_t attribute, void *value)
{
    static const uint32_t flags[POOL_ROLES] = {
        [FINE] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
        [COARSE] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
        [KERNEL_ARGUMENTS] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED |
                             HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
        [UNCACHED] = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_EXTENDED_SCOPE_FINE_GRAINED,
    };
    const bool is_lds = pool_role(memory_pool) == LDS;

    switch (attribute) {
    case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
        return ANSWER(hsa_amd_segment_t, is_lds ? HSA_AMD_SEGMENT_GROUP : HSA_AMD_SEGMENT_GLOBAL);
    case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS:
        return ANSWER(uint32_t, flags[pool_role(memory_pool)]);
    case HSA_AMD_MEMORY_POOL_INFO_SIZE:
    case HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE:
        return ANSWER(size_t,
                      is_lds ? emulated.target->lds_bytes : total_memory(pool_owner(memory_pool)));
    case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED:
        return ANSWER(bool, !is_lds);
    case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE:
    case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE:
    case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT:
        return ANSWER(size_t, PAGE);
    default:
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

static hsa_amd_memory_pool_access_t pool_access(hsa_agent_t agent, hsa_agent_t owner)
{
    if (agent.handle == owner.handle)
        return HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT;
    /* For the CPU this says "no large BAR": HIP then keeps its hands off device memory. */
    return is_gpu(agent) ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
                         : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent,
                                                hsa_amd_memory_pool_t memory_pool,
                                                hsa_amd_agent_memory_pool_info_t attribute,
                                                void *value)
{
    const hsa_agent_t owner = pool_owner(memory_pool);
    const bool over_xgmi = is_gpu(agent) && is_gpu(owner) && emulated.target->generation <= CDNA3;

    switch (attribute) {
    case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS:
        return ANSWER(hsa_amd_memory_pool_access_t, pool_access(agent, owner));
    case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS:
        return ANSWER(uint32_t, agent.handle != owner.handle);
    /* HIP serves printf and malloc only over a link that has atomics. */
    case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO:
        return ANSWER(hsa_amd_memory_pool_link_info_t, .atomic_support_32bit = true,
                      .atomic_support_64bit = true, .numa_distance = over_xgmi ? 15 : 20,
                      .link_type =
                          over_xgmi ? HSA_AMD_LINK_INFO_TYPE_XGMI : HSA_AMD_LINK_INFO_TYPE_PCIE);
    default:
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t memory_pool, size_t size,
                                          uint32_t flags, void **ptr)
{
    (void)flags;
    if (!size || pool_role(memory_pool) == LDS)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    *ptr = allocate_on(pool_owner(memory_pool), pool_kind(memory_pool), size);
    if (!*ptr)
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    fill_with_garbage(*ptr, size);
    return OK;
}

hsa_status_t hsa_amd_memory_pool_free(void *ptr)
{
    lock_regions();

    Block *block = block_at((uint64_t)ptr, FROM_POOL);
    bool found = block && block->start == (uint64_t)ptr;

    if (found) {
        /* A forked process shares these pages with its parent, which still uses them. */
        if (!emulated.forked)
            madvise(ptr, round_up(block->size, PAGE), MADV_REMOVE);
        refund_memory(block->owner, block->size);
        remove_block(block);
    }
    unlock_regions();
    return found || !ptr ? OK : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_agents_allow_access(uint32_t num_agents, const hsa_agent_t *agents,
                                         const uint32_t *flags, const void *ptr)
{
    (void)flags;
    lock_regions();

    Block *block = any_block_at((uint64_t)ptr);

    if (block && block->origin != FROM_MAPPING) {
        block->readers |= gpus_among(agents, num_agents);
        block->writers = block->readers;
    }
    unlock_regions();
    return OK;
}

/* With SVM, AMD's driver maps locked memory at the host's own address. */
hsa_status_t hsa_amd_memory_lock_to_pool(void *host_ptr, size_t size, hsa_agent_t *agents,
                                         int num_agent, hsa_amd_memory_pool_t pool, uint32_t flags,
                                         void **agent_ptr)
{
    const uint64_t start = (uint64_t)host_ptr, first_page = start / PAGE * PAGE;

    (void)agents, (void)num_agent, (void)flags;
    if (!size || msync((void *)first_page, start + size - first_page, MS_ASYNC) != 0)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    lock_regions();
    add_block((Block){
        start, size, FROM_LOCKING, pool_kind(pool), {CPU_AGENT}, EVERY_GPU, EVERY_GPU, NULL});
    unlock_regions();
    *agent_ptr = host_ptr;
    return OK;
}

hsa_status_t hsa_amd_memory_unlock(void *host_ptr)
{
    lock_regions();

    Block *block = block_at((uint64_t)host_ptr, FROM_LOCKING);

    if (block)
        remove_block(block);
    unlock_regions();
    return OK;
}
