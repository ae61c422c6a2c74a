/* Finds the else arm that only keeps a block barrier company:
 *
 *     if (test) { ...; __syncthreads(); ... } else { __syncthreads(); }
 *
 * The else may have an if of its own. rules/idle_arms.c mends this, so it is no hazard. */
#pragma once

#include "lex/source.h"

/* The test, for the __syncthreads of such an arm. Empty for any other token. */
Span test_before_idle_barrier(const Source *source, TokenId barrier);
