/* The one table of the memory that GPUs can reach, from which faults are told. */
#pragma once

#include "hsa/system.h"

/* A bit for each GPU. */
typedef uint32_t GpuSet;
#define EVERY_GPU UINT32_MAX

GpuSet gpus_among(const hsa_agent_t *agents, size_t count);

typedef enum {
    FROM_POOL,    /* hipMalloc, hipHostMalloc and code objects */
    FROM_LAYER,   /* signals and queues */
    FROM_LOCKING, /* hipHostRegister, and the pages that HIP pins for a copy */
    FROM_SVM,     /* hipMallocManaged */
    FROM_MAPPING, /* hipMemMap and hipMallocAsync */
    FROM_IPC
} Origin;

typedef struct {
    uint64_t start, size;
    Origin origin;
    MemoryKind kind;
    hsa_agent_t owner;
    GpuSet readers, writers;
    void *details; /* for the file that adds blocks of this origin */
} Block;

static inline bool block_holds(const Block *block, uint64_t address)
{
    return address - block->start < block->size;
}

/* For the machine. It takes the lock itself. */
Reach find_region(unsigned device, uint64_t address, Region *region);

/* All that follows needs the lock, and a Block pointer is good while it is held. Unlocking tells
 * the machine of what has changed. */
void lock_regions(void);
void unlock_regions(void);

/* Only locked blocks may overlap others. */
void add_block(Block block);

/* The block of that origin which holds the address, or NULL. */
Block *block_at(uint64_t address, Origin origin);
Block *any_block_at(uint64_t address);

/* The first block, but for locked ones, that ends after the address; or NULL. */
Block *block_from(uint64_t address);

void remove_block(Block *block);

/* To be called after taking rights from a block, or changing its kind. */
void note_changed_block(void);

/* Opens signals or a queue to every GPU. It takes the lock itself. */
void add_layer_block(void *start, size_t size);
