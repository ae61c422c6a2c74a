/* The name of a type among the words of a declaration, as far as tokens show. */
#pragma once

#include "lex/source.h"

/* The type's own name at the end of a declaration's words: `unsigned int` of `static unsigned int
 * const`. Empty where the name cannot be set apart. */
Span type_name_in(const Source *source, Span words);
