/* The pools, and the heap that all of them draw on. The heap is one sparse file, mapped once: any
 * number of allocations costs one mapping, and another process can map any of them. */
#pragma once

#include "hsa/regions.h"

typedef struct {
    uint64_t gibibytes;
    unsigned bus_bits, clock_mhz;
} BoardMemory;

typedef struct {
    int file;
    uint64_t start, size;
} Heap;

extern Heap heap;

void start_memory(void);

/* Of the product that the target stands for. */
const BoardMemory *board_memory(void);

uint64_t available_memory(hsa_agent_t agent);

/* Counts bytes against an agent's memory. False, with nothing counted, if they do not fit. */
bool charge_memory(hsa_agent_t agent, uint64_t size);
void refund_memory(hsa_agent_t agent, uint64_t size);

hsa_agent_t pool_owner(hsa_amd_memory_pool_t pool);
MemoryKind pool_kind(hsa_amd_memory_pool_t pool);

/* Gives zeroed memory, or NULL. hsa_amd_memory_pool_free frees it. */
void *allocate_on(hsa_agent_t owner, MemoryKind kind, size_t size);

/* So that a program which reads what it never wrote does not pass by luck. */
void fill_with_garbage(void *start, size_t size);
