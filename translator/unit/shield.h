/* Keeps the project's macros out of the headers that the translation brings in. After
 * `#define real double` or `#define warpSize 32`, NVIDIA's headers compile and these would not. */
#pragma once

#include "unit/unit.h"

/* Fills project->clashes. Call it between the survey and the rules. */
void find_clashing_macros(Project *project);

/* Lines to stand around the includes of some headers; empty where no macro is in their way. */
typedef struct {
    const char *before, *after;
} Shield;

Shield shield_for(const Unit *unit, uint32_t offset, Strings headers);
