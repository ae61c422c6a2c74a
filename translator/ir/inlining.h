/* LLVM pastes in every __forceinline__ function before it simplifies any. With thousands of them,
 * as in CuTe, that gives one function whose variables take it minutes to sort out. Its ordinary
 * inliner simplifies each callee first. */
#pragma once

#include "base/text.h"

/* In a large module, leaves those functions to that inliner, at a cost that it always accepts.
 * The module must be optimised afterwards. */
Str inline_callees_first(Arena *arena, Str module);
