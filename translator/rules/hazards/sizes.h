/* The sizes that a GPU limits, besides that of shared memory. */
#pragma once

#include "unit/unit.h"

void report_grids_and_stacks(Unit *unit);
