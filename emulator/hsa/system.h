/* The stand-in for libhsa-runtime64.so.1: what AMD's HIP runtime needs from the layer below it.
 * Nothing here runs before hsa_init, so a process that never uses HIP does not notice it. */
#pragma once

#include "hsa/stop.h"
#include "variables.h"

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <string.h>

#define OK HSA_STATUS_SUCCESS
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_SEQ_CST)
#define STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_SEQ_CST)

/* For the functions that write an attribute to `value`: `return ANSWER(uint32_t, 64)`. */
#define ANSWER(Type, ...) answer(value, &(Type){__VA_ARGS__}, sizeof(Type))

static inline hsa_status_t answer(void *value, const void *bytes, size_t size)
{
    memcpy(value, bytes, size);
    return OK;
}

enum { PAGE = 4096 };

static inline uint64_t round_up(uint64_t size, uint64_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* A GPU is known by its index, and its agent's handle is FIRST_GPU_AGENT more. */
enum { CPU_AGENT = 1, FIRST_GPU_AGENT = 2 };

static inline bool is_gpu(hsa_agent_t agent)
{
    return agent.handle >= FIRST_GPU_AGENT;
}

static inline unsigned gpu_index(hsa_agent_t agent)
{
    return (unsigned)(agent.handle - FIRST_GPU_AGENT);
}

typedef struct {
    const Target *target;
    unsigned gpu_count;
    uint64_t seed;
    bool zeroed; /* fresh memory has no garbage */
    /* The process was forked after hsa_init. It has none of our threads, and no GPU. */
    bool forked;
} System;

extern System emulated;

/* Nanoseconds. */
uint64_t now(void);

/* Stops if the process is a forked one, whose GPU work could never be done. */
void refuse_if_forked(void);

/* The thread is detached, and takes none of the program's signals. */
void start_thread(void *(*body)(void *), void *argument);

/* These give zeroed memory, or stop. */
void *allocate(size_t size);
void *map_private(size_t size);

/* Makes room for one more item at the end of an array. */
#define GROW(items, count) ((items) = grow(items, count, sizeof *(items)))
void *grow(void *items, size_t count, size_t item_size);

/* The GPU to emulate: one of the comma-separated `names`, if given, that the program has code
 * for. */
const Target *choose_target(const char *names);
