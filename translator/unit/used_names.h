/* Which of a project's inline functions, templates and classes its units come to use, through any
 * number of headers. Names are matched by their spelling, so overloads count as one. */
#pragma once

#include "survey/project.h"

/* Removes the notes that stand in code which nothing uses. It reads files again if there is any. */
void drop_unused_notes(Project *project);
