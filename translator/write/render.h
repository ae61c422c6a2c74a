/* Applies a unit's edits. */
#pragma once

#include "unit/unit.h"

/* Gives the input's own bytes where nothing changes. */
Str render_unit(Unit *unit);
