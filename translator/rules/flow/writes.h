/* The assignments that a variable's own list lacks: those to members, and through references and
 * pointers, in a piece of code and in its helpers. */
#pragma once

#include "rules/flow/places.h"

typedef struct {
    Expression at; /* The NODE_ASSIGN. */
    Place place;
    bool is_conditional; /* An if or a loop within that code lies around it. */
    bool is_being_evaluated;
} Write;

typedef struct Writes {
    VEC(Write) all;
    bool is_partial; /* The code is too long to list them all. */
} Writes;

const Writes *gather_writes(Flow *flow, Expression code);

/* Those of the whole root that the frame belongs to. */
const Writes *writes_of_root(Flow *flow, Frame *frame);

/* By their names. Unlike may_be_same_place(), it also holds for a thread's own variables. */
bool may_write_to(const Write *write, Place read);

/* A helper that the loop calls runs anew in each round. */
bool is_made_in_loop(Expression loop, const Frame *frame, const Assignment *assignment);
