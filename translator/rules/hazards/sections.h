/* Finds the statements at which the lanes that want a lock take turns. */
#pragma once

#include "rules/hazards/lockstep.h"

/* Adds the mends for a run of statements that holds `start` and `release`, and marks the locks in
 * it. Gives NULL, or what is in the way, as in "a block barrier lies before its release". */
const char *take_turns(Look *look, const Event *start, const Event *lock, const Event *release);

/* Whether the link's block stands in a file that is translated, outside macros and ported code. */
bool can_edit(Flow *flow, const Nest *nest);

/* The tokens from the start of one statement to the end of a later one in the same block. An #if
 * that holds only one of the two is taken in whole. */
Span span_of_statements(Flow *flow, const Nest *first, const Node *last);
