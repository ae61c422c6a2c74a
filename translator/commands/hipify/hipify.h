/* The command lines of hipify-perl and hipify-clang, so that scripts written for them go on
 * working. */
#pragma once

#include <stdbool.h>

/* Goes by the program's name where the two tools differ. */
int run_hipify(int argc, char **argv);

/* Whether a command line given to `cu2hip` has a flag that only they know. */
bool has_hipify_flag(int argc, char **argv);
