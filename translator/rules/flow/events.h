/* What the threads of a kernel do together or to each other, in the order of the program. */
#pragma once

#include "rules/flow/places.h"
#include "rules/flow/threads.h"

/* A statement or a loop around a place, from the innermost. The chain goes on through calls. */
typedef struct Nest {
    const Node *statement;
    const Node *block; /* The statement's. NULL where this stands for being within a loop. */
    Frame *frame;
    const struct Nest *outer;
} Nest;

typedef enum {
    EVENT_BARRIER,      /* Of the block. */
    EVENT_IDLE_BARRIER, /* That of an arm that only waits, which is rewritten. */
    EVENT_MEETING,      /* Of lanes: a shuffle, a vote or __syncwarp. */
    EVENT_FENCE,        /* Also a call of what is not known. */
    EVENT_LOCK,         /* A loop that spins until it has taken `place`. */
    EVENT_WAIT,         /* A loop that spins until another thread has changed `place`. */
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_PARTIAL_STORE, /* Of a value for which is_partial_sum() holds. It has no `place`. */
    EVENT_LAUNCH,        /* A launch or a call of the runtime. */
} EventKind;

typedef struct {
    EventKind kind;
    Expression at;
    Guard *guard;
    const Nest *nest;
    Place place;
    Expression awaited; /* Of EVENT_WAIT: the test that ends it, if it has one of its own. */
    Expression attempt; /* Of EVENT_LOCK: the atomic call that takes it. */
    int width;          /* Of EVENT_MEETING in a cooperative group: its threads. Else 0. */
    bool is_coalesced;  /* Its group holds the lanes that were together when it was made. */
    bool is_doubtful;   /* Of EVENT_LOCK: it is one only if the same thread gives it back. */
    bool is_in_turns;   /* The lanes get here in turns. */
} Event;
typedef VEC(Event) Events;

typedef enum {
    WITHOUT_MEMORY,
    WITH_STORES,
    WITH_SHARED_MEMORY, /* Its loads and stores, and the fences. */
    WITH_ALL_MEMORY,
} Detail;

Events gather_events(Flow *flow, Frame *root, Detail detail);

/* An event for each place that a loop spins on; none if the loop gets on by itself. */
Events polls_of_loop(Flow *flow, Expression loop);

/* The aligned runs of threads that go round a loop equally often, as for a Value. */
int grain_of_rounds(Flow *flow, Expression loop);

/* The event's token in the root function: its own, or the call that leads to it. */
TokenId site_in_root(const Event *event);

/* Whether the chain leads through `outer`. */
bool is_nested_in(const Nest *inner, const Nest *outer);

/* Whether the chain has a loop that `other` has not. */
bool is_in_further_loop(const Nest *chain, const Nest *other);

/* The innermost link that is a loop, or NULL. */
const Nest *loop_around(const Nest *chain);

/* The link of the chain that lies in the same run of the same block as `other`, or NULL. */
const Nest *nest_beside(const Nest *chain, const Nest *other);

/* Whether a reduction by __shfl_down has left the value whole in its first lane only. */
bool is_partial_sum(Unit *unit, const Node *value);
