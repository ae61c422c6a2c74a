/* Tells what a loop is after when an atomic call decides whether it goes on. */
#pragma once

#include "rules/flow/places.h"

typedef enum {
    ATTEMPT_GETS_ON, /* Some thread succeeds in each round, as in a retry or at a queue. */
    ATTEMPT_WAITS,
    ATTEMPT_LOCKS,
    ATTEMPT_MAY_LOCK, /* It is a lock if the same thread gives it back. */
} Attempt;

Attempt kind_of_attempt(Flow *flow, Expression loop, Expression call, Place place);

/* Counts from 0, and leaves out the address that a function takes first. NULL beyond the last. */
const Node *operand_of_atomic(const Node *call, int index);
