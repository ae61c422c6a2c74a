/* What CUDA's functions, and the methods of its libraries, do with threads and memory. */
#pragma once

#include "base/text.h"

#define BUILT_IN_INDICES "threadIdx blockIdx blockDim gridDim"

typedef enum {
    ROLE_NONE,
    ROLE_PURE,  /* Its result follows from its arguments. */
    ROLE_PAUSE, /* A sleep. */
    ROLE_FENCE,
    ROLE_BEGIN_TURNS, /* The marks that the rewrite of a lock leaves. */
    ROLE_END_TURNS,

    ROLE_BARRIER,
    ROLE_IDLE_BARRIER, /* What the rewrite of an arm that only waits leaves. */
    ROLE_GROUP_SYNC,   /* All threads of the group that it is given meet. */
    ROLE_SHUFFLE,
    ROLE_VOTE,    /* The lanes meet, and all get the same result. */
    ROLE_MEETING, /* The lanes meet. */

    ROLE_READ,
    ROLE_WRITE,
    ROLE_UPDATE, /* An atomic that only reads if its operand is 0. */
    ROLE_EXCHANGE,
    ROLE_COMPARE_AND_SWAP,
    ROLE_WAIT,    /* It spins until another thread signals the object. */
    ROLE_ACQUIRE, /* It spins until it has the object to itself. */

    ROLE_THREAD_RANK,
    ROLE_WARP_RANK,
    ROLE_LANE,
    ROLE_DEVICE_RUNTIME,
} Role;

Role role_of_function(Str name);
Role role_of_method(Str name);
