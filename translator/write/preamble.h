/* Places the includes and aliases that the rules have asked for. */
#pragma once

#include "unit/unit.h"

void place_needs(Unit *unit);
