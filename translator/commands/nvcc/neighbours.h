/* Under -rdc, a kernel may call a function that another .cu file defines. What that does with other
 * threads decides how the call is translated, so such files are looked for, and read. */
#pragma once

#include "commands/nvcc/build.h"
#include "survey/project.h"

/* Adds the resolved paths of the files that may be meant by the names which the project's hazards
 * left open. False if there are no new ones. */
bool find_neighbours(Build *build, const Project *project, const char *source, Strings *paths);
