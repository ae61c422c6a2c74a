/* Kernels that are compiled apart from the rest of their module, and linked with it. */
#pragma once

#include "base/text.h"

/* Whether an optimised module can be split so. Each object gets its own copy of what is internal,
 * which must not show: by a variable's value, or by an address. */
bool can_be_compiled_apart(Arena *arena, Str module);

/* The module without its kernels, and with its exported variables only declared. */
Str without_exports(Arena *arena, Str module);
