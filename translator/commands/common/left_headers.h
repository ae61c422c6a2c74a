/* Says which headers still hold CUDA because the run has read them, but not translated them. */
#pragma once

#include "unit/unit.h"

/* Once the context is translated: chooses one #include at which each such header is named. */
void find_left_headers(Project *project);

void report_left_headers(Unit *unit);
