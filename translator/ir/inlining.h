/* Functions that are __forceinline__. */
#pragma once

#include "base/text.h"

/* Code returns pointers to such a function's variables, which works under nvcc as long as they
 * become registers. This lets them outlive the call.
 *
 * LLVM also pastes all of them in before it simplifies any. With thousands, as in CuTe, that gives
 * one function whose variables take it minutes to sort out. So in a large module that will be
 * optimised, the others are left to its ordinary inliner, which simplifies each callee first. */
Str mend_forced_inlines(Arena *arena, Str module, bool will_be_optimised);
