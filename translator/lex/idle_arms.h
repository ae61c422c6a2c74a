/* Finds the else arm that only keeps a block barrier company:
 *
 *     if (test) { ...; __syncthreads(); ... } else { __syncthreads(); }
 *
 * The else may have an if of its own. rules/hazards/idle_arms.c mends this, so it is no hazard. */
#pragma once

#include "lex/source.h"

/* The test, for the __syncthreads of such an arm, whatever the first arm's barriers are. Empty for
 * any other token. */
Span test_before_waiting_arm(const Source *source, TokenId barrier);

/* The same, where the first arm itself shows exactly one barrier. */
Span test_before_idle_barrier(const Source *source, TokenId barrier);

/* The test after an `if`. Empty if it declares a variable, and so cannot go into a declaration. */
Span plain_test_of(const Source *source, TokenId keyword);
