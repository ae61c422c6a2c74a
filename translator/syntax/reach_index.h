/* Narrows the files in a unit's reach to those that can answer for a name. Under an umbrella header
 * they are thousands, and a search through all of them for each unit would cost their product. */
#pragma once

#include "unit/unit.h"

/* Of the files that the unit's file reaches: at least those whose outline has the name. */
FileSet files_outlining(Unit *unit, Str name);

/* At least those with a function that is called unnamed, or whose address they or the unit take. */
FileSet files_with_hidden_functions(Unit *unit);

/* At least those with a Signature of that name: of the files that it reaches, and that reach it. */
FileSet headers_declaring(Unit *unit, uint32_t name_hash);
FileSet includers_declaring(Unit *unit, uint32_t name_hash);
