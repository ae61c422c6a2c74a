/* What the threads of a kernel do together or to each other, in the order of the program. */
#pragma once

#include "rules/flow/threads.h"

/* A location in memory, as far as names tell. */
typedef struct {
    Str name;                 /* Of the member, or else of the variable. Empty if it has none. */
    const Variable *variable; /* The local or parameter that it is reached from, if any. */
    Value index;
    bool is_shared;
    bool is_own; /* It is a variable of one thread. */
} Place;

typedef enum {
    EVENT_BARRIER, /* Of the block. */
    EVENT_MEETING, /* Of lanes: a shuffle, a vote or __syncwarp. */
    EVENT_LOCK,    /* A loop that spins until it has taken `place`. */
    EVENT_WAIT,    /* A loop that spins until another thread has changed `place`. */
    EVENT_STORE,
    EVENT_PARTIAL_STORE, /* Of a value for which is_partial_sum() holds. It has no `place`. */
    EVENT_LAUNCH,        /* A launch or a call of the runtime. */
} EventKind;

typedef struct {
    EventKind kind;
    Expression at;
    Guard *guard;
    Place place;
    Expression awaited; /* Of EVENT_WAIT: the test that ends it, if it has one of its own. */
    int width;          /* Of EVENT_MEETING in a cooperative group: its threads. Else 0. */
} Event;
typedef VEC(Event) Events;

/* What a function may do, itself or through its helpers. */
typedef enum {
    TRAIT_SYNCHRONISES = 1 << 0,
    TRAIT_BRANCHES = 1 << 1,
    TRAIT_MAY_WAIT = 1 << 2,
    TRAIT_STORES = 1 << 3,
    TRAIT_LAUNCHES = 1 << 4,
    TRAIT_CALLS_BACK = 1 << 5,
    TRAIT_SHIFTS_DOWN = 1 << 6,
} Trait;

/* `memo` is the unit's, and starts empty. */
unsigned traits_of(Unit *unit, Map *memo, const Function *function);

/* Stores are gathered only where the function has a wait. */
Events gather_events(Flow *flow, Map *memo, Frame *root);

/* Of an lvalue, a pointer or an object of a library. */
Place place_of(Flow *flow, Expression expression);

/* The place that a call with the role of a read, a write or a wait acts on. */
Place place_of_call(Flow *flow, Expression call);

bool may_be_same_place(Place a, Place b);

/* An event for each place that a loop spins on; none if the loop gets on by itself. */
Events polls_of_loop(Flow *flow, Map *memo, Expression loop, Guard *guard);

/* A quick look: false where the loop's own counter ends it. */
bool may_be_spin_loop(const Node *loop);

/* The event's token in the root function: its own, or the call that leads to it. */
TokenId site_in_root(const Event *event);

bool shifts_down(Str function);

/* Whether a reduction by __shfl_down has left the value whole in its first lane only. */
bool is_partial_sum(Unit *unit, const Node *value);
