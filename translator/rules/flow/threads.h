/* Which threads of a block can reach a place, from the conditions on the way there. */
#pragma once

#include "rules/flow/values.h"

/* A word for each wave. */
typedef struct {
    uint64_t waves[MOST_THREADS / WAVE_THREADS];
} Threads;

/* A condition that has held, or failed, on the way to a place. NULL stands for none. */
typedef struct Guard {
    Expression test;
    bool holds;
    const Node *choice; /* The NODE_IF, if it is one of that one's arms. */
    bool is_after_exit; /* The threads that do not pass it have left by a jump. */
    struct Guard *outer;

    /* Worked out when first needed. */
    bool is_evaluated;
    Threads passing;     /* Those that can pass it and all the outer ones. */
    int grain;           /* Of its own test. */
    Certainty certainty; /* Of its own test: unless that is known, all threads count as passing. */
} Guard;

Guard *add_guard(Flow *flow, Guard *outer, Expression test, bool holds);

Threads threads_passing(Flow *flow, Guard *guard);

/* Whether exactly those threads pass. */
bool is_exact(Flow *flow, Guard *guard);

/* Of the tests on the way to `inner` that are not on the way to `other`. */
int finest_grain(Flow *flow, Guard *inner, const Guard *other);

/* The same for those among them whose outcome is not known. */
int finest_unknown_grain(Flow *flow, Guard *inner, const Guard *other);

/* Whether one thread may get to both places. */
bool can_pass_both(Flow *flow, Guard *a, Guard *b);

/* Whether a thread that has passed `first` passes `second` too, unless it leaves by a jump. */
bool implies(const Guard *first, const Guard *second);

/* Has the tests in which two ways differ worked out anew, as the flow now asks. */
void reopen_guards(Guard *a, Guard *b);

/* Whether the way to `inner` leads through `outer`. */
bool is_within(const Guard *inner, const Guard *outer);

/* The guard in the chain that is the opposite of `arm`, or NULL. */
const Guard *other_arm(const Guard *chain, const Guard *arm);

bool are_arms_of_one_if(const Guard *a, const Guard *b);

/* Whether no aligned run of `width` threads reaches both places. */
bool are_exclusive(Flow *flow, Guard *a, Guard *b, int width);

/* Whether a thread that passes `a` can fail `b` for a reason that the sets do not show: the two
 * lie on opposite sides of a test that varies within runs of `width` threads. */
bool are_opposed(Flow *flow, Guard *a, Guard *b, int width);

/* Whether some run of `width` threads holds one that reaches only `a` and one that reaches only
 * `b`. If so, gives the first two. */
bool are_parted(Flow *flow, Guard *a, Guard *b, int width, int *in_a, int *in_b);

static inline void remove_thread(Threads *threads, int thread)
{
    threads->waves[thread / WAVE_THREADS] &= ~((uint64_t)1 << thread % WAVE_THREADS);
}

static inline bool has_thread(const Threads *threads, int thread)
{
    return threads->waves[thread / WAVE_THREADS] >> thread % WAVE_THREADS & 1;
}
