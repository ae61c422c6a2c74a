/* The values of floating-point constants, as far as tokens show them. */
#pragma once

#include "unit/unit.h"

/* For arithmetic on literals, limits, macros and constant variables of the same file. False for
 * anything else, and for an integer. */
bool float_constant_value(const Unit *unit, Span expression, double *value);
