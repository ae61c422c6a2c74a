/* What a function may do, itself or through its helpers: a quick look, which saves closer ones. */
#pragma once

#include "rules/flow/flow.h"

typedef enum {
    TRAIT_MEETS = 1 << 0,
    TRAIT_HAS_BARRIER = 1 << 1,
    TRAIT_MAY_WAIT = 1 << 2,
    TRAIT_BRANCHES = 1 << 3, /* Also by a loop. */
    TRAIT_STORES = 1 << 4,
    TRAIT_LAUNCHES = 1 << 5,
    TRAIT_CALLS_BACK = 1 << 6,
    TRAIT_SHIFTS_DOWN = 1 << 7,
    TRAIT_SHARES = 1 << 8, /* It names shared memory. */
    TRAIT_ORDERS = 1 << 9, /* It has a fence, or a mark of turns. */
    TRAIT_SWAPS = 1 << 10,
    TRAIT_HAS_LOCAL_METHODS = 1 << 11,
    TRAIT_RECURSES = 1 << 12, /* As a template, with another constant. */

    TRAITS_OF_MEETING = TRAIT_MEETS | TRAIT_HAS_BARRIER,
    TRAITS_OF_LOCKSTEP = TRAITS_OF_MEETING | TRAIT_MAY_WAIT,
} Trait;

unsigned traits_of(Flow *flow, const Function *function);

/* Of whatever the call may run. */
unsigned traits_of_call(Flow *flow, const Node *call);

/* A quick look: false where the loop's own counter ends it. */
bool may_be_spin_loop(const Node *loop);

bool shifts_down(Str function);

/* Whether a function or method of that name exchanges, or compares and swaps. */
bool swaps(Str name);
