/* Where clang is stricter than nvcc in ways that no token shows, a unit that fails is compiled
 * again with a concession. */
#pragma once

#include "commands/nvcc/build.h"
#include "commands/nvcc/device_code.h"

/* Changes the settings so that a new translation may mend the failure. False if none would. */
bool concede_in_translation(Build *build, Ending ending, Str messages);

/* The flag for a last attempt. */
const char *concession_flag(Str messages);

/* For the next unit. */
void forget_concessions(Build *build);
