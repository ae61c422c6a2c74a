/* The part of reporting that waits until every file is translated. */
#pragma once

#include "unit/unit.h"

/* Notes where the unit uses the project's macros. It runs after the rules. */
void note_macro_uses(Unit *unit);

/* Brings what was found in macros to their uses, and fills project->findings in order. */
void gather_findings(Project *project);
