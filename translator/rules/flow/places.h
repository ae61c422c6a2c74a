/* Locations in memory, as far as names tell. */
#pragma once

#include "rules/flow/values.h"

typedef struct {
    Expression at;   /* An lvalue, a pointer or an object of a library. */
    bool is_pointer; /* `at` is the address, as an atomic function takes it. */

    Str name;                 /* Of the member, or else of the variable. Empty if it has none. */
    const Variable *variable; /* The local or parameter that it is reached from, if any. */
    const Node *cast;         /* The last one on the way, which gives an index its unit. */
    Str whole;                /* The name of the variable that it is a part of. */
    bool is_shared, is_volatile, is_in_union;
    bool is_dynamic; /* All arrays of dynamic shared memory start at one address. */
    bool is_own;     /* It is a variable of one thread. */
    bool is_pointee; /* It is reached through a pointer whose value is not known. */
} Place;

Place place_of(Flow *flow, Expression lvalue);

/* The place that a call with the role of a read, a write or a wait acts on. */
Place place_of_call(Flow *flow, Expression call);

/* Of the element. Two places have the same one only if they have the same index. */
Value index_of(Flow *flow, const Place *place);

/* Whether they go by one name. */
bool may_be_same_place(Place a, Place b);

/* Whether places of different names may yet be one, given what the launch passes. */
bool may_be_aliases(Flow *flow, const Place *a, const Place *b);

bool are_surely_same_place(Flow *flow, const Place *a, const Place *b);
