/* The text of the lines that a translation adds to a unit. */
#pragma once

#include "unit/unit.h"

/* How the unit includes a header: with its quotes or angle brackets. */
const char *include_spelling(const Unit *unit, const char *header);

/* Only a HIP compiler tells ROCm's headers which vendor they are for. Gives the lines that do, for
 * a file that a host compiler may read; else "". */
const char *platform_lines(const Unit *unit);

/* The lines that make NVIDIA's spelling mean the row's. */
void add_alias(Buffer *lines, const NameRow *row);
