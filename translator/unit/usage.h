/* Whether the compiler will ever make code of a place. Libraries are full of what it will not. */
#pragma once

#include "unit/unit.h"

/* ANSWER_NO only for an inline function or a template that nothing used names. */
Answer is_ever_used(const Unit *unit, TokenId token);

/* Whether a function, which may be NULL, is compiled only if something uses it. */
bool is_made_on_demand(const Project *project, const Source *source, const Scope *function);

/* What a use has to name. Operators, constructors and the like are used without their own. */
TokenId name_in_uses(const Source *source, const Scope *function);
