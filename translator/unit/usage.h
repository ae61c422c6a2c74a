/* Whether the compiler will ever make code of a place. Libraries are full of what it will not. */
#pragma once

#include "unit/unit.h"

/* ANSWER_NO only for an inline function or a template that nothing used names. */
Answer is_ever_used(const Unit *unit, TokenId token);
