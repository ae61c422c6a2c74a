/* Tells shifts from the ends of templates' arguments, and finds their operands, also in macros. */
#pragma once

#include "unit/unit.h"

/* For a token that reads <<, >>, <<= or >>=. False where that is not sure. */
bool is_shift(const Source *source, TokenId sign);

bool is_assigning_shift(const Source *source, TokenId sign);

Span count_of_shift(const Source *source, TokenId sign);

/* As much of the left operand as is sure. `*is_whole` says whether parentheses may go round it. */
Span operand_of_shift(const Unit *unit, TokenId sign, bool *is_whole);

/* A name or a literal. */
static inline bool is_word(const Source *source, TokenId id)
{
    return id && token_at(source, id)->kind != TOKEN_PUNCTUATOR;
}
