/* A running kernel: its launch, the threads that work on it, their workgroups and wavefronts. */
#pragma once

#include "instruction.h"
#include "numbers.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>

/* Compiles a function for AVX2 as well. The loader picks what the processor can run. */
#if defined(__x86_64__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

#define INLINE static inline __attribute__((always_inline))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define each_lane(lane, mask)                                                                      \
    for (uint64_t left_ = (mask), lane; left_ && ((lane) = __builtin_ctzll(left_), true);          \
         left_ &= left_ - 1)

/* What fresh registers, LDS and stacks hold: a NaN as a float and as a double. */
#define GARBAGE 0xfff7deadU

/* Fields of the MODE register. */
enum {
    MODE_ROUND_SINGLE = 0,
    MODE_ROUND_DOUBLE = 2, /* halves too */
    MODE_DENORMAL_SINGLE = 4,
    MODE_DENORMAL_DOUBLE = 6,
    MODE_DX10_CLAMP = 1 << 8,
    MODE_IEEE = 1 << 9,
    MODE_HALF_SATURATES = 1 << 23,
    MODE_INDEXING = 1 << 27
};

/* States of MODE that take vector instructions off their fast path. */
enum { UNUSUAL_SINGLE = 1, UNUSUAL_DOUBLE = 2, UNUSUAL_INDEXING = 4 };

/* Who could change the memory that a loop reads, from nearest to farthest. */
typedef enum { POLLS_NOTHING, POLLS_DEVICE, POLLS_HOST } Polling;

typedef enum { WAVE_READY, WAVE_AT_BARRIER, WAVE_ENDED } WaveState;

typedef struct Launch Launch;
typedef struct Worker Worker;
typedef struct Group Group;
typedef struct Watch Watch;

struct Wave {
    uint32_t s[SCALAR_REGISTERS];
    uint64_t all_lanes;
    unsigned lanes;
    uint8_t unusual;
    WaveState state;
    Instruction *resume;
    Group *group;
    Worker *worker;
    const Launch *launch;
    unsigned number; /* in its group */
    uint8_t *lds, *scratch;
    uint32_t lds_bytes;
    uint32_t scratch_bytes; /* of each lane so far: stacks grow as they are used */
    unsigned pace;          /* with a seed: it takes pace + 1 of four turns */
    uint32_t barrier_round, grid_round;
    /* For hang.c. A watched wave reports what it does to memory. */
    bool watched, changed_memory, stuck, dozing;
    Polling polling;
    uint64_t executed, next_watch;
    Watch *watch;
    Wave *next_free;
    Row v[VECTOR_REGISTERS + 4]; /* the last are slack for indexed pairs */
};

enum { MAX_WAVES_IN_GROUP = 32 };

struct Group {
    uint32_t id[3], size[3];
    uint64_t number;
    Wave *waves[MAX_WAVES_IN_GROUP];
    unsigned count, live;
    unsigned arrived;
    uint32_t barrier_round;
    uint8_t *lds;
    Group *next;
};

struct Launch {
    const Dispatch *dispatch;
    const Target *target;
    Instruction *entry;
    Outcome *outcome;
    unsigned lanes, vgprs, agprs;
    uint32_t stack_bytes;
    uint32_t groups[3];
    uint64_t total, capacity; /* of groups: in all, and resident at once */
    atomic_uint_least64_t started, resident;
    atomic_uint_least64_t grid_barrier; /* the round above, the arrivals below */
    atomic_uint busy_workers;
    atomic_bool failed;
    Worker *helpers;
    unsigned helper_count;
};

enum { CACHED_REGIONS = 8 };

struct Worker {
    Launch *launch;
    pthread_t thread;
    Group *groups;
    uint64_t random;
    Region regions[CACHED_REGIONS];
    unsigned next_region;
    uint64_t memory_epoch;
    uint64_t counts[UNITS];
    unsigned held;                         /* groups */
    uint64_t executed, executed_at_change; /* the latter when `held` last changed */
    bool busy;
    unsigned idle_rounds, changes_seen;
    uint64_t waited, last_nap; /* nanoseconds */
    uint32_t stack_used;       /* the most by any wave, which later ones start with */
    jmp_buf escape;
};

extern MachineSettings machine_settings;

INLINE uint64_t scalar_pair(const Wave *wave, unsigned reg)
{
    return wave->s[reg] | (uint64_t)wave->s[reg + 1] << 32;
}

INLINE void set_scalar_pair(Wave *wave, unsigned reg, uint64_t value)
{
    wave->s[reg] = value;
    wave->s[reg + 1] = value >> 32;
}

/* The value of a scalar register or a constant. */
INLINE uint32_t scalar32(const Wave *wave, const Operand *operand)
{
    return wave->s[operand->reg] | (uint32_t)operand->value;
}

INLINE uint64_t scalar64(const Wave *wave, const Operand *operand)
{
    return scalar_pair(wave, operand->reg) | operand->value;
}

INLINE uint64_t lane_mask(const Wave *wave, unsigned reg)
{
    return scalar_pair(wave, reg) & wave->all_lanes;
}

INLINE void set_lane_mask(Wave *wave, unsigned reg, uint64_t mask)
{
    if (wave->lanes == 64)
        set_scalar_pair(wave, reg, mask);
    else
        wave->s[reg] = mask;
}

INLINE uint64_t active_lanes(const Wave *wave)
{
    return lane_mask(wave, EXEC);
}

/* Ends the wave's turn. */
INLINE Instruction *pause_before(Wave *wave, Instruction *instruction)
{
    wave->resume = instruction;
    return NULL;
}

/* group.c */
Group *group_start(Worker *worker, uint64_t number);
void group_free(Group *group);
/* Makes at least `bytes` of each lane's stack, which the launch must allow. */
void grow_stack(Wave *wave, uint32_t bytes);
void set_mode(Wave *wave, uint32_t mode);
/* Returns whether the wave was the first to arrive. */
bool barrier_arrive(Wave *wave);
void wave_end(Wave *wave);

/* launch.c: runs and counts one instruction. Returns false if the turn is over. */
bool step(Wave *wave);

enum { FIRST_WATCH = 8192 }; /* instructions */

/* hang.c: runs a wave that may be going round in circles, and sets `stuck` if it is. */
void run_watched(Wave *wave, unsigned budget);

/* fault.c: ends the launch. `lane` is -1 for the whole wave. */
_Noreturn void halt(Wave *wave, const Instruction *instruction, int lane, RunStatus status,
                    const char *format, ...) __attribute__((format(printf, 5, 6)));
/* These end the process if there is no memory. Only the first zeroes it. */
void *allocate_zeroed(size_t bytes) __attribute__((returns_nonnull));
void *allocate_aligned(size_t bytes) __attribute__((returns_nonnull));

/* control.c */
uint64_t clock_at(unsigned megahertz);

/* stats.c */
void stats_add(const Launch *launch, const uint64_t counts[UNITS]);
