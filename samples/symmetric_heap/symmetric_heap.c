/* A symmetric heap: each process allocates one, all open each other's, and kernels store into and
 * reduce over them. Ranks are dealt out to the GPUs in turn, so one GPU is enough.
 *
 * usage: symmetric_heap [RANKS [VICTIM]]
 *
 * The rank VICTIM kills itself halfway, to show that the run then ends. */
#include "../with_runtime.h"
#include "ranks.h"

#include <signal.h>

EMBED(kernels_source, "kernels.cu");

enum { SLOT_SIZE = 1000003, BLOCK_SIZE = 256 };

/* The start of a rank's allocation. Only the heap is shared, so its handle is an interior one. */
typedef struct {
    unsigned long long total;
    uint32_t *heaps[MAX_RANKS];
    uint32_t heap[];
} Memory;

static int victim = -1;

static uint32_t expected_word(int writer, int owner, int index)
{
    return (uint32_t)index * (writer + 2) + owner;
}

static void open_heaps(const Rank *rank, Memory *memory, void **heaps)
{
    const size_t size = cu2hip_ipc_handle_size();
    char own[MAX_MESSAGE];
    char all[MAX_RANKS * MAX_MESSAGE];

    check(cu2hip_ipc_export(memory->heap, own, sizeof own));
    all_gather(rank, own, size, all);
    for (int owner = 0; owner < rank->count; owner++) {
        if (owner == rank->number)
            heaps[owner] = memory->heap;
        else
            check(cu2hip_ipc_open(all + owner * size, size, &heaps[owner]));
    }
    check(cu2hip_mem_copy(memory->heaps, heaps, rank->count * sizeof *heaps));
}

/* `slot` is the one to fill or to add up. Only `reduce` takes the last argument. */
static void run_kernel(cu2hip_module *module, const char *name, Memory *memory, int ranks, int slot)
{
    const cu2hip_launch_shape shape = {.grid = {(SLOT_SIZE + BLOCK_SIZE - 1) / BLOCK_SIZE},
                                       .block = {BLOCK_SIZE}};
    void *heaps = memory->heaps;
    void *total = &memory->total;
    int slot_size = SLOT_SIZE;
    cu2hip_kernel *kernel;

    check(cu2hip_module_kernel(module, name, &kernel));
    check(cu2hip_kernel_launch(kernel, &shape,
                               (void *[]){&heaps, &ranks, &slot, &slot_size, &total}));
    check(cu2hip_device_synchronize());
}

static bool heap_is_right(const Rank *rank, const Memory *memory)
{
    static uint32_t slot[SLOT_SIZE];

    for (int writer = 0; writer < rank->count; writer++) {
        check(cu2hip_mem_copy(slot, memory->heap + writer * SLOT_SIZE, sizeof slot));
        for (int index = 0; index < SLOT_SIZE; index++)
            if (slot[index] != expected_word(writer, rank->number, index))
                return false;
    }
    return true;
}

static bool total_is_right(const Rank *rank, const Memory *memory, int writer)
{
    unsigned long long expected = 0;
    unsigned long long total;

    for (int owner = 0; owner < rank->count; owner++)
        for (int index = 0; index < SLOT_SIZE; index++)
            expected += expected_word(writer, owner, index);
    check(cu2hip_mem_copy(&total, &memory->total, sizeof total));
    return total == expected;
}

static void exchange(const Rank *rank, Memory *memory)
{
    cu2hip_module *module = build_module("kernels.cu", kernels_source, BLOCK_SIZE);
    const int neighbour = (rank->number + 1) % rank->count;

    run_kernel(module, "scatter", memory, rank->count, rank->number);
    if (rank->number == victim)
        raise(SIGKILL);
    barrier(rank);
    run_kernel(module, "reduce", memory, rank->count, neighbour);
    check(cu2hip_module_unload(module));
    if (!heap_is_right(rank, memory) || !total_is_right(rank, memory, neighbour)) {
        fprintf(stderr, "rank %d: the heap or the sum differs from the CPU's\n", rank->number);
        exit(EXIT_FAILURE);
    }
}

static void work(const Rank *rank)
{
    const size_t bytes = sizeof(Memory) + sizeof(uint32_t) * SLOT_SIZE * rank->count;
    void *heaps[MAX_RANKS];
    void *memory;
    int devices;

    check(cu2hip_device_count(&devices));
    check(cu2hip_device_set(devices ? rank->number % devices : 0));
    check(cu2hip_mem_alloc(&memory, bytes, CU2HIP_MEMORY_DEFAULT));
    check(cu2hip_mem_set(memory, 0, bytes));
    open_heaps(rank, memory, heaps);
    exchange(rank, memory);
    for (int owner = 0; owner < rank->count; owner++)
        if (owner != rank->number)
            check(cu2hip_ipc_close(heaps[owner]));
    barrier(rank); /* nobody frees a heap that another still has open */
    check(cu2hip_mem_free(memory));
}

int main(int argc, char **argv)
{
    const int ranks = argc > 1 ? parse_number(argv[1], MAX_RANKS) : 4;

    if (argc > 2)
        victim = parse_number(argv[2], ranks - 1);
    if (ranks < 1 || argc > 3 || (argc > 2 && victim < 0)) {
        fprintf(stderr, "usage: symmetric_heap [RANKS [VICTIM]], with 1 to %d ranks\n", MAX_RANKS);
        return EXIT_USAGE;
    }
    int code = run_ranks(ranks, work);
    if (code == EXIT_SUCCESS)
        printf("%d ranks exchanged handles of %zu bytes; heaps and sums agree with the CPU\n",
               ranks, cu2hip_ipc_handle_size());
    return code;
}
