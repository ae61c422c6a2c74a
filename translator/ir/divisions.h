/* Clang 19 divides 64 bits without a sign in 32, if the upper ones are copies of the sign. */
#pragma once

#include "base/text.h"

enum { LAST_CLANG_WITH_FAULTY_DIVISION = 19 };

/* For an optimised module: hides from the back end what it knows of such dividends. */
Str hide_signs_of_dividends(Arena *arena, Str module);
