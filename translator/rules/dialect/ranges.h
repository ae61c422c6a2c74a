/* Bounds on an integer expression, from literals, masks, remainders, loop counters and variables
 * that are set once. */
#pragma once

#include "unit/unit.h"

/* Both are included. Where nothing is known, they lie beyond any 32-bit number. */
typedef struct {
    int64_t low, high;
} Range;

/* One for each file. Make it with a unit and an arena; the rest may stay 0. */
typedef struct {
    Unit *unit;
    Arena *arena;
    Map variables; /* The range of each declaration that was asked for. */
    int depth;
} RangeFinder;

Range range_of(RangeFinder *finder, Span expression);
