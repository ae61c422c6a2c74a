#include "hsa/regions.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FREES_REMEMBERED = 4096 };

typedef struct {
    Block *items;
    size_t count;
} Blocks;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Blocks sorted; /* by address */
static Blocks locked; /* few, and in no order */
static Region freed[FREES_REMEMBERED];
static size_t free_count;
static bool changed;

GpuSet gpus_among(const hsa_agent_t *agents, size_t count)
{
    GpuSet set = 0;

    for (size_t i = 0; i < count; i++)
        if (is_gpu(agents[i]))
            set |= 1u << gpu_index(agents[i]);
    return set;
}

void lock_regions(void)
{
    pthread_mutex_lock(&lock);
}

void unlock_regions(void)
{
    bool has_changed = changed;

    changed = false;
    pthread_mutex_unlock(&lock);
    if (has_changed && !emulated.forked)
        machine_memory_changed();
}

void note_changed_block(void)
{
    changed = true;
}

static size_t first_ending_after(uint64_t address)
{
    size_t low = 0, high = sorted.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (sorted.items[middle].start + sorted.items[middle].size > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

Block *block_from(uint64_t address)
{
    size_t index = first_ending_after(address);

    return index < sorted.count ? &sorted.items[index] : NULL;
}

/* Of several, the one that reaches furthest. */
static Block *locked_block_at(uint64_t address)
{
    Block *best = NULL;

    for (size_t i = 0; i < locked.count; i++) {
        Block *block = &locked.items[i];

        if (block_holds(block, address) &&
            (!best || block->start + block->size > best->start + best->size))
            best = block;
    }
    return best;
}

Block *any_block_at(uint64_t address)
{
    Block *block = block_from(address);

    return block && block_holds(block, address) ? block : locked_block_at(address);
}

Block *block_at(uint64_t address, Origin origin)
{
    if (origin == FROM_LOCKING) {
        for (size_t i = locked.count; i-- > 0;)
            if (locked.items[i].start == address)
                return &locked.items[i];
        return locked_block_at(address);
    }

    Block *block = any_block_at(address);

    return block && block->origin == origin ? block : NULL;
}

static Region region_of(const Block *block, unsigned device)
{
    return (Region){block->start, block->size, block->kind, !(block->writers >> device & 1)};
}

void remove_block(Block *block)
{
    Blocks *blocks = block->origin == FROM_LOCKING ? &locked : &sorted;

    /* Pages that were pinned for a copy are still the program's: they have not been freed. */
    if (block->origin != FROM_LOCKING)
        freed[free_count++ % FREES_REMEMBERED] = region_of(block, 0);
    if (block->origin == FROM_SVM)
        free(block->details);
    blocks->count--;
    memmove(block, block + 1, (blocks->items + blocks->count - block) * sizeof *block);
    changed = true;
}

void add_block(Block block)
{
    if (block.origin == FROM_LOCKING) {
        GROW(locked.items, locked.count);
        locked.items[locked.count++] = block;
        return;
    }
    /* What is in the way is managed memory that HIP 6 has freed. */
    for (Block *old; (old = block_from(block.start)) && old->start < block.start + block.size;)
        remove_block(old);

    size_t index = first_ending_after(block.start);

    GROW(sorted.items, sorted.count);
    memmove(&sorted.items[index + 1], &sorted.items[index], (sorted.count - index) * sizeof block);
    sorted.items[index] = block;
    sorted.count++;
}

void add_layer_block(void *start, size_t size)
{
    lock_regions();
    add_block((Block){.start = (uint64_t)start,
                      .size = size,
                      .origin = FROM_LAYER,
                      .kind = MEMORY_HOST_FINE,
                      .owner = {CPU_AGENT},
                      .readers = EVERY_GPU,
                      .writers = EVERY_GPU});
    unlock_regions();
}

static bool find_freed(uint64_t address, Region *region)
{
    for (size_t age = 1; age <= free_count && age <= FREES_REMEMBERED; age++) {
        const Region *candidate = &freed[(free_count - age) % FREES_REMEMBERED];

        if (address - candidate->start < candidate->size) {
            *region = *candidate;
            return true;
        }
    }
    return false;
}

static uint64_t distance(const Block *block, uint64_t address)
{
    return address < block->start ? block->start - address : address - block->start - block->size;
}

/* The allocation that a stray access has most likely left. One that is far away tells nothing. */
static Region nearest_region(uint64_t address, unsigned device)
{
    uint64_t least = 16 << 20;
    size_t next = first_ending_after(address);
    Region region = {0};

    for (size_t i = next ? next - 1 : 0; i <= next && i < sorted.count; i++) {
        const Block *block = &sorted.items[i];

        if (block->origin != FROM_LAYER && distance(block, address) < least) {
            least = distance(block, address);
            region = region_of(block, device);
        }
    }
    return region;
}

/* HIP 6 unmaps managed memory without a word. */
static bool is_unmapped(const Block *block, uint64_t address)
{
    return block->origin == FROM_SVM && msync((void *)(address / PAGE * PAGE), PAGE, MS_ASYNC) != 0;
}

Reach find_region(unsigned device, uint64_t address, Region *region)
{
    Reach reach = REACH_FREED;

    pthread_mutex_lock(&lock);

    const Block *block = any_block_at(address);

    if (block) {
        *region = region_of(block, device);
        if (!is_unmapped(block, address))
            reach = block->readers >> device & 1 ? REACH_OK : REACH_DENIED;
    } else if (!find_freed(address, region)) {
        *region = nearest_region(address, device);
        reach = REACH_NOTHING;
    }
    pthread_mutex_unlock(&lock);
    return reach;
}

static hsa_amd_pointer_type_t pointer_type(Origin origin)
{
    switch (origin) {
    case FROM_LOCKING:
        return HSA_EXT_POINTER_TYPE_LOCKED;
    case FROM_IPC:
        return HSA_EXT_POINTER_TYPE_IPC;
    default:
        return HSA_EXT_POINTER_TYPE_HSA;
    }
}

hsa_status_t hsa_amd_pointer_info(const void *ptr, hsa_amd_pointer_info_t *info,
                                  void *(*alloc)(size_t), uint32_t *num_agents_accessible,
                                  hsa_agent_t **accessible)
{
    hsa_amd_pointer_info_t found = {.size = info->size};
    GpuSet readers = 0;

    lock_regions();

    const Block *block = any_block_at((uint64_t)ptr);

    if (block && block->origin != FROM_SVM) {
        found.type = pointer_type(block->origin);
        found.agentBaseAddress = found.hostBaseAddress = (void *)block->start;
        found.sizeInBytes = block->size;
        found.agentOwner = block->owner;
        found.global_flags = block->kind == MEMORY_DEVICE || block->kind == MEMORY_HOST
                                 ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED
                                 : HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
        readers = block->readers;
    }
    unlock_regions();
    /* The structure grows from release to release. */
    memcpy(info, &found, info->size < sizeof found ? info->size : sizeof found);
    if (!alloc || !num_agents_accessible || !accessible)
        return OK;
    *num_agents_accessible = 0;
    *accessible = alloc(emulated.gpu_count * sizeof **accessible);
    for (unsigned gpu = 0; *accessible && gpu < emulated.gpu_count; gpu++)
        if (readers >> gpu & 1)
            (*accessible)[(*num_agents_accessible)++].handle = FIRST_GPU_AGENT + gpu;
    return OK;
}
