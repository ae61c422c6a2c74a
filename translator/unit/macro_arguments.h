/* What a macro makes of a token that is one of its arguments, all by itself. */
#pragma once

#include "unit/unit.h"

/* From the name to the ')' of the call that has the token as a whole argument; empty if none. */
Span call_with_argument(const Source *source, TokenId argument);

/* False unless the call is of a macro of the project's, and can be expanded. `*is_sure`, if asked
 * for, says that no build has other definitions. */
bool expand_call(const Unit *unit, Arena *arena, Span call, Pieces *expansion, bool *is_sure);

/* Whether macros use the name only as a member or as text, as `SHOW(warpSize)` may. */
bool is_member_by_macro(const Unit *unit, TokenId name);
